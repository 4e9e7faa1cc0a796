#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "text/utf8.hpp"

namespace mastaba {

// A line that begins with a slash. It never goes out as chat.
struct TypedCommand {
  std::string_view word;
  std::string_view rest;

  // Splits off the first word of any text.
  static TypedCommand split(std::string_view text) {
    text = trimmed(text);
    const std::size_t end = std::min(text.find(' '), text.size());
    return {text.substr(0, end), trimmed(text.substr(end))};
  }

  // An input method for Chinese or Japanese types the wide slash.
  static std::optional<TypedCommand> find_in(std::string_view line) {
    line = trimmed(line);
    for (const std::string_view slash : {"/", "\uFF0F"}) {
      if (line.starts_with(slash)) return split(line.substr(slash.size()));
    }
    return std::nullopt;
  }
};

}  // namespace mastaba
