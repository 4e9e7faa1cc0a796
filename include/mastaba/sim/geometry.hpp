#pragma once

#include <cstdint>

#include "mastaba/sim/fixed.hpp"

namespace mastaba {

enum class Axis : std::uint8_t { X, Y };

constexpr Axis across(Axis axis) { return axis == Axis::X ? Axis::Y : Axis::X; }

// In pixels; y grows downward.
struct Vec2 {
  Fixed x;
  Fixed y;

  constexpr Fixed& operator[](Axis axis) { return axis == Axis::X ? x : y; }
  constexpr Fixed operator[](Axis axis) const { return axis == Axis::X ? x : y; }

  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
  friend constexpr Vec2 operator*(Vec2 v, Fixed scale) { return {v.x * scale, v.y * scale}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

constexpr Vec2 along(Axis axis, Fixed distance) {
  return axis == Axis::X ? Vec2{distance, 0} : Vec2{0, distance};
}

// In raw units squared: exact, for comparing distances.
constexpr std::uint64_t raw_length_squared(Vec2 v) {
  return static_cast<std::uint64_t>(v.x.raw() * v.x.raw()) +
         static_cast<std::uint64_t>(v.y.raw() * v.y.raw());
}

Fixed length(Vec2 v);

// `v` turned into a vector of the given length. Zero stays zero.
Vec2 with_length(Vec2 v, Fixed wanted);

// Holds `min` and stops just short of `max`, so boxes that only touch do not overlap.
struct Box {
  Vec2 min;
  Vec2 max;

  static constexpr Box around(Vec2 centre, Vec2 half_size) {
    return {centre - half_size, centre + half_size};
  }
  [[gnu::always_inline]] static constexpr Box standing_at(Vec2 feet, Vec2 size) {
    return {{feet.x - size.x / 2, feet.y - size.y}, {feet.x + size.x / 2, feet.y}};
  }

  constexpr Vec2 size() const { return max - min; }
  constexpr Vec2 centre() const { return {min.x + size().x / 2, min.y + size().y / 2}; }
  constexpr Vec2 feet() const { return {centre().x, max.y}; }
  constexpr Box moved(Vec2 by) const { return {min + by, max + by}; }
  constexpr Box grown(Vec2 by) const { return {min - by, max + by}; }
  constexpr bool overlaps_on(Axis axis, const Box& other) const {
    return min[axis] < other.max[axis] && other.min[axis] < max[axis];
  }
  constexpr bool overlaps(const Box& other) const {
    return overlaps_on(Axis::X, other) && overlaps_on(Axis::Y, other);
  }
  constexpr bool contains(Vec2 point) const {
    // One test of the sign bits is faster than four unpredictable branches.
    return ((point.x.raw() - min.x.raw()) | (max.x.raw() - 1 - point.x.raw()) |
            (point.y.raw() - min.y.raw()) | (max.y.raw() - 1 - point.y.raw())) >= 0;
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

}  // namespace mastaba
