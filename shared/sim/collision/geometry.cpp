#include "mastaba/sim/geometry.hpp"

namespace mastaba {

Fixed length(Vec2 v) {
  const std::uint64_t square = raw_length_squared(v);
  if (square == 0) return 0;
  // Newton's method, falling from a bound above the root.
  auto root = static_cast<std::uint64_t>(abs(v.x).raw() + abs(v.y).raw());
  for (std::uint64_t next = (root + square / root) / 2; next < root; next = (root + square / root) / 2) {
    root = next;
  }
  return Fixed::from_raw(static_cast<std::int64_t>(root));
}

Vec2 with_length(Vec2 v, Fixed wanted) {
  const std::int64_t present = length(v).raw();
  if (present == 0) return {};
  return {Fixed::from_raw(v.x.raw() * wanted.raw() / present),
          Fixed::from_raw(v.y.raw() * wanted.raw() / present)};
}

}  // namespace mastaba
