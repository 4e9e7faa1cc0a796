#include "tomb/client/scenery/motifs.hpp"
#include "tomb/client/scenery/parts.hpp"

namespace tomb::client::scenery {
namespace {

constexpr Point wall_block_px{32, 16};
constexpr Point mural_plot_px{192, 112};

Rect wall_block_at(Point place) {
  const int row = floor_divide(place.y, wall_block_px.y);
  const int stagger_px = wrapped(row, 2) * wall_block_px.x / 2;
  return {place.x - wrapped(place.x + stagger_px, wall_block_px.x), row * wall_block_px.y, wall_block_px.x,
          wall_block_px.y};
}

// In a hall the wall clings to the stone, and has fallen in elsewhere. Under the sky it closes only what is
// narrow, so that a fight has a calm background.
bool suits_wall(const Site& site, Point place) {
  const Point centre = wall_block_at(place).centre();
  if (site.setting() == Setting::Hall) {
    const double reach_px = 110 * swell(centre.x / 210.0, centre.y / 150.0) - 30;
    return site.distance_px(centre, true, 5) < std::min(79.0, reach_px + pick(8, centre.x, centre.y));
  }
  const int most_cells = site.setting() == Setting::Desert ? 8 : 6;
  const auto is_narrow = [&](Point from, Point way) {
    return site.cells_to_stone(from, way, most_cells) + site.cells_to_stone(from, Point{} - way, most_cells) <
           most_cells;
  };
  const auto is_closed = [&](Point from) {
    return is_narrow(from, {0, 1}) || (site.setting() == Setting::Court && is_narrow(from, {1, 0}) &&
                                       site.cells_to_stone(from, {0, -1}, 12) < 12);
  };
  const Point left = centre - Point{8, 0};
  const Point right = centre + Point{8, 0};
  if (site.is_solid(left.x, left.y)) return site.is_solid(right.x, right.y) || is_closed(right);
  return is_closed(left) && (site.is_solid(right.x, right.y) || is_closed(right));
}

// A block that suits a wall still needs a neighbour, so that none floats alone.
bool has_wall(const Site& site, Point place) {
  constexpr std::array<Point, 4> neighbours{{{-8, -16}, {8, -16}, {-8, 16}, {8, 16}}};
  const Point centre = wall_block_at(place).centre();
  const auto is_stone = [&](Point aside) { return site.is_solid(centre.x + aside.x, centre.y + aside.y); };
  const auto is_wall = [&](Point aside) { return !is_stone(aside) && suits_wall(site, centre + aside); };
  return suits_wall(site, centre) &&
         (std::ranges::all_of(neighbours, is_stone) || std::ranges::any_of(neighbours, is_wall));
}

void paint_wall_block(Brush& brush, const Site& site, const Rect& block) {
  const auto is_gap = [&](int right, int down) {
    return !has_wall(site, block.centre() + Point{right * 17 - 1, down * block.height});
  };
  const int tone = pick(3, block.x, block.y) == 0 ? 3 : 2;
  const int crack_x = pick(7, block.x, block.y, 1) == 0 ? 6 + pick(16, block.x, block.y, 2) : -99;
  brush.shade(block, [&](int x, int y) {
    const Point in = Point{x, y} - Point{block.x, block.y};
    if (in.x == block.width - 1 || in.y == block.height - 1) return wall_tones[1];
    if (in.y < 10 && in.x == crack_x + in.y / 2 - in.y / 3 % 2) return wall_tones[1];
    if (in.y == 0 && in.x < 20 + pick(10, block.x, block.y, 3)) return wall_tones[tone + 1];
    return wall_tones[tone - (pick(26, x >> 1, y) == 0 ? 1 : 0)];
  });
  if (wrapped(block.y / block.height, 7) == 5)
    paint_frieze(brush, {block.x, block.y, block.width, 15}, Colour::hex(0x24244E), Colour::hex(0x574C72));
  if (is_gap(-1, 0)) brush.fill({block.x, block.y, 1, block.height}, wall_tones[4]);
  if (is_gap(2, 0)) brush.fill({block.right() - 2, block.y, 2, block.height}, wall_tones[0]);
  for (const int half : {0, 1}) {
    const int x = block.x + half * block.width / 2;
    if (is_gap(half, -1)) brush.fill({x, block.y, block.width / 2, 2}, wall_tones[4]);
    if (is_gap(half, 1)) brush.fill({x, block.bottom() - 2, block.width / 2, 2}, wall_tones[0]);
  }
}

void paint_mural(Brush& brush, const Site& site, const Rect& plot) {
  const Rect panel{plot.x + 16 * pick(7, plot.x, plot.y), plot.y + 16 * pick(4, plot.x, plot.y, 1), 80, 32};
  if (!panel.overlaps(brush.area()) || !site.is_clear(panel)) return;
  bool backed = true;
  each_cell(panel, {cell_px, cell_px}, [&](int /*column*/, int /*row*/, const Rect& cell) {
    backed = backed && has_wall(site, cell.centre());
  });
  if (!backed) return;
  const Colour haze = wall_tones[2].faded(0.68);
  brush.fill(panel, wall_tones[4]);
  brush.fill(panel.grown(-1), wall_tones[0]);
  brush.fill(panel.grown(-2), Colour::hex(0x2B2345));
  if (pick(2, plot.x, plot.y, 2) == 0) {
    paint_winged_sun(brush, panel.centre() - Point{0, 1}, 35, haze);
    return;
  }
  for (int bearer = 0; bearer < 4; ++bearer) {
    brush.stamp("decor_bearer", {panel.x + 13 + 18 * bearer, panel.bottom() - 4},
                {.frame = bearer + pick(2, plot.x, plot.y, 3), .mirrored = bearer >= 2, .haze = haze});
  }
}

}  // namespace

void paint_back_wall(Brush& brush, const Site& site) {
  const Rect& area = brush.area();
  for (int y = area.y; y < area.bottom(); y = wall_block_at({area.x, y}).bottom()) {
    for (Rect block = wall_block_at({area.x, y}); block.x < area.right(); block.x += block.width) {
      if (has_wall(site, block.centre())) paint_wall_block(brush, site, block);
    }
  }
  each_cell(area, mural_plot_px,
            [&](int /*column*/, int /*row*/, const Rect& plot) { paint_mural(brush, site, plot); });
  brush.repaint(area, [&](int x, int y, Colour wall) {
    return wall.alpha != 0 && site.is_solid(x - 3, y - 5) ? palette::night.faded(0.5).over(wall) : wall;
  });
}

}  // namespace tomb::client::scenery
