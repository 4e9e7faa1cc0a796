#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "mastaba/client/sprites.hpp"

namespace mastaba::png {

constexpr int max_side_px = 4096;
constexpr int max_frames = 4096;  // in one sheet

// A PNG file that holds the frames of one sprite, row by row and with no gaps.
struct Sheet {
  std::string_view file;    // "runner.png" gives the sprite "runner"
  Point frame_size{};       // by default, the whole image is one frame
  std::string_view dyed{};  // a PNG of the same size, which is drawn over it, times SpriteStyle::dye
  int frame_count = 0;      // for a sheet whose last row is not full; by default, all that fit
};

// Reads the sheets from among the files, and ignores the other files.
//
//   png::read_sheets(asset_files(), {{"runner.png", {16, 16}, "shirt.png"}, {"ball.png"}})
//
// Throws InputError with the file's name and the cause.
Sprites read_sheets(std::span<const EmbeddedFile> files, const std::vector<Sheet>& sheets);

}  // namespace mastaba::png
