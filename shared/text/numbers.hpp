#pragma once

#include <cmath>

#include "mastaba/sim/fixed.hpp"

namespace mastaba {

// The number with the fewest decimal places that reads back as this value: 0.42, not 0.419921875.
inline double shortest_decimal(Fixed value) {
  const double exact = static_cast<double>(value.raw()) / Fixed::raw_one;
  for (double scale = 1;; scale *= 10) {
    const double rounded = std::round(exact * scale) / scale;
    if (std::llround(rounded * Fixed::raw_one) == value.raw()) return rounded;
  }
}

}  // namespace mastaba
