#pragma once

#include <cstdlib>
#include <optional>
#include <span>
#include <utility>

#include "mastaba/client/shapes.hpp"

namespace mastaba {

// The widget to which an arrow leads: the nearest that way, or from the edge the farthest the other way.
// `direction` is one step along an axis. If all lie side by side across it, the focus stays.
inline std::size_t widget_toward(std::span<const Rect> widgets, std::size_t from, Point direction) {
  const Rect& start = widgets[from];
  std::size_t best = from;
  std::optional<std::pair<bool, int>> least_cost;
  for (std::size_t at = 0; at < widgets.size(); ++at) {
    const Rect& other = widgets[at];
    const Point gap = other.centre() - start.centre();
    const int along = gap.x * direction.x + gap.y * direction.y;
    const int across = std::abs(gap.x * direction.y + gap.y * direction.x);
    // A widget that spans the start's middle, or whose middle the start spans, is beside it and not ahead.
    const int extent =
        direction.x != 0 ? std::max(start.width, other.width) : std::max(start.height, other.height);
    if (2 * std::abs(along) < extent || at == from) continue;
    const std::pair cost{along < 0, along + 2 * across};
    if (least_cost && *least_cost <= cost) continue;
    least_cost = cost;
    best = at;
  }
  return best;
}

}  // namespace mastaba
