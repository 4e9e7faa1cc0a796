#include "client/drawing/scan_conversion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace mastaba {
namespace {

// The bound keeps products finite. NaN fails it too.
bool is_drawable(double coordinate) { return std::abs(coordinate) < 1e100; }

// The first pixel whose centre lies past the coordinate, from 0 to `length`.
int first_pixel_past(double coordinate, int length) {
  return static_cast<int>(std::clamp(std::floor(coordinate + 0.5), 0.0, 1.0 * length));
}

void add_run(std::vector<SDL_Rect>& runs, int row, double left, double right, int viewport_width) {
  const int begin = first_pixel_past(left, viewport_width);
  const int width = first_pixel_past(right, viewport_width) - begin;
  if (width <= 0) return;
  if (!runs.empty() && runs.back().x == begin && runs.back().w == width &&
      runs.back().y + runs.back().h == row) {
    ++runs.back().h;
  } else {
    runs.push_back({begin, row, width, 1});
  }
}

}  // namespace

std::vector<SDL_Rect> scan_polygon(std::span<const FinePoint> corners, Point viewport) {
  if (!std::ranges::all_of(corners, [](FinePoint at) { return is_drawable(at.x) && is_drawable(at.y); }))
    return {};
  std::vector<std::pair<int, double>> crossings;  // a row, and the x at which an edge crosses its middle
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    FinePoint top = corners[corner];
    FinePoint bottom = corners[(corner + 1) % corners.size()];
    // An edge is always followed downward, so that both shapes that share it get the very same numbers.
    if (top.y > bottom.y) std::swap(top, bottom);
    const int end = first_pixel_past(bottom.y, viewport.y);
    for (int row = first_pixel_past(top.y, viewport.y); row < end; ++row)
      crossings.emplace_back(row, top.x + (bottom.x - top.x) * (row + 0.5 - top.y) / (bottom.y - top.y));
  }
  std::ranges::sort(crossings);
  // A closed outline crosses each row an even number of times.
  std::vector<SDL_Rect> runs;
  for (std::size_t at = 0; at + 1 < crossings.size(); at += 2)
    add_run(runs, crossings[at].first, crossings[at].second, crossings[at + 1].second, viewport.x);
  return runs;
}

std::vector<SDL_Rect> scan_line(FinePoint from, FinePoint to, double width_px, Point viewport) {
  const FinePoint along = to - from;
  const double length = std::hypot(along.x, along.y);
  if (length == 0) return {};
  const FinePoint side{-along.y / length * width_px / 2, along.x / length * width_px / 2};
  return scan_polygon(std::array{from + side, to + side, to - side, from - side}, viewport);
}

std::vector<SDL_Rect> scan_ring(FinePoint centre, double radius_px, double width_px, Point viewport) {
  if (!std::ranges::all_of(std::array{centre.x, centre.y, radius_px, width_px}, is_drawable)) return {};
  const double outer = radius_px + width_px / 2;
  const double inner = std::max(0.0, radius_px - width_px / 2);
  std::vector<SDL_Rect> runs;
  const int end = first_pixel_past(centre.y + outer, viewport.y);
  for (int row = first_pixel_past(centre.y - outer, viewport.y); row < end; ++row) {
    const double down = row + 0.5 - centre.y;
    const double outside = std::sqrt(std::max(0.0, outer * outer - down * down));
    const double inside = std::sqrt(std::max(0.0, inner * inner - down * down));
    add_run(runs, row, centre.x - outside, centre.x - inside, viewport.x);
    add_run(runs, row, centre.x + inside, centre.x + outside, viewport.x);
  }
  return runs;
}

}  // namespace mastaba
