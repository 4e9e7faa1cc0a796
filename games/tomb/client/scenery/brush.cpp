#include "tomb/client/scenery/brush.hpp"

namespace tomb::client::scenery {

void Brush::fill(const Rect& where, Colour colour) {
  shade(where, [&](int /*x*/, int /*y*/) { return colour; });
}

void Brush::stamp(std::string_view name, Point feet, const StampStyle& style) {
  const Sprite& sprite = art(name).frame(style.frame);
  const Rect where{feet.x - sprite.size.x / 2, feet.y - sprite.size.y, sprite.size.x, sprite.size.y};
  shade(where, [&](int x, int y) {
    const Colour pixel = sprite.at({style.mirrored ? where.right() - 1 - x : x - where.x, y - where.y});
    return pixel.alpha == 0 ? pixel : style.haze.over(pixel);
  });
}

void draw_patches(Canvas& canvas, std::uint64_t id, const Rect& area,
                  const std::function<void(Brush&)>& paint) {
  constexpr Point patch_px{64, 64};
  each_cell(area, patch_px, [&](int column, int row, const Rect& patch) {
    const auto painted = [&] {
      Brush brush(canvas, patch);
      paint(brush);
      return std::move(brush.picture());
    };
    canvas.picture(picture_id({column, row}, id), patch, std::ref(painted));
  });
}

void draw_layer(Canvas& canvas, std::uint64_t id, FinePoint corner,
                const std::function<void(Brush&)>& paint) {
  const FinePoint before = canvas.origin();
  canvas.set_fine_origin(corner);
  draw_patches(canvas, id, {whole(corner.x), whole(corner.y), canvas.size().x + 1, canvas.size().y + 1},
               paint);
  canvas.set_fine_origin(before);
}

double swell(double x, double y) {
  const Point knot{whole(x), whole(y)};
  const auto eased = [](double share) { return share * share * (3 - 2 * share); };
  const auto along = [&](int row) {
    return std::lerp(pick(256, knot.x, row) / 255.0, pick(256, knot.x + 1, row) / 255.0, eased(x - knot.x));
  };
  return std::lerp(along(knot.y), along(knot.y + 1), eased(y - knot.y));
}

int dithered(double value, int x, int y) {
  constexpr std::array<double, 4> weave{0, 0.2, 0.3, 0.1};
  return whole(value + weave[(x & 1) + 2 * (y & 1)]);
}

}  // namespace tomb::client::scenery
