// Mends two faults of MinGW's runtime, for the engine and for games alike.

#include <pthread.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <cwchar>
#include <memory>

namespace {

struct ThreadDestructor {
  void (*destroy)(void*);
  void* object;
  ThreadDestructor* earlier;
};

pthread_key_t thread_destructors;

void run_thread_destructors(void* latest) {
  for (auto* next = static_cast<ThreadDestructor*>(latest); next != nullptr;) {
    const std::unique_ptr<ThreadDestructor> present(next);
    present->destroy(present->object);
    next = present->earlier;
  }
}

[[gnu::constructor(101)]] void make_first_thread_key() {
  ::pthread_key_create(&thread_destructors, run_thread_destructors);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

// The runtime frees a thread's thread_local objects and only then destroys them, which corrupts the heap.
// This takes the place of its function, and destroys them through a key that ends before the runtime's own.
extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* /*library*/) noexcept {
  auto* earlier = static_cast<ThreadDestructor*>(::pthread_getspecific(thread_destructors));
  return ::pthread_setspecific(thread_destructors, new ThreadDestructor{destroy, object, earlier});
}

// With GCC 12, std::filesystem::path writes UTF-8 but reads through mbrtowc, and msvcrt.dll has no UTF-8
// locale. The linker sends those calls here. A character of two UTF-16 units gives one for its first three
// bytes, and one for its last.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* text, std::size_t bytes,
                                      std::mbstate_t* state) {
  constexpr auto malformed = static_cast<std::size_t>(-1);
  constexpr auto incomplete = static_cast<std::size_t>(-2);
  static std::mbstate_t own_state{};
  if (state == nullptr) state = &own_state;
  if (text == nullptr) return 0;
  if (bytes == 0) return incomplete;

  std::array<wchar_t, 2> units{};
  std::memcpy(units.data(), state, sizeof(wchar_t));
  std::size_t length = 1;
  if (units[0] == 0) {
    length = std::max(1, std::countl_one(static_cast<unsigned char>(*text)));
    if (bytes < length) return incomplete;
    const int count =
        ::MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, static_cast<int>(length), units.data(), 2);
    if (count == 0) {
      errno = EILSEQ;
      return malformed;
    }
    length -= count - 1;
  }
  std::memcpy(state, &units[1], sizeof(wchar_t));
  if (unit != nullptr) *unit = units[0];
  return units[0] == 0 ? 0 : length;
}

// NOLINTEND(readability-identifier-naming)
