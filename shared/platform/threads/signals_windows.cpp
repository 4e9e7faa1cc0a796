#include "platform/threads/signals.hpp"

#include <windows.h>

#include <csignal>
#include <thread>

#include "platform/clock.hpp"

namespace mastaba {
namespace {

std::atomic<SignalHandler> stop_handler = nullptr;
std::atomic<void (*)()> fault_handler = nullptr;

BOOL WINAPI on_console_event(DWORD /*event*/) {
  if (const SignalHandler handler = stop_handler) handler(SIGINT);
  return TRUE;
}

void on_abort(int /*signal*/) {
  if (const auto handler = fault_handler.load()) handler();
}

LONG WINAPI on_unhandled_exception(EXCEPTION_POINTERS* /*exception*/) {
  on_abort(SIGABRT);
  return EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

void handle_stop_signals(SignalHandler handler) {
  stop_handler = handler;
  [[maybe_unused]] static const BOOL is_set = ::SetConsoleCtrlHandler(on_console_event, TRUE);
}

void handle_hangups(SignalHandler /*handler*/) {}

// Windows runs each handler on a new thread, so nothing cuts this short.
void sleep_unless_signalled(std::chrono::microseconds deadline, const std::atomic<std::size_t>& count) {
  if (count == 0)
    std::this_thread::sleep_for(std::chrono::ceil<std::chrono::milliseconds>(deadline - monotonic_now()));
}

void handle_faults(void (*handler)()) {
  fault_handler = handler;
  ULONG reserved_stack_bytes = 65536;  // since endless recursion is one way to crash
  ::SetThreadStackGuarantee(&reserved_stack_bytes);
  ::SetUnhandledExceptionFilter(on_unhandled_exception);
  std::signal(SIGABRT, on_abort);
}

void append_in_handler(const std::filesystem::path& file, std::span<const std::byte> bytes) {
  HANDLE handle = ::CreateFileW(file.c_str(), FILE_APPEND_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return;
  DWORD written = 0;
  ::WriteFile(handle, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr);
  ::CloseHandle(handle);
}

}  // namespace mastaba
