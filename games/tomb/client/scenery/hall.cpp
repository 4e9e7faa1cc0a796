#include "tomb/client/scenery/backdrop.hpp"
#include "tomb/client/scenery/motifs.hpp"

namespace tomb::client::scenery {
namespace {

// Storey upon storey of columns, in a mist that gathers toward each floor.
void paint_far_hall(Brush& brush) {
  constexpr Point bay_px{64, 176};
  constexpr Ramp<7> mist{{0x0F1128, 0x111630, 0x131C39, 0x152342, 0x172B4B, 0x193454, 0x1C3F5C}};
  constexpr Tones stone{{0x10142D, 0x121833, 0x141D3A, 0x172342, 0x1B2B4C}};
  brush.shade(brush.area(), [&](int x, int y) {
    const double glow = 0.65 + 0.5 * swell(x / 150.0, floor_divide(y, bay_px.y));
    return mist[dithered(6.0 * wrapped(y, bay_px.y) / bay_px.y * glow, x, y)];
  });
  each_cell(brush.area().grown(16), bay_px, [&](int column, int row, const Rect& bay) {
    paint_column(brush, {{bay.x, bay.bottom()}, bay.height - 19, 7}, stone, mist[6]);
    brush.fill({bay.x, bay.y, bay.width, 4}, stone[3]);
    paint_frieze(brush, {bay.x, bay.y + 4, bay.width, 15}, stone[1], stone[4]);
    const int kind = pick(6, column, row);
    if (kind == 0) paint_obelisk(brush, bay.feet(), 84, stone);
    if (kind == 1 || kind == 2) {
      brush.fill({bay.x + 18, bay.bottom() - 14, 28, 14}, stone[2]);
      brush.fill({bay.x + 16, bay.bottom() - 16, 32, 2}, stone[3]);
      brush.stamp(kind == 1 ? "decor_jackal" : "decor_coffin", bay.feet() - Point{0, 16},
                  {.mirrored = column % 2 == 0, .haze = stone[2].faded(0.95)});
    }
  });
}

void paint_near_hall(Brush& brush) {
  constexpr Point bay_px{208, 336};
  constexpr Tones stone{{0x121229, 0x171833, 0x1C1F3F, 0x22284C, 0x2B345C}};
  each_cell(brush.area().grown(40), bay_px, [&](int /*column*/, int /*row*/, const Rect& bay) {
    paint_column(brush, {{bay.x, bay.bottom()}, bay.height - 26, 18}, stone, Colour::hex(0x1F5566));
    brush.fill({bay.x, bay.y, bay.width, 3}, stone[4]);
    brush.shade({bay.x, bay.y + 3, bay.width, 8},
                [&](int x, int /*y*/) { return stone[wrapped(x, 8) < 4 ? 1 : 2]; });
    paint_frieze(brush, {bay.x, bay.y + 11, bay.width, 15}, stone[2], stone[4]);
  });
}

void draw_motes(Canvas& canvas, FinePoint camera, double seconds) {
  const FinePoint before = canvas.origin();
  const Point view = canvas.size();
  const auto wrap = [](double value, int period) { return value - period * std::floor(value / period); };
  for (int mote = 0; mote < 28; ++mote) {
    const double x = pick(view.x, mote, 0) - camera.x * 0.7 + 14 * std::sin(seconds * 0.3 + mote);
    const double y = pick(view.y, mote, 1) - camera.y * 0.7 - seconds * (2 + pick(4, mote, 2));
    canvas.set_fine_origin({-wrap(x, view.x), -wrap(y, view.y)});
    canvas.fill({0, 0, 1, 1}, palette::turquoise.faded(0.2 + 0.18 * std::sin(seconds + mote * 2)));
  }
  canvas.set_fine_origin(before);
}

}  // namespace

void draw_hall(Canvas& canvas, FinePoint camera, double seconds) {
  draw_layer(canvas, picture_id({'h', 0}), {camera.x * 0.22, camera.y * 0.22}, paint_far_hall);
  draw_layer(canvas, picture_id({'h', 1}), {camera.x * 0.5, camera.y * 0.5}, paint_near_hall);
  draw_motes(canvas, camera, seconds);
}

}  // namespace tomb::client::scenery
