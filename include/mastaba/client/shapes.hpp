#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>

#include "mastaba/sim/geometry.hpp"

// What is drawn is measured in whole pixels of the game's view, whatever the size of the window.

namespace mastaba {

constexpr int floor_divide(int value, int divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }

struct Point {
  int x = 0;
  int y = 0;

  static constexpr Point of(Vec2 place) { return {place.x.round(), place.y.round()}; }

  friend constexpr bool operator==(const Point&, const Point&) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

// A place between the view's pixels.
struct FinePoint {
  double x = 0;
  double y = 0;

  static constexpr FinePoint of(Point place) { return {1.0 * place.x, 1.0 * place.y}; }
  static constexpr FinePoint of(Vec2 place) {
    constexpr auto one = static_cast<double>(Fixed(1).raw());
    return {static_cast<double>(place.x.raw()) / one, static_cast<double>(place.y.raw()) / one};
  }

  friend constexpr bool operator==(const FinePoint&, const FinePoint&) = default;
  friend constexpr FinePoint operator+(FinePoint a, FinePoint b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr FinePoint operator-(FinePoint a, FinePoint b) { return {a.x - b.x, a.y - b.y}; }
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static constexpr Rect of(const Box& box) {
    return {box.min.x.round(), box.min.y.round(), box.size().x.round(), box.size().y.round()};
  }

  constexpr int right() const { return x + width; }
  constexpr int bottom() const { return y + height; }
  constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
  constexpr Point feet() const { return {x + width / 2, bottom()}; }
  constexpr Rect grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  constexpr Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  // The part that the other shares, which may be empty.
  constexpr Rect within(const Rect& other) const {
    const Point corner{std::max(x, other.x), std::max(y, other.y)};
    return {corner.x, corner.y, std::max(0, std::min(right(), other.right()) - corner.x),
            std::max(0, std::min(bottom(), other.bottom()) - corner.y)};
  }
  constexpr bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

struct Colour {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;
  std::uint8_t alpha = 255;

  static constexpr Colour hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
  }

  static constexpr Colour clear() { return {0, 0, 0, 0}; }

  constexpr Colour over(Colour below) const {
    if (alpha == 0) return below;
    if (alpha == 255 || below.alpha == 0) return *this;
    const int through = below.alpha * (255 - alpha) / 255;
    const auto mix = [&](int upper, int lower) {
      return static_cast<std::uint8_t>((upper * alpha + lower * through) / (alpha + through));
    };
    return {mix(red, below.red), mix(green, below.green), mix(blue, below.blue),
            static_cast<std::uint8_t>(alpha + through)};
  }

  // Keeps this share, from 0 to 1, of its opacity.
  constexpr Colour faded(double share) const {
    return {red, green, blue, static_cast<std::uint8_t>(alpha * share)};
  }

  friend constexpr bool operator==(const Colour&, const Colour&) = default;
};

// Hashes all that decides a picture's pixels into an id for Canvas::picture. Pass an `id` to extend it.
constexpr std::uint64_t picture_id(std::initializer_list<std::int64_t> facts, std::uint64_t id = 1) {
  for (const std::int64_t fact : facts) {
    id = (id ^ static_cast<std::uint64_t>(fact)) * 0x9E3779B97F4A7C15U;
    id = (id ^ (id >> 32)) * 0xD6E8FEB86659FD93U;
    id ^= id >> 29;
  }
  return id;
}

}  // namespace mastaba
