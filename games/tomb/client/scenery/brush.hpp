#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "mastaba/client/canvas.hpp"
#include "tomb/client/palette.hpp"
#include "tomb/rules/common.hpp"

namespace tomb::client::scenery {

// Shades from dark to light.
template <std::size_t Count>
struct Ramp {
  std::array<std::uint32_t, Count> rgb;

  constexpr Colour operator[](int tone) const {
    return Colour::hex(rgb[std::clamp<int>(tone, 0, Count - 1)]);
  }
};
using Tones = Ramp<5>;

struct StampStyle {
  int frame = 0;
  bool mirrored = false;
  Colour haze = Colour::clear();  // laid over each pixel, so an opaque one gives a silhouette
};

// Paints one patch of a picture that may have no end. What falls outside the patch is dropped.
class Brush {
 public:
  Brush(const Canvas& art, const Rect& area)
      : art_(&art), area_(area), picture_(Sprite::blank({area.width, area.height})) {}

  const Rect& area() const { return area_; }
  Point corner() const { return {area_.x, area_.y}; }
  Sprite& picture() { return picture_; }
  const Sprite& art(std::string_view name) const { return art_->art(name); }

  // Replaces each pixel with paint(x, y, the pixel).
  template <class Paint>
  void repaint(const Rect& where, Paint paint) {
    const Rect shown = where.within(area_);
    for (int y = shown.y; y < shown.bottom(); ++y) {
      for (int x = shown.x; x < shown.right(); ++x) {
        Colour& pixel = picture_.at(Point{x, y} - corner());
        pixel = paint(x, y, pixel);
      }
    }
  }
  // Lays paint(x, y) over each pixel.
  template <class Paint>
  void shade(const Rect& where, Paint paint) {
    repaint(where, [&](int x, int y, Colour below) { return paint(x, y).over(below); });
  }
  void fill(const Rect& where, Colour colour);
  void stamp(std::string_view name, Point feet, const StampStyle& style = {});

 private:
  const Canvas* art_;
  Rect area_;
  Sprite picture_;
};

// Draws what lies in `area` of a picture, in patches. Each is painted when it first comes into view.
void draw_patches(Canvas& canvas, std::uint64_t id, const Rect& area,
                  const std::function<void(Brush&)>& paint);
// The same for all of the view, with this point of the picture in its top left corner.
void draw_layer(Canvas& canvas, std::uint64_t id, FinePoint corner, const std::function<void(Brush&)>& paint);

// Calls visit(column, row, rect) for each cell of a grid that the area overlaps.
template <class Visit>
void each_cell(const Rect& area, Point cell_size, Visit visit) {
  for (int row = floor_divide(area.y, cell_size.y); row * cell_size.y < area.bottom(); ++row) {
    for (int column = floor_divide(area.x, cell_size.x); column * cell_size.x < area.right(); ++column)
      visit(column, row, Rect{column * cell_size.x, row * cell_size.y, cell_size.x, cell_size.y});
  }
}

// Calls visit(index, x) for each multiple of `step_px` that is within `reach_px` of the area.
template <class Visit>
void each_step(const Rect& area, int step_px, int reach_px, Visit visit) {
  for (int index = floor_divide(area.x - reach_px, step_px); index * step_px < area.right() + reach_px;
       ++index)
    visit(index, index * step_px);
}

constexpr int wrapped(int value, int period) { return value - floor_divide(value, period) * period; }
// Rounds down.
constexpr int whole(double value) {
  return static_cast<int>(value) - (value < static_cast<int>(value) ? 1 : 0);
}

// A hash from 0 to below `count`: it looks random, but is always the same for one place and purpose.
constexpr int pick(int count, int x, int y, int purpose = 0) {
  return static_cast<int>(static_cast<std::uint32_t>(picture_id(
                              {(std::int64_t{x} << 32) + y + (std::int64_t{purpose} << 56) + 0x5EED})) %
                          count);
}

// Smooth noise from 0 to 1, in hills that are about one unit wide.
double swell(double x, double y);

// Rounds down, with a woven edge between one step and the next.
int dithered(double value, int x, int y);

}  // namespace tomb::client::scenery
