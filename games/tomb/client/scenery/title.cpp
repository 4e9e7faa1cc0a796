#include "tomb/client/scenery/backdrop.hpp"
#include "tomb/client/scenery/motifs.hpp"
#include "tomb/client/scenery/parts.hpp"
#include "tomb/client/scenery/scenery.hpp"

namespace tomb::client {
namespace scenery {
namespace {

constexpr int logo_zoom = 3;
constexpr int terrace_y = 332;
constexpr int gate_inset_px = 46;

// The lettering, enlarged with its corners cut.
class Lettering {
 public:
  Lettering(const Sprite& letters, Point top)
      : letters_(&letters),
        area_{top.x - letters.size.x * logo_zoom / 2, top.y, letters.size.x * logo_zoom,
              letters.size.y * logo_zoom} {}

  const Rect& area() const { return area_; }
  bool covers(int x, int y) const {
    const FinePoint at{(x - area_.x + 0.5) / logo_zoom - 0.5, (y - area_.y + 0.5) / logo_zoom - 0.5};
    const Point dot{whole(at.x), whole(at.y)};
    const auto along = [&](int row) { return std::lerp(ink(dot.x, row), ink(dot.x + 1, row), at.x - dot.x); };
    return std::lerp(along(dot.y), along(dot.y + 1), at.y - dot.y) >= 0.5;
  }

 private:
  double ink(int x, int y) const {
    const bool inside = Rect{0, 0, letters_->size.x, letters_->size.y}.overlaps({x, y, 1, 1});
    return inside && letters_->at({x, y}).alpha != 0 ? 1 : 0;
  }

  const Sprite* letters_;
  Rect area_;
};

void paint_logo(Brush& brush, int centre_x) {
  constexpr Ramp<7> gold{{0x5E3B2A, 0x93622C, 0xB9812A, 0xDCA23C, 0xF2C14E, 0xFADC80, 0xFFF3B0}};
  paint_winged_sun(brush, {centre_x, 27}, 124, Colour::clear());
  const Lettering word(brush.art("logo"), {centre_x, 49});
  brush.shade(word.area().grown(7), [&](int x, int y) {
    if (word.covers(x, y)) {
      if (!word.covers(x - 1, y) || !word.covers(x, y - 2)) return gold[6];
      if (!word.covers(x + 2, y) || !word.covers(x, y + 2)) return gold[1];
      const int down = y - word.area().y;
      if (down >= 26 && down <= 31) {
        if (down == 26 || down == 31) return gold[down == 26 ? 1 : 6];
        return Colour::hex(wrapped(x, 8) < 2 ? 0x5FE0CF : 0x3559B8);
      }
      return gold[dithered(5.9 - down / 13.0, x, y)];
    }
    for (int depth = 1; depth <= 4; ++depth) {
      if (word.covers(x, y - depth)) return gold[0];
    }
    for (const Point aside : {Point{-2, 0}, {2, 0}, {0, 2}, {0, -6}, {-2, -4}, {2, -4}, {1, 1}, {-1, 1}}) {
      if (word.covers(x + aside.x, y + aside.y)) return palette::night;
    }
    return Colour::clear();
  });
}

std::array<Torch, 2> gate_torches(Point view) {
  return {Torch{{gate_inset_px, 226}}, Torch{{view.x - gate_inset_px, 226}}};
}

// The porch of the tomb, from which the desert is seen.
void paint_porch(Brush& brush, Point view) {
  const Colour haze = wall_tones[1].faded(0.6);
  for (const Torch& torch : gate_torches(view)) {
    const int inward = torch.flame.x < view.x / 2 ? 1 : -1;
    paint_column(brush, {{torch.flame.x, terrace_y}, terrace_y - 22, 20}, wall_tones, Colour::hex(0x2C4A78));
    brush.fill({torch.flame.x - 50, 0, 100, 7}, wall_tones[1]);
    paint_frieze(brush, {torch.flame.x - 46, 7, 92, 15}, wall_tones[2], wall_tones[4]);
    brush.stamp("decor_sconce", torch.flame + Point{0, 12}, {.haze = wall_tones[0].faded(0.5)});
    brush.stamp("decor_jackal", {torch.flame.x + inward * 52, terrace_y},
                {.mirrored = inward < 0, .haze = haze});
    brush.stamp("decor_urn", {torch.flame.x + inward * 80, terrace_y}, {.frame = inward, .haze = haze});
  }
  brush.fill({0, terrace_y, view.x, view.y}, wall_tones[0]);
  brush.fill({0, terrace_y, view.x, 2}, wall_tones[4]);
  brush.fill({0, terrace_y + 2, view.x, 3}, wall_tones[2]);
  paint_frieze(brush, {0, terrace_y + 8, view.x, 15}, wall_tones[1], wall_tones[4]);
  paint_torchlight(brush, gate_torches(view));
  paint_logo(brush, view.x / 2);
}

}  // namespace
}  // namespace scenery

void draw_title_picture(Canvas& canvas, double seconds) {
  using namespace scenery;
  draw_desert(canvas, Hour::Dusk, {500 * std::sin(seconds / 45), -90}, seconds);
  draw_layer(canvas, picture_id({'t'}), {}, [&](Brush& brush) { paint_porch(brush, canvas.size()); });
  for (const Torch& torch : gate_torches(canvas.size())) draw_flame(canvas, torch.flame, seconds);
}

}  // namespace tomb::client
