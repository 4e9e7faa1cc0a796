#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

#include "mastaba/sim/fixed.hpp"

namespace mastaba {

// Nothing unless the whole text is a finite number that fits. Only an integer takes a `base`.
template <class Number, class... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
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
