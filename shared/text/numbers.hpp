#pragma once

#include <charconv>
#include <cmath>
#include <concepts>
#include <optional>
#include <sstream>
#include <string_view>

#include "mastaba/sim/fixed.hpp"

namespace mastaba {

// Nothing unless the whole text is a number that fits.
template <std::integral Number>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// Through a stream, since Emscripten has no from_chars for these.
template <std::floating_point Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  Number value = 0;
  if (!(stream >> value) || !stream.eof()) return std::nullopt;
  return value;
}

// The number with the fewest decimal places that reads back as this value: 0.42, not 0.419921875.
inline double shortest_decimal(Fixed value) {
  const double exact = static_cast<double>(value.raw()) / Fixed::raw_one;
  for (double scale = 1;; scale *= 10) {
    const double rounded = std::round(exact * scale) / scale;
    if (std::llround(rounded * Fixed::raw_one) == value.raw()) return rounded;
  }
}

}  // namespace mastaba
