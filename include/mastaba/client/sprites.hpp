#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "mastaba/client/shapes.hpp"
#include "mastaba/sim/embedded_file.hpp"

namespace mastaba {

struct Sprite {
  Point size;
  std::vector<Colour> pixels;  // row by row
  std::vector<Colour> dyed;    // drawn over them, times a colour chosen at drawing; empty if there are none
  std::vector<Sprite> later_frames;  // of an animation, whose first frame this is

  static Sprite blank(Point size) {
    return {size, std::vector(static_cast<std::size_t>(size.x) * size.y, Colour::clear())};
  }

  Colour& at(Point place) { return pixels[static_cast<std::size_t>(place.y) * size.x + place.x]; }
  Colour at(Point place) const { return pixels[static_cast<std::size_t>(place.y) * size.x + place.x]; }
  int frame_count() const { return 1 + static_cast<int>(later_frames.size()); }
  // Any number will do, because the animation loops.
  const Sprite& frame(int number) const {
    const int within = (number % frame_count() + frame_count()) % frame_count();
    return within == 0 ? *this : later_frames[within - 1];
  }
};

using Sprites = std::map<std::string, Sprite, std::less<>>;

// Reads sprites that are drawn as text. The files share their colours, and blank lines and lines that start
// with '#' are skipped.
//
//   colour g f2c14e       a letter and its colour
//   dye 1 ffffff          the same, for the dyed layer
//   sprite coin k         a name, and perhaps a letter with which to outline it, one pixel further out
//   .gg.                  rows of equal length, in which '.' is clear
//   .gg. g..g             or the frames of an animation, side by side
//
// Throws InputError with the file and line of a mistake.
Sprites read_sprites(std::span<const EmbeddedFile> files);

}  // namespace mastaba
