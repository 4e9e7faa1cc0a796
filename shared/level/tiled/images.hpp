#pragma once

#include "level/image.hpp"
#include "level/load.hpp"
#include "level/tiled/files.hpp"

namespace mastaba::tiled {

// Puts images into a level in place of their paths. One that cannot be carried keeps its path, and is
// reported: a map plays without it.
class ImageCarrier {
 public:
  ImageCarrier(Files& files, LevelTally& text_bytes, const MapWarning& warn)
      : files_(files), text_bytes_(text_bytes), warn_(warn) {}

  void carry(std::string& path, std::optional<std::uint32_t> clear_rgb = {});
  // Call it after the last image.
  void report_the_rest() const;

 private:
  static constexpr std::size_t max_named = 5;  // a collection may lack thousands of images

  Files& files_;
  LevelTally& text_bytes_;
  const MapWarning& warn_;
  std::size_t left_out_ = 0;
  LevelTally bytes_{level_limits::image_bytes};
  LevelTally pixels_{level_limits::image_pixels};
};

}  // namespace mastaba::tiled
