#include "platform/process.hpp"

#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <limits>

// It needs windows.h before it.
#include <timeapi.h>

namespace mastaba {
namespace {

bool has_stream(DWORD which) { return ::GetFileType(::GetStdHandle(which)) != FILE_TYPE_UNKNOWN; }

// A program with a window starts with no console, even when it is run from one.
void join_parent_console() {
  const bool has_output = has_stream(STD_OUTPUT_HANDLE);
  const bool has_errors = has_stream(STD_ERROR_HANDLE);
  if ((has_output && has_errors) || ::AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
  if (!has_output) std::freopen("CONOUT$", "w", stdout);
  if (!has_errors) std::freopen("CONOUT$", "w", stderr);
}

}  // namespace

// The manifest has made UTF-8 the encoding of arguments, variables and paths.
void prepare_process() {
  join_parent_console();
  static const UINT console_code_page = ::GetConsoleOutputCP();
  ::SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    ::SetConsoleOutputCP(console_code_page);
  });
  ::timeBeginPeriod(1);  // Otherwise a sleep is rounded up to about a tick.
}

void show_fatal_error(const std::string& program, const std::string& text) {
  if (has_stream(STD_ERROR_HANDLE)) {
    std::cerr << program << ": " << text << '\n';
  } else {
    ::MessageBoxA(nullptr, text.c_str(), program.c_str(), MB_ICONERROR);
  }
}

std::uint32_t process_id() { return ::GetCurrentProcessId(); }

std::size_t raise_descriptor_limit() { return std::numeric_limits<int>::max(); }

// One that does not take escape sequences counts as a file.
bool stdout_is_terminal() {
  HANDLE output = ::GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return ::GetConsoleMode(output, &mode) != 0 &&
         ::SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace mastaba
