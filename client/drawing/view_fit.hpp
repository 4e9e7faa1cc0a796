#pragma once

#include <algorithm>
#include <cmath>

#include "mastaba/client/shapes.hpp"

namespace mastaba {

// The client's own menus and panels are laid out for this size, whatever a game's view is.
constexpr Point standard_view{640, 360};

// The size to lay text out for in an area of this many pixels: the standard one, or down to half of it where
// the letters would become too small to read.
constexpr Point legible_view(Point area) {
  return {std::clamp(area.x, standard_view.x / 2, standard_view.x),
          std::clamp(area.y, standard_view.y / 2, standard_view.y)};
}

// A game's view in a window: as large as it can be, in the middle, between two bars.
struct ViewFit {
  ViewFit(Point view, Point window)
      : scale(std::min(std::max(1.0, 1.0 * window.x) / view.x, std::max(1.0, 1.0 * window.y) / view.y)) {
    const Point size{static_cast<int>(std::lround(view.x * scale)),
                     static_cast<int>(std::lround(view.y * scale))};
    area = {(window.x - size.x) / 2, (window.y - size.y) / 2, size.x, size.y};
  }

  // The point of the view that lies at this one of the window.
  FinePoint in_view(FinePoint place) const {
    return {(place.x - area.x) / scale, (place.y - area.y) / scale};
  }

  double scale;  // pixels of the window to one of the view
  Rect area;     // in the window
};

}  // namespace mastaba
