#pragma once

#include <string>
#include <string_view>

#include "text/unicode/user_text.hpp"

namespace mastaba {

// The parameter for `column LIKE ? ESCAPE '!'` that finds the typed text anywhere in a column of folded text.
inline std::string pattern_that_finds(std::string_view typed) {
  std::string pattern = "%";
  for (const char letter : folded_text(typed)) {
    if (letter == '%' || letter == '_' || letter == '!') pattern += '!';
    pattern += letter;
  }
  return pattern + "%";
}

}  // namespace mastaba
