#pragma once

#include "client/menus/on_screen_keyboard.hpp"
#include "mastaba/client/ui.hpp"

namespace mastaba {

// Draws a game's widgets on a canvas of the standard size.
struct WidgetPainter {
  static constexpr int heading_px = 34;
  static constexpr int foot_px = 20;
  static constexpr int padding_px = 8;
  static constexpr int row_px = 19;
  static constexpr int row_gap_px = 3;

  // Returns the area of the foot's "Close", which is labelled with `close_key`.
  Rect panel(std::string_view heading, const Rect& body, std::string_view close_key) const;
  void button(std::string_view label, const Rect& area, bool focused) const;
  // Draws an empty field, and returns the area for its text.
  Rect field(const Rect& area, bool focused) const;
  // Draws it at the edge of the view that is farther from the field.
  void keyboard(const OnScreenKeyboard& keys, const Rect& field_area) const;
  // One line, halfway down the area and cut off at its width.
  void write(std::string_view text, const Rect& area, Align align, Colour colour) const;
  int width_of(std::string_view text) const { return canvas.measure(text, {.size_px = style.text_px}).x; }

  Canvas& canvas;
  ui::Style style;
};

}  // namespace mastaba
