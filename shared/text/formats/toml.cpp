#include "text/formats/toml.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/input_error.hpp"

namespace mastaba {

toml::table parse_toml(std::string_view text, std::string_view file_name) {
  // toml++ recurses once for each part of a dotted key, and sets no limit of its own.
  constexpr int max_dots = 4096;
  if (std::ranges::count(text, '.') > max_dots) {
    throw InputError(fmt::format("{}: it has more than {} '.' characters, so its keys could nest too deeply",
                                 file_name, max_dots));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: {}", file_name, error.source().begin.line, error.description()));
  }
}

}  // namespace mastaba
