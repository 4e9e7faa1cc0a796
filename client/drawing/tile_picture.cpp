#include "client/drawing/tile_picture.hpp"

#include <algorithm>
#include <cmath>

namespace mastaba {
namespace {

// A level from a server may hold any offset and scale, and sums of the results must still fit an int.
int nearest_px(double value) {
  constexpr double farthest_px = 1 << 24;
  return static_cast<int>(std::floor(std::clamp(value, -farthest_px, farthest_px) + 0.5));
}

// Where the picture lies in a box of this size, from the box's top left corner.
struct TileFit {
  FinePoint corner;
  FinePoint size;

  TileFit(const TilePicture& tile, FinePoint box) {
    FinePoint scale{box.x / tile.area.width, box.y / tile.area.height};
    if (tile.tileset->keeps_aspect) scale = {std::min(scale.x, scale.y), std::min(scale.x, scale.y)};
    const FinePoint offset = FinePoint::of(tile.tileset->offset_px);
    size = {tile.area.width * scale.x, tile.area.height * scale.y};
    corner = {(box.x - size.x) / 2 + offset.x * scale.x, (box.y - size.y) / 2 + offset.y * scale.y};
  }
};

// A tile object's own axes, which turn with it.
struct ObjectAxes {
  FinePoint origin;
  FinePoint size;
  FinePoint right{1, 0};
  FinePoint down{0, 1};

  explicit ObjectAxes(const LevelObject& object)
      : origin(FinePoint::of(object.bounds.min)), size(FinePoint::of(object.bounds.size())) {
    if (object.outline.size() != 4) return;
    origin = FinePoint::of(object.outline[0]);
    const FinePoint top = FinePoint::of(object.outline[1]) - origin;
    const FinePoint left = FinePoint::of(object.outline[3]) - origin;
    size = {std::hypot(top.x, top.y), std::hypot(left.x, left.y)};
    if (size.x > 0) right = {top.x / size.x, top.y / size.x};
    if (size.y > 0) down = {left.x / size.y, left.y / size.y};
  }

  FinePoint to_level(FinePoint own) const {
    return origin + FinePoint{own.x * right.x + own.y * down.x, own.x * right.y + own.y * down.y};
  }
  FinePoint to_own(FinePoint place) const {
    const FinePoint gap = place - origin;
    return {gap.x * right.x + gap.y * right.y, gap.x * down.x + gap.y * down.y};
  }
};

Colour tinted_by(Colour colour, std::uint32_t rgba) {
  if (rgba == no_tint) return colour;
  const auto times = [&](std::uint8_t channel, int shift) {
    return static_cast<std::uint8_t>((channel * (rgba >> shift & 0xFF) + 127) / 255);
  };
  return {times(colour.red, 24), times(colour.green, 16), times(colour.blue, 8), times(colour.alpha, 0)};
}

// `share` runs from 0 to just under 1 across the picture as it is shown, after its flips.
Colour colour_at_share(const TilePicture& tile, FinePoint share) {
  const bool swapped = (tile.cell.bits & Cell::flip_diagonal) != 0;
  const auto index = [&](double part, int length, std::uint32_t flip) {
    const int plain = std::min(static_cast<int>(part * length), length - 1);
    return (tile.cell.bits & flip) != 0 ? length - 1 - plain : plain;
  };
  const Rect& area = tile.area;
  const int across = index(share.x, swapped ? area.height : area.width, Cell::flip_x);
  const int down = index(share.y, swapped ? area.width : area.height, Cell::flip_y);
  return tile.image->at(Point{area.x, area.y} + (swapped ? Point{down, across} : Point{across, down}));
}

}  // namespace

Rect TilePicture::target_in(const Rect& cell_area) const {
  const Rect& box = tileset->fits_grid ? cell_area : area;
  const TileFit fit(*this, FinePoint::of(Point{box.width, box.height}));
  FinePoint size = fit.size;
  FinePoint centre{fit.corner.x + size.x / 2, fit.corner.y + size.y / 2 - box.height};
  if ((cell.bits & Cell::flip_diagonal) != 0) {
    std::swap(size.x, size.y);
    const double shift = (box.height - box.width) / 2.0;
    centre = centre + FinePoint{shift, shift};
  }
  return {cell_area.x + nearest_px(centre.x - size.x / 2),
          cell_area.bottom() + nearest_px(centre.y - size.y / 2), nearest_px(size.x), nearest_px(size.y)};
}

Rect TilePicture::extent_as(const LevelObject& object) const {
  const ObjectAxes axes(object);
  const TileFit fit(*this, axes.size);
  FinePoint low = axes.to_level(fit.corner);
  FinePoint high = low;
  for (const FinePoint side : {FinePoint{fit.size.x, 0}, FinePoint{0, fit.size.y}, fit.size}) {
    const FinePoint point = axes.to_level(fit.corner + side);
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return Rect{nearest_px(low.x), nearest_px(low.y), nearest_px(high.x - low.x), nearest_px(high.y - low.y)}
      .grown(1);
}

std::int64_t TilePicture::paint(Sprite& picture, const Rect& target, std::uint32_t tint_rgba) const {
  const Rect shown = target.within({0, 0, picture.size.x, picture.size.y});
  for (int y = shown.y; y < shown.bottom(); ++y) {
    for (int x = shown.x; x < shown.right(); ++x) {
      const FinePoint share{(x - target.x + 0.5) / target.width, (y - target.y + 0.5) / target.height};
      picture.at({x, y}) = tinted_by(colour_at_share(*this, share), tint_rgba).over(picture.at({x, y}));
    }
  }
  return std::int64_t{shown.width} * shown.height;
}

std::int64_t TilePicture::paint_as(Sprite& picture, Point corner, const LevelObject& object,
                                   std::uint32_t tint_rgba) const {
  const ObjectAxes axes(object);
  const TileFit fit(*this, axes.size);
  if (fit.size.x <= 0 || fit.size.y <= 0) return 0;
  const Rect shown = extent_as(object).moved(Point{} - corner).within({0, 0, picture.size.x, picture.size.y});
  for (int y = shown.y; y < shown.bottom(); ++y) {
    for (int x = shown.x; x < shown.right(); ++x) {
      const FinePoint own = axes.to_own({corner.x + x + 0.5, corner.y + y + 0.5}) - fit.corner;
      const FinePoint share{own.x / fit.size.x, own.y / fit.size.y};
      if (share.x < 0 || share.y < 0 || share.x >= 1 || share.y >= 1) continue;
      picture.at({x, y}) = tinted_by(colour_at_share(*this, share), tint_rgba).over(picture.at({x, y}));
    }
  }
  return std::int64_t{shown.width} * shown.height;
}

}  // namespace mastaba
