#pragma once

#include <memory>
#include <string_view>

#include "client/sdl.hpp"

namespace mastaba {

// Shapes and draws one line of UTF-8 in white. It uses the built-in font, and the system's for the letters
// which that lacks.
class LineSetter {
 public:
  virtual ~LineSetter() = default;

  virtual int width_px(std::string_view line, int size_px) = 0;
  // It is that of the built-in font, so that no name can push a layout apart.
  virtual int line_height_px(int size_px) = 0;
  // The page is ARGB8888.
  virtual void draw(std::string_view line, int size_px, SDL_Surface& page, int left_x, int top_y) = 0;
};

std::unique_ptr<LineSetter> make_line_setter();

// The bytes of the TrueType file that is built into the client.
std::string_view built_in_font();

}  // namespace mastaba
