#pragma once

#include "tomb/client/scenery/brush.hpp"

// What lies far behind a level, in layers that move more slowly than it does. Each fills the view.

namespace tomb::client::scenery {

enum class Hour : std::uint8_t { Dusk, Night };

// `camera` is how far the view has moved from the level's bottom left corner, so its y is at most 0.
void draw_desert(Canvas& canvas, Hour hour, FinePoint camera, double seconds);
// In front of the desert.
void draw_colonnade(Canvas& canvas, FinePoint camera);
void draw_hall(Canvas& canvas, FinePoint camera, double seconds);

}  // namespace tomb::client::scenery
