#include "tomb/client/scenery/parts.hpp"

namespace tomb::client::scenery {
namespace {

constexpr Ramp<12> sandstone{{0x1C1424, 0x261A2A, 0x33222F, 0x452C32, 0x5E3B32, 0x784D36, 0x93623C, 0xAC7947,
                              0xC29155, 0xD6A967, 0xE8C384, 0xF8E0A8}};

// Masons laid each stretch of a course in one of these ways. A block of no size ends a shorter list.
constexpr Point stretch_px{48, 16};
constexpr std::array<std::array<Rect, 5>, 6> bonds{{
    {{{0, 0, 32, 16}, {32, 0, 16, 8}, {32, 8, 16, 8}}},
    {{{0, 0, 16, 16}, {16, 0, 32, 8}, {16, 8, 16, 8}, {32, 8, 16, 8}}},
    {{{0, 0, 24, 8}, {24, 0, 24, 8}, {0, 8, 12, 8}, {12, 8, 22, 8}, {34, 8, 14, 8}}},
    {{{0, 0, 16, 8}, {0, 8, 16, 8}, {16, 0, 16, 16}, {32, 0, 16, 16}}},
    {{{0, 0, 22, 16}, {22, 0, 26, 16}}},
    {{{0, 0, 14, 8}, {14, 0, 18, 8}, {0, 8, 32, 8}, {32, 0, 16, 16}}},
}};

// The clear pixels' distance from a solid one in each direction, up to `reach_px`.
struct Exposure {
  static constexpr int reach_px = 8;
  int above, below, left, right;
};

// Which pixels of a patch and of its surroundings are solid.
class Outline {
 public:
  Outline(const Site& site, const Rect& patch) : area_(patch.grown(Exposure::reach_px)) {
    solid_.reserve(static_cast<std::size_t>(area_.width) * area_.height);
    for (int y = area_.y; y < area_.bottom(); ++y) {
      for (int x = area_.x; x < area_.right(); ++x) solid_.push_back(site.is_solid(x, y) ? 1 : 0);
    }
  }

  bool is_empty() const { return std::ranges::count(solid_, 1) == 0; }
  bool is_solid(int x, int y) const { return solid_[(y - area_.y) * area_.width + x - area_.x] != 0; }
  Exposure exposure(int x, int y) const {
    const auto run = [&](int right, int down, int most) {
      for (int px = 0; px < most; ++px) {
        if (!is_solid(x + right * (px + 1), y + down * (px + 1))) return px;
      }
      return Exposure::reach_px;
    };
    return {run(0, -1, Exposure::reach_px), run(0, 1, 3), run(-1, 0, 3), run(1, 0, 3)};
  }

 private:
  Rect area_;
  std::vector<std::uint8_t> solid_;
};

// How much lighter than its block a pixel is: bevels, joints, pits and cracks.
int relief(const Rect& block, int x, int y) {
  const Point in{x - block.x, y - block.y};
  const Point to_end{block.width - 1 - in.x, block.height - 1 - in.y};
  if (to_end.x == 0 || to_end.y == 0 || to_end.x + to_end.y < 3 + pick(3, block.x, block.y, 1)) return -2;
  if (in == Point{}) return -1;
  if (in.y == 0 || (in.x == 0 && in.y < block.height / 2)) return 1;
  if (to_end.y == 1 && to_end.x < block.width * 2 / 3) return -1;
  const bool cracked = block.width > 16 && pick(5, block.x, block.y, 2) == 0;
  if (cracked && in.y < 10 && in.x == 5 + pick(8, block.x, block.y, 3) + in.y / 2 - in.y / 3 % 2) return -2;
  const int grain = pick(44, floor_divide(x + y, 2), y);
  return grain < 2 ? -1 : grain == 2 ? 1 : 0;
}

// Floors are capped with sand or a painted cornice, and the other faces are outlined.
Colour faced(int tone, const Exposure& open, int x, int y) {
  const int to_side = std::min(open.left, open.right);
  if (to_side + open.below < 2 || to_side + open.above == 0) return Colour::clear();
  if (open.below == 0 || to_side + open.below == 2) return sandstone[3];
  if (open.right == 0) return sandstone[4];
  if (open.left == 0) return sandstone[open.above < 3 ? 9 : 5];
  if (open.above < 2) return sandstone[11 - open.above];
  const int floor_y = y - open.above;
  if (open.above < Exposure::reach_px && swell(floor_divide(x, cell_px) / 7.0, floor_y) > 0.6) {
    constexpr Ramp<4> paints{{0x3A4C8C, 0x3C7C7C, 0x3A4C8C, 0x984A3C}};
    if (open.above == 2) return sandstone[9];
    if (open.above == 3 || open.above == 7) return sandstone[5];
    return wrapped(x, 4) == 0 ? sandstone[8] : paints[wrapped(floor_divide(x, 4), 4)];
  }
  if (open.above < Exposure::reach_px) {
    const int sand_px = 2 + whole(4.5 * swell(x / 5.0, floor_y));
    if (open.above < sand_px) return sandstone[open.above + 1 < sand_px ? 10 : 9];
    if (open.above == sand_px) return sandstone[6];
  }
  if (open.left == 1) return sandstone[tone + 2];
  return sandstone[tone - (open.right == 1 || open.below < 3 ? 1 : 0)];
}

void paint_carving(Brush& brush, const Site& site, const Rect& block, int tone) {
  const int chance = pick(12, block.x, block.y, 4);
  if (block.height < cell_px || chance > 3 || !site.is_solid(block.x, block.y - 1) ||
      !site.is_solid(block.x, block.y) || !site.is_solid(block.right() - 1, block.bottom() - 1) ||
      !site.is_solid(block.centre().x, block.centre().y)) {
    return;
  }
  const Point feet = block.feet() - Point{1, 5};
  if (chance == 0 && tone > 5) {
    brush.stamp("decor_inlay", feet + Point{0, 1},
                {.frame = pick(4, block.x, block.y, 5), .haze = sandstone[tone].faded(0.2)});
    return;
  }
  const int glyph = pick(64, block.x, block.y, 6);
  brush.stamp("glyph", feet + Point{0, 1}, {.frame = glyph, .haze = sandstone[tone + 1]});
  brush.stamp("glyph", feet, {.frame = glyph, .haze = sandstone[tone - 2]});
}

void paint_block(Brush& brush, const Site& site, const Outline& outline, const Rect& block, double light) {
  // Whole blocks sink into the dark, the further they lie from the air.
  const double depth_px = site.distance_px(block.centre(), false, 4);
  const double shade = 6.2 * std::pow(std::clamp((depth_px - 6) / 58, 0.0, 1.0), 0.75);
  const int tone =
      std::max(2, whole(7.5 - shade + 2 * light * (1 - shade / 6.2) + pick(10, block.x, block.y) / 10.0));
  brush.shade(block, [&](int x, int y) {
    if (!outline.is_solid(x, y)) return Colour::clear();
    const int lift = relief(block, x, y);
    return faced(tone + (tone < 4 ? std::clamp(lift, -1, tone - 2) : lift), outline.exposure(x, y), x, y);
  });
  paint_carving(brush, site, block, tone);
}

}  // namespace

void paint_stone(Brush& brush, const Site& site, std::span<const Torch> torches) {
  const Outline outline(site, brush.area());
  if (outline.is_empty()) return;
  each_cell(brush.area().grown(stretch_px.x), stretch_px, [&](int column, int row, const Rect& stretch) {
    const Point corner{stretch.x + pick(3, 0, row) * cell_px, stretch.y};
    for (const Rect& part : bonds[pick(bonds.size(), column, row)]) {
      const Rect block = part.moved(corner);
      if (block.width > 0 && block.overlaps(brush.area()))
        paint_block(brush, site, outline, block, torchlight(torches, block.centre()));
    }
  });
}

void paint_ledges_and_spikes(Brush& brush, const Site& site) {
  const Sprite& ledge = brush.art("ledge");
  const Sprite& spikes = brush.art("spikes");
  const Point tile = site.tile_px();
  brush.shade(brush.area(), [&](int x, int y) {
    const TileFlags flags = site.at(x, y);
    if ((flags & (one_way_tile | spikes_tile)) == 0) return Colour::clear();
    const int down = wrapped(y, tile.y);
    if ((flags & spikes_tile) != 0) {
      const bool hanging = site.at(x, y + tile.y) == 0 && site.is_solid(x, y - tile.y);
      return spikes.at(
          {wrapped(x, spikes.size.x), (hanging ? tile.y - 1 - down : down) * spikes.size.y / tile.y});
    }
    if (down >= ledge.size.y) return Colour::clear();
    // The frames are the middle, the left end and the right end.
    const auto ends = [&](int side) {
      return (site.at(x + side * ledge.size.x / 2, y) & (one_way_tile | solid_tile)) == 0;
    };
    return ledge.frame(ends(-1) ? 1 : ends(1) ? 2 : 0).at({wrapped(x, ledge.size.x), down});
  });
}

}  // namespace tomb::client::scenery
