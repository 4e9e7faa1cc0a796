#include "platform/process.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <iostream>

namespace mastaba {

void prepare_process() {}

void show_fatal_error(const std::string& program, const std::string& text) {
  std::cerr << program << ": " << text << '\n';
}

std::uint32_t process_id() { return ::getpid(); }

std::size_t raise_descriptor_limit() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return ::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

ProcessUse process_use() {
  std::size_t pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  return {static_cast<double>(std::clock()) / CLOCKS_PER_SEC, resident_pages * ::getpagesize()};
}

bool stdout_is_terminal() { return ::isatty(STDOUT_FILENO) == 1; }

}  // namespace mastaba
