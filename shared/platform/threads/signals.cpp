#include "platform/threads/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <tuple>

namespace mastaba {
namespace {

void (*fault_handler)() = nullptr;

void handle_and_die(int signal) {
  fault_handler();
  std::raise(signal);
}

// One action replaces the other in a single step, so the fatal default never holds in between.
void set_signal_action(int signal, SignalHandler handler) {
  struct sigaction action {};
  action.sa_handler = handler != nullptr ? handler : SIG_IGN;
  action.sa_flags = SA_RESTART;
  ::sigaction(signal, &action, nullptr);
}

}  // namespace

void handle_stop_signals(SignalHandler handler) {
  set_signal_action(SIGINT, handler);
  set_signal_action(SIGTERM, handler);
}

void handle_hangups(SignalHandler handler) { set_signal_action(SIGHUP, handler); }

void sleep_unless_signalled(std::chrono::microseconds deadline, const std::atomic<std::size_t>& count) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(deadline);
  const timespec until{seconds.count(), std::chrono::nanoseconds(deadline - seconds).count()};
  int error = EINTR;
  while (error == EINTR && count == 0)
    error = ::clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, nullptr);
}

void handle_faults(void (*handler)()) {
  if (handler != nullptr) fault_handler = handler;
  // The handler needs a stack of its own, since endless recursion is one way to crash.
  static std::array<std::byte, 65536> handler_stack;
  const stack_t stack{.ss_sp = handler_stack.data(), .ss_size = handler_stack.size()};
  // A stack that the thread has already, such as a sanitizer's, stays in place.
  stack_t present{};
  ::sigaltstack(nullptr, &present);
  if ((present.ss_flags & SS_DISABLE) != 0) ::sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = handler != nullptr ? handle_and_die : SIG_DFL;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) ::sigaction(signal, &action, nullptr);
}

void append_in_handler(const std::filesystem::path& file, std::span<const std::byte> bytes) {
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0666);
  if (descriptor < 0) return;
  std::ignore = ::write(descriptor, bytes.data(), bytes.size());
  ::close(descriptor);
}

}  // namespace mastaba
