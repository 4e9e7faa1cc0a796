#include "tomb/client/scenery/motifs.hpp"
#include "tomb/client/scenery/parts.hpp"

namespace tomb::client::scenery {
namespace {

constexpr int longest_support_cells = 6;

// A ledge's end hangs by a chain or stands on a post, whichever is shorter.
void paint_ledge_support(Brush& brush, const Site& site, const Rect& cell, int side) {
  const Point centre = cell.centre();
  const auto is_ledge = [&](int x, int y) { return (site.at(x, y) & one_way_tile) != 0; };
  const int beyond_x = centre.x + side * cell_px;
  if (!is_ledge(centre.x, cell.y) || is_ledge(centre.x, cell.y - 1) || is_ledge(beyond_x, cell.y)) return;
  if (site.is_solid(beyond_x, cell.y)) {
    brush.stamp("decor_bracket", {centre.x + side * 3, cell.y + 15},
                {.mirrored = side > 0, .haze = wall_tones[2].faded(0.3)});
    return;
  }
  const int above = site.cells_to_stone(centre, {0, -1}, longest_support_cells);
  const int below = site.cells_to_stone(centre, {0, 1}, longest_support_cells);
  const int x = centre.x + side * 2;
  if (above < below) {
    for (int y = cell.y; y > cell.y - above * cell_px; y -= 8)
      brush.stamp("decor_chain", {x, y}, {.haze = wall_tones[2].faded(0.62)});
  } else if (below < longest_support_cells) {
    paint_column(brush, {{x, cell.bottom() + below * cell_px}, (below + 1) * cell_px - 4, 3}, wall_tones,
                 wall_tones[4]);
  }
}

void paint_on_floor(Brush& brush, const Site& site, const Rect& cell) {
  const Point feet = cell.feet();
  if (!site.is_floor(cell.x, feet.y) || !site.is_floor(cell.right() - 1, feet.y)) return;
  const int chance = pick(100, cell.x, cell.y);
  const StampStyle style{.frame = pick(12, cell.x, cell.y, 1),
                         .mirrored = pick(2, cell.x, cell.y, 2) == 0,
                         .haze = wall_tones[2].faded(0.62)};
  const bool is_roomy = site.is_floor(cell.x - 8, feet.y) && site.is_floor(cell.right() + 8, feet.y) &&
                        site.is_clear({cell.x - cell_px, cell.y - cell_px, 3 * cell_px, 2 * cell_px});
  // Large things keep to every third cell, and so out of each other's way.
  const bool fits_large = is_roomy && wrapped(cell.x / cell_px, 3) == 0;
  if (site.setting() == Setting::Desert && site.cells_to_stone(cell.centre(), {0, -1}, 8) == 8) {
    constexpr Tones trunk{{0x2B1F30, 0x422A32, 0x5E3B3A, 0x7A4E43, 0x93624C}};
    constexpr Tones leaves{{0x1A2A3C, 0x1D3C48, 0x21564F, 0x2F7358, 0x4A9060}};
    if (fits_large && chance < 30) paint_palm(brush, feet, 52 + chance, trunk, leaves);
    if (chance % 3 == 0)
      brush.stamp("decor_reeds", feet, {style.frame, style.mirrored, wall_tones[2].faded(0.4)});
    if (chance > 94 && chance % 3 != 0) brush.stamp("decor_rubble", feet, style);
  } else if (fits_large && chance < 16) {
    // In a fight, a coffin could be taken for a player.
    brush.stamp(chance < 10 || site.setting() == Setting::Court ? "decor_jackal" : "decor_coffin", feet,
                style);
  } else if (chance >= 80) {
    brush.stamp(chance < 91 ? "decor_urn" : "decor_rubble", feet, style);
  }
}

void paint_on_ceiling(Brush& brush, const Site& site, const Rect& cell) {
  const Point centre = cell.centre();
  if (!site.is_ceiling(cell.x, cell.y) || !site.is_ceiling(cell.right() - 1, cell.y)) return;
  const int chance = pick(100, cell.x, cell.y, 3);
  const bool wall_at_right = site.is_solid(cell.right(), centre.y);
  if (wall_at_right || site.is_solid(cell.x - 1, centre.y)) {
    if (chance < 60)
      brush.stamp("decor_web", cell.feet(), {.mirrored = wall_at_right, .haze = wall_tones[2].faded(0.66)});
  } else if (chance < 22 && wrapped(cell.x / cell_px, 3) == 1 &&
             site.is_clear({cell.x, cell.y, cell_px, 4 * cell_px})) {
    brush.stamp("decor_banner", {centre.x, cell.y + brush.art("decor_banner").size.y},
                {.frame = chance, .haze = wall_tones[2].faded(0.6)});
  } else if (chance > 88) {
    brush.stamp("decor_roots", {centre.x, cell.y + brush.art("decor_roots").size.y},
                {.frame = chance, .mirrored = chance % 4 < 2, .haze = wall_tones[2].faded(0.55)});
  }
}

}  // namespace

void paint_furnishings(Brush& brush, const Site& site) {
  constexpr int reach_px = (longest_support_cells + 1) * cell_px;  // and more than a palm's
  const Rect& area = brush.area();
  const Rect around{area.x - 4 * cell_px, area.y - reach_px, area.width + 8 * cell_px,
                    area.height + 2 * reach_px};
  each_cell(around, {cell_px, cell_px}, [&](int /*column*/, int /*row*/, const Rect& cell) {
    for (const int side : {-1, 1}) paint_ledge_support(brush, site, cell, side);
    paint_on_floor(brush, site, cell);
    paint_on_ceiling(brush, site, cell);
  });
}

}  // namespace tomb::client::scenery
