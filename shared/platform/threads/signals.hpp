#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <span>

// How each system tells a process to stop, or that it has crashed. A handler may run on any thread, and may
// call only what is safe in a signal handler.
namespace mastaba {

using SignalHandler = void (*)(int signal);

// SIGINT and SIGTERM, or Ctrl+C on Windows. Without a handler they are ignored.
void handle_stop_signals(SignalHandler handler);
// The same for SIGHUP, which Windows lacks.
void handle_hangups(SignalHandler handler);

// Sleeps until that time of monotonic_now, or less if this thread's handler has raised the count.
void sleep_unless_signalled(std::chrono::microseconds deadline, const std::atomic<std::size_t>& count);

// The handler, if there is one, runs on the thread that has a fault or aborts. Then the process dies of it.
void handle_faults(void (*handler)());
// It is safe in a handler, and passes over a failure.
void append_in_handler(const std::filesystem::path& file, std::span<const std::byte> bytes);

}  // namespace mastaba
