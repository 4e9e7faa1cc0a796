#pragma once

#include <span>

#include "tomb/client/scenery/site.hpp"

// The parts of a level's picture, from back to front. Each pixel follows from the terrain around it, and so
// patches that are painted apart still meet.

namespace tomb::client::scenery {

// Behind the players. It is dim, so that nothing of it looks like something to stand on or to take.
constexpr Tones wall_tones{{0x1B1428, 0x251B33, 0x2E223E, 0x372948, 0x463455}};

void paint_back_wall(Brush& brush, const Site& site);
void paint_furnishings(Brush& brush, const Site& site);

struct Torch {
  Point flame;    // its base
  int floor_y;    // of its pillar
  int height_px;  // of its pillar
  bool roofed;    // whether that reaches a ceiling
};

// Those whose light falls on the area.
std::vector<Torch> torches_near(const Site& site, const Rect& area);
void paint_torch_pillars(Brush& brush, std::span<const Torch> torches);
// From 0 to 1.
double torchlight(std::span<const Torch> torches, Point place);
void paint_torchlight(Brush& brush, std::span<const Torch> torches);
void draw_flame(Canvas& canvas, Point base, double seconds);

void paint_stone(Brush& brush, const Site& site, std::span<const Torch> torches);
void paint_ledges_and_spikes(Brush& brush, const Site& site);

// All of the above, and the map's own images.
void paint_site(Brush& brush, const Site& site, const LevelArt& art);

}  // namespace tomb::client::scenery
