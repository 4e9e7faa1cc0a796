#pragma once

#include <cerrno>
#include <cstdio>
#include <cstdlib>

// One build holds every break, and MASTABA_MUTANT names the one that takes effect.
namespace mastaba_mutation {

inline bool is_known_off[1 << 21];

// Tells MASTABA_MUTANT_LOG of each break that a test reaches, so that only those tests need to run with it.
[[gnu::cold, gnu::noinline]] inline bool reach(int id) noexcept {
  static const char* const chosen = std::getenv("MASTABA_MUTANT");
  static const long active = chosen == nullptr ? -1 : std::strtol(chosen, nullptr, 10);
  static const char* const log_path = std::getenv("MASTABA_MUTANT_LOG");
  if (id == active) return true;
  __atomic_store_n(&is_known_off[id], true, __ATOMIC_RELAXED);
  const int old_errno = errno;
  std::FILE* log = log_path == nullptr ? nullptr : std::fopen(log_path, "a");
  if (log != nullptr) {
    std::fprintf(log, "%d\n", id);
    std::fclose(log);
  }
  errno = old_errno;
  return false;
}

constexpr bool is_on(int id) {
  return !__builtin_is_constant_evaluated() && !__atomic_load_n(&is_known_off[id], __ATOMIC_RELAXED) &&
         reach(id);
}

// `id` makes a condition always false, and the next one always true.
constexpr bool condition(int id, bool value) { return value != is_on(value ? id : id + 1); }

}  // namespace mastaba_mutation
