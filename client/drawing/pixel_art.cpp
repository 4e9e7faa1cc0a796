#include "client/drawing/pixel_art.hpp"

#include <algorithm>
#include <cmath>

namespace mastaba {
namespace {

constexpr int whole_share = 256;

// The old pixel in which a new one starts, and how much of the new one lies beyond it.
struct PixelSource {
  int index = 0;
  int next_share = 0;
};

std::vector<PixelSource> pixel_sources(std::int64_t length, std::int64_t new_length) {
  std::vector<PixelSource> sources;
  sources.reserve(new_length);
  for (std::int64_t at = 0; at < new_length; ++at) {
    const std::int64_t index = at * length / new_length;
    const std::int64_t beyond = std::max<std::int64_t>(0, (at + 1) * length - (index + 1) * new_length);
    sources.push_back({static_cast<int>(index), static_cast<int>(beyond * whole_share / length)});
  }
  return sources;
}

// The mix is weighted by opacity, so that a clear pixel lends no colour.
Colour mixed_pixel(Colour a, Colour b, int share_of_b) {
  if (a == b) return a;
  const int of_a = a.alpha * (whole_share - share_of_b);
  const int of_b = b.alpha * share_of_b;
  if (of_a + of_b == 0) return a;
  const auto mix = [&](int left, int right) {
    return static_cast<std::uint8_t>((left * of_a + right * of_b) / (of_a + of_b));
  };
  return {mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue),
          static_cast<std::uint8_t>((of_a + of_b) / whole_share)};
}

Colour multiplied(Colour a, Colour b) {
  const auto times = [](int left, int right) { return static_cast<std::uint8_t>(left * right / 255); };
  return {times(a.red, b.red), times(a.green, b.green), times(a.blue, b.blue), times(a.alpha, b.alpha)};
}

}  // namespace

std::vector<Colour> enlarged(const std::vector<Colour>& pixels, Point size, Point new_size) {
  const std::vector<PixelSource> columns = pixel_sources(size.x, new_size.x);
  std::vector<Colour> widened;
  widened.reserve(pixels_in({new_size.x, size.y}));
  for (auto row = pixels.begin(); row != pixels.end(); row += size.x) {
    for (const auto& [index, share] : columns)
      widened.push_back(share == 0 ? row[index] : mixed_pixel(row[index], row[index + 1], share));
  }
  std::vector<Colour> result;
  result.reserve(pixels_in(new_size));
  for (const auto& [index, share] : pixel_sources(size.y, new_size.y)) {
    const auto row = widened.begin() + std::ptrdiff_t{index} * new_size.x;
    const auto copy = result.insert(result.end(), row, row + new_size.x);
    if (share == 0) continue;
    for (int x = 0; x < new_size.x; ++x) copy[x] = mixed_pixel(row[x], row[x + new_size.x], share);
  }
  return result;
}

Sprite styled(const Sprite& sprite, const SpriteStyle& style) {
  Sprite result{.size = sprite.size, .pixels = sprite.pixels};
  for (std::size_t at = 0; at < sprite.dyed.size(); ++at) {
    const Colour dyed = multiplied(sprite.dyed[at], style.dye);
    // A soft edge of the dyed layer must not make a hole in what lies beneath it.
    result.pixels[at] = sprite.dyed[at].alpha == 255 ? dyed : dyed.over(result.pixels[at]);
  }
  if (style.silhouette) {
    for (Colour& pixel : result.pixels) pixel = {.alpha = pixel.alpha};
  }
  if (style.mirrored) {
    for (auto row = result.pixels.begin(); row != result.pixels.end(); row += sprite.size.x)
      std::reverse(row, row + sprite.size.x);
  }
  return result;
}

Sprite glow_sprite() {
  constexpr int radius = 64;
  constexpr double steps = 10;
  Sprite glow{.size = {2 * radius, 2 * radius}};
  for (int y = -radius; y < radius; ++y) {
    for (int x = -radius; x < radius; ++x) {
      const double nearness = std::max(0.0, 1 - std::hypot(x + 0.5, y + 0.5) / radius);
      glow.pixels.push_back(Colour{}.faded(std::pow(std::ceil(nearness * steps) / steps, 2)));
    }
  }
  return glow;
}

}  // namespace mastaba
