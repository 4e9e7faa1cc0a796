#pragma once

#include "mastaba/client/canvas.hpp"

// Work on pixels alone, which needs no renderer.

namespace mastaba {

constexpr std::size_t pixels_in(Point size) { return static_cast<std::size_t>(size.x) * size.y; }

// Enlarges pixel art to any size. Each of its pixels covers the same area: where an edge falls within a new
// pixel, that one alone is mixed.
std::vector<Colour> enlarged(const std::vector<Colour>& pixels, Point size, Point new_size);

// Dyed, mirrored or as a silhouette. Light and tilt are left to the renderer.
Sprite styled(const Sprite& sprite, const SpriteStyle& style);

// A white disc that fades toward its edge, in steps to suit pixel art.
Sprite glow_sprite();

}  // namespace mastaba
