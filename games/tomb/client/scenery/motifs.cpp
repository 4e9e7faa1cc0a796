#include "tomb/client/scenery/motifs.hpp"

namespace tomb::client::scenery {
namespace {

// Of a cylinder that is lit from the left. `across` goes from -1 to 1.
int round_tone(double across) {
  if (across < -0.8) return 3;
  if (across < -0.3) return 4;
  if (across < 0.25) return 3;
  return across < 0.7 ? 2 : 1;
}

void paint_frond(Brush& brush, Point crown, double angle, double length_px, Colour colour) {
  for (int step = 0; step < length_px; ++step) {
    const double share = step / length_px;
    const int x = crown.x + whole(step * std::sin(angle));
    const int y = crown.y + whole(0.55 * step * share - step * std::cos(angle));
    const int leaflet_px = whole(std::sin(share * 3) * length_px / (x % 2 == 0 ? 5 : 10));
    brush.fill({x, y, 1, 2 + leaflet_px}, colour);
  }
}

}  // namespace

void paint_column(Brush& brush, const Column& column, const Tones& tones, Colour accent) {
  const int radius = column.radius_px;
  const int top = column.feet.y - column.height_px;
  const int bell_top = radius / 2;
  const int bell_px = radius * 3 / 2;
  const int ring_px = std::max(1, radius / 6);
  brush.shade({column.feet.x - 2 * radius, top, 4 * radius, column.height_px}, [&](int x, int y) {
    const int down = y - top;
    const int up = column.feet.y - y;
    const int below_bell = column.broken ? 1000 + up : down - bell_top - bell_px;
    if (column.broken && down < pick(4, floor_divide(x, 3), top) + (x - column.feet.x + radius) / 3)
      return Colour::clear();
    const bool in_bell = below_bell < 0 && down >= bell_top;
    const bool in_base = up <= radius / 2;
    const double flare = in_bell ? std::pow(1.0 * below_bell / bell_px, 2) * 0.8 : in_base ? 0.35 : 0;
    const double across = (x + 0.5 - column.feet.x) / (radius * (1 + flare));
    if (std::abs(across) > 1) return Colour::clear();
    const int tone = round_tone(across);
    const Colour painted = accent.faded(0.15 * tone + 0.2).over(tones[tone - 1]);
    if (in_base) return tones[tone + (up == radius / 2 ? 1 : -1)];
    if (in_bell && down <= bell_top + ring_px) return tones[tone + 1];
    if (in_bell) return whole(across * 3.5 + 0.5) % 2 == 0 ? painted : tones[tone];
    if (below_bell < 0) return tones[tone - 2];
    if (below_bell < 6 * ring_px) return below_bell / ring_px % 2 == 0 ? tones[tone - 2] : painted;
    const bool joint = up % (3 * radius) == 0;
    const bool flute = wrapped(x - column.feet.x, std::max(4, radius / 2)) == 1;
    return tones[tone - (joint || flute ? 1 : 0)];
  });
}

void paint_frieze(Brush& brush, const Rect& band, Colour ground, Colour ink) {
  constexpr int glyph_px = 16;
  const Rect shown = band.within(brush.area());
  if (shown.width == 0 || shown.height == 0) return;
  brush.fill(band, ground);
  for (const int y : {band.y + 1, band.bottom() - 2}) brush.fill({band.x, y, band.width, 1}, ink.faded(0.6));
  each_step(shown, glyph_px, 0, [&](int index, int x) {
    brush.stamp("glyph", {x + glyph_px / 2, band.centre().y + 4},
                {.frame = pick(64, index, band.y), .haze = ink});
  });
}

void paint_obelisk(Brush& brush, Point feet, int height_px, const Tones& tones) {
  const int top = feet.y - height_px;
  const int radius = height_px / 14;
  brush.shade({feet.x - radius, top, 2 * radius, height_px}, [&](int x, int y) {
    const int down = y - top;
    const double half = std::min(down * 0.6, radius * (0.6 + 0.4 * down / height_px));
    const double across = x + 0.5 - feet.x;
    if (std::abs(across) > half) return Colour::clear();
    if (across > half / 2) return tones[1];
    const bool carved =
        std::abs(across + half / 4) < half / 3 && down > 2 * radius && down % 7 > 1 && pick(3, x, y / 2) != 0;
    return tones[down < radius ? 4 : carved ? 2 : 3];
  });
}

void paint_pyramid(Brush& brush, Point feet, int height_px, const Tones& tones) {
  const int top = feet.y - height_px;
  brush.shade({feet.x - 2 * height_px, top, 4 * height_px, height_px}, [&](int x, int y) {
    const int down = y - top;
    const int across = x - feet.x;
    if (std::abs(across) * 4 > (down < 8 ? down : down / 2 * 2) * 5) return Colour::clear();
    const int tone = across * 10 < -down * 3 ? 3 : 1;
    if (down < height_px / 9) return tones[tone + 1];
    const bool course = down % 4 == 0 && pick(5, floor_divide(x + y * 3, 7), y) < 3;
    return tones[tone - (course ? 1 : 0)];
  });
}

void paint_palm(Brush& brush, Point feet, int height_px, const Tones& trunk, const Tones& leaves) {
  if (!brush.area().overlaps(Rect{feet.x, feet.y - height_px, 0, height_px}.grown(height_px * 2 / 3))) return;
  const double lean_px = (pick(9, feet.x, feet.y) - 4) * height_px / 22.0;
  const int width_px = 2 + height_px / 28;
  for (int up = 0; up < height_px; ++up) {
    const int x = feet.x + whole(lean_px * std::pow(1.0 * up / height_px, 2)) - width_px / 2;
    brush.fill({x, feet.y - 1 - up, width_px, 1}, trunk[up % 4 == 0 ? 1 : 2]);
    if (up % 4 != 0) brush.fill({x, feet.y - 1 - up, width_px / 2, 1}, trunk[3]);
  }
  const Point crown{feet.x + whole(lean_px), feet.y - height_px};
  constexpr std::array<std::pair<double, int>, 9> fronds{
      {{-2, 1}, {2.1, 1}, {0.1, 2}, {-1.1, 2}, {1.2, 1}, {-1.55, 3}, {1.6, 2}, {-0.55, 3}, {0.7, 3}}};
  for (const auto& [angle, tone] : fronds)
    paint_frond(brush, crown, angle, height_px * (std::abs(angle) > 1.9 ? 0.26 : 0.4), leaves[tone]);
}

void paint_winged_sun(Brush& brush, Point centre, int wing_px, Colour haze) {
  constexpr Tones gold{{0x5E3B2A, 0xB9812A, 0xF2C14E, 0xF2C14E, 0xFFF3B0}};
  constexpr std::array<Ramp<2>, 3> feathers{
      {{{0x9C2B3C, 0xE8504A}}, {{0x2A9D9A, 0x5FE0CF}}, {{0x22387E, 0x3559B8}}}};
  const double radius = 3 + wing_px / 10.0;
  const auto colour_at = [&](int x, int y) {
    const double across = std::abs(x + 0.5 - centre.x);
    const double down = y + 0.5 - centre.y;
    const double from_centre = std::hypot(across, down);
    if (from_centre < radius - 2)
      return feathers[0][std::hypot(x + 2.5 - centre.x, down + 2) < radius - 2 ? 1 : 0];
    if (from_centre < radius + 1) return gold[from_centre > radius ? 0 : down < 0 ? 4 : 1];
    const double along = across / wing_px;
    const double below_edge = down + radius * (0.5 + 0.5 * along * along);
    const int feather_px = wing_px > 60 ? 6 : 4;
    const int in_feather = wrapped(whole(across - below_edge * along * 1.5), feather_px);
    const double depth =
        1.7 * radius * std::sqrt(std::max(0.0, 1 - along * along)) - (in_feather == 0 ? 1 : 0);
    if (below_edge < 0 || below_edge >= depth) return Colour::clear();
    if (below_edge < 2) return gold[below_edge < 1 ? 4 : 1];
    const double share = below_edge / depth;
    if (in_feather == 0) return gold[1];
    return feathers[share < 0.33 ? 0 : share < 0.58 ? 1 : 2][in_feather <= feather_px / 2 ? 1 : 0];
  };
  const int reach = whole(2 * radius);
  brush.shade({centre.x - wing_px, centre.y - reach, 2 * wing_px, 2 * reach}, [&](int x, int y) {
    const Colour colour = colour_at(x, y);
    return colour.alpha == 0 ? colour : haze.over(colour);
  });
}

}  // namespace tomb::client::scenery
