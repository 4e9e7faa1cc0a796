#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace mastaba {

// Only Linux has the dedicated server, and with it PostgreSQL's library.
#ifdef _WIN32
constexpr bool has_dedicated_server = false;
#else
constexpr bool has_dedicated_server = true;
#endif

// Every program calls it first.
void prepare_process();

// Tells the user why the program ends: on standard error, or in a box if a Windows program has none.
void show_fatal_error(const std::string& program, const std::string& text);

std::uint32_t process_id();

// Lets the process open as many files and sockets as the system allows it. Returns that number.
std::size_t raise_descriptor_limit();

bool stdout_is_terminal();

struct ProcessUse {
  double cpu_seconds = 0;  // of all threads
  std::size_t resident_bytes = 0;
};
ProcessUse process_use();

}  // namespace mastaba
