#include "sim/invariant.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace mastaba {

void abort_on_broken_invariant(const char* claim, std::source_location where) {
  fmt::print(stderr, "{}:{}: broken invariant: {}\n", where.file_name(), where.line(), claim);
  std::abort();
}

}  // namespace mastaba
