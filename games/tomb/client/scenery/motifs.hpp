#pragma once

#include "tomb/client/scenery/brush.hpp"

// Shapes that come in many sizes and lights, and so are painted by code.

namespace tomb::client::scenery {

struct Column {
  Point feet;
  int height_px = 0;
  int radius_px = 0;  // its capital is up to twice as wide
  bool broken = false;
};

void paint_column(Brush& brush, const Column& column, const Tones& tones, Colour accent);
// A row of glyphs between two rules, 15 pixels high.
void paint_frieze(Brush& brush, const Rect& band, Colour ground, Colour ink);
void paint_obelisk(Brush& brush, Point feet, int height_px, const Tones& tones);
void paint_pyramid(Brush& brush, Point feet, int height_px, const Tones& tones);
// Its crown reaches half its height to either side.
void paint_palm(Brush& brush, Point feet, int height_px, const Tones& trunk, const Tones& leaves);
void paint_winged_sun(Brush& brush, Point centre, int wing_px, Colour haze);

}  // namespace tomb::client::scenery
