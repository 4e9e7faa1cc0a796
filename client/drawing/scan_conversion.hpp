#pragma once

#include <span>
#include <vector>

#include "client/sdl.hpp"
#include "mastaba/client/shapes.hpp"

// Turns shapes into runs of the window's pixels. A pixel belongs to a shape if its centre does, so shapes
// that share an edge neither overlap nor leave a gap. SDL's triangles would differ from one renderer to the
// next, and its software renderer rounds their corners to whole pixels.
//
// All coordinates are in pixels of the viewport, outside of which nothing is returned. A shape with a
// coordinate that is not finite has no pixels.

namespace mastaba {

// Where the outline crosses itself, the even-odd rule applies.
std::vector<SDL_Rect> scan_polygon(std::span<const FinePoint> corners, Point viewport);
// The line ends squarely at its two points.
std::vector<SDL_Rect> scan_line(FinePoint from, FinePoint to, double width_px, Point viewport);
// The radius is that of the middle of the stroke.
std::vector<SDL_Rect> scan_ring(FinePoint centre, double radius_px, double width_px, Point viewport);

}  // namespace mastaba
