#include "platform/crash_note.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <exception>
#include <string>
#include <tuple>

namespace mastaba {
namespace {

std::string crash_notes_path;
thread_local std::span<const std::byte> present_note;

// Makes only calls that are safe in a signal handler.
void append_present_note() {
  if (present_note.empty()) return;
  const int file = ::open(crash_notes_path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0) return;
  std::ignore = ::write(file, present_note.data(), present_note.size());
  ::close(file);
}

void note_and_die(int signal) {
  append_present_note();
  std::raise(signal);
}

}  // namespace

CrashNote::CrashNote(std::span<const std::byte> bytes) : exceptions_before_(std::uncaught_exceptions()) {
  present_note = bytes;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

CrashNote::~CrashNote() {
  if (std::uncaught_exceptions() > exceptions_before_) append_present_note();
  std::atomic_signal_fence(std::memory_order_seq_cst);
  present_note = {};
}

void keep_crash_notes_in(const std::filesystem::path& path) {
  crash_notes_path = path.string();
  // A stack of its own, since endless recursion is one way to crash.
  static std::array<std::byte, 65536> handler_stack;
  const stack_t stack{.ss_sp = handler_stack.data(), .ss_size = handler_stack.size()};
  // Whoever gave the thread such a stack before will want it back.
  stack_t present{};
  ::sigaltstack(nullptr, &present);
  if ((present.ss_flags & SS_DISABLE) != 0) ::sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = path.empty() ? SIG_DFL : note_and_die;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) ::sigaction(signal, &action, nullptr);
}

}  // namespace mastaba
