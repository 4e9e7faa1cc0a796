#include "mastaba/tools/math.hpp"

#include <utility>

#include "sim/tools/wide.hpp"

namespace mastaba::math {
namespace {

constexpr std::int64_t right_angle = 90 * Fixed::raw_one;
constexpr std::int64_t turn_one = std::int64_t{1} << 31;

// The cosine and sine in units of 1 / turn_one, for 0 to 45 degrees, by Taylor series with 32 binary places.
wide::Vector turn_in_octant(std::int64_t angle) {
  constexpr std::uint64_t whole = std::uint64_t{1} << 32;
  constexpr std::int64_t radians_per_degree = 307'041'569'098;  // times 2^44
  const auto x = static_cast<std::uint64_t>(wide::divide_rounding(angle * radians_per_degree, 1 << 24));
  const std::uint64_t x_squared = x * x / whole;
  std::uint64_t cosine = whole;
  std::uint64_t sine = whole;
  for (std::uint64_t power = 12; power > 0; power -= 2) {
    cosine = whole - x_squared * cosine / whole / (power * (power - 1));
    sine = whole - x_squared * sine / whole / (power * (power + 1));
  }
  if (angle == right_angle / 2) return wide::Vector{1, 1} * static_cast<std::int64_t>(cosine / 2);
  return {static_cast<std::int64_t>(cosine / 2), static_cast<std::int64_t>((x * sine / whole + 1) / 2)};
}

// Every angle is folded into one octant, which makes the symmetries exact.
wide::Vector turn(Fixed degrees) {
  const std::int64_t quarters = wide::divide_down(degrees.raw(), right_angle);
  const std::int64_t rest = degrees.raw() - quarters * right_angle;
  wide::Vector found = turn_in_octant(std::min(rest, right_angle - rest));
  if (rest > right_angle / 2) std::swap(found.x, found.y);
  if ((quarters & 1) != 0) found = {-found.y, found.x};
  return (quarters & 2) != 0 ? -found : found;
}

// The arctangent in raw degrees, for a slope of at most 5/12, by its series.
std::int64_t angle_of_slope(std::int64_t rise, std::int64_t run) {
  constexpr std::int64_t degrees_per_radian = 60'078'979;  // times 2^20
  const std::int64_t slope = rise * wide::one / run;
  const std::int64_t slope_squared = slope * slope / wide::one;
  std::int64_t sum = 0;
  for (int power = 21; power > 0; power -= 2) sum = wide::one / power - slope_squared * sum / wide::one;
  return wide::divide_rounding(slope * sum / wide::one * degrees_per_radian, wide::one << 8);
}

std::int64_t angle_in_octant(std::int64_t rise, std::int64_t run) {
  if (12 * rise <= 5 * run) return angle_of_slope(rise, run);
  return right_angle / 2 - angle_of_slope(run - rise, run + rise);
}

// Two products of raw values can overflow when added, so their whole parts are added separately.
Fixed sum_of_products(std::int64_t first, std::int64_t second) {
  const std::int64_t whole = first / Fixed::raw_one + second / Fixed::raw_one;
  if (std::abs(whole) > 4 * wide::one) return Fixed::from_raw(whole);
  return Fixed::from_raw(wide::divide_rounding(first + second, Fixed::raw_one));
}

}  // namespace

Fixed sqrt(Fixed value) {
  if (value <= 0) return 0;
  return Fixed::from_raw((wide::root(static_cast<std::uint64_t>(4 * value.raw() * Fixed::raw_one)) + 1) / 2);
}

Fixed sin(Fixed degrees) { return direction(degrees).y; }
Fixed cos(Fixed degrees) { return direction(degrees).x; }
Vec2 direction(Fixed degrees) { return rotated({1, 0}, degrees); }

Fixed atan2(Fixed y, Fixed x) {
  const std::int64_t rise = std::abs(y.raw());
  const std::int64_t run = std::abs(x.raw());
  if (rise == 0 && run == 0) return 0;
  std::int64_t angle = angle_in_octant(std::min(rise, run), std::max(rise, run));
  if (rise > run) angle = right_angle - angle;
  if (x < 0) angle = 2 * right_angle - angle;
  return Fixed::from_raw(y < 0 ? -angle : angle);
}

Fixed wrapped(Fixed degrees) {
  constexpr std::int64_t full_turn = 4 * right_angle;
  const std::int64_t positive = (degrees.raw() % full_turn + full_turn) % full_turn;
  return Fixed::from_raw(positive > full_turn / 2 ? positive - full_turn : positive);
}

Fixed angle_of(Vec2 v) { return atan2(v.y, v.x); }

Fixed dot(Vec2 a, Vec2 b) { return sum_of_products(a.x.raw() * b.x.raw(), a.y.raw() * b.y.raw()); }
Fixed cross(Vec2 a, Vec2 b) { return sum_of_products(a.x.raw() * b.y.raw(), -(a.y.raw() * b.x.raw())); }

Vec2 rotated(Vec2 v, Fixed degrees) {
  const wide::Vector by = turn(degrees);
  return wide::narrow({wide::divide_rounding(v.x.raw() * by.x - v.y.raw() * by.y, turn_one),
                       wide::divide_rounding(v.x.raw() * by.y + v.y.raw() * by.x, turn_one)});
}

Vec2 reflected(Vec2 v, Vec2 normal) {
  const wide::Vector out = wide::unit(wide::of(normal));
  return wide::narrow(wide::of(v) - wide::scaled(out, wide::ahead(wide::of(v) * 2, out)));
}

Vec2 clamped(Vec2 v, Fixed max_length) { return approach(Vec2{}, v, max_length); }

Vec2 approach(Vec2 value, Vec2 target, Fixed step) {
  const wide::Vector left = wide::of(target) - wide::of(value);
  return wide::narrow(wide::of(value) + wide::clamped(left, std::max<Fixed>(step, 0).raw()));
}

}  // namespace mastaba::math
