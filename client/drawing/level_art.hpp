#pragma once

#include <map>
#include <span>
#include <string_view>

#include "mastaba/client/sprites.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba {

// Paints a level with the images that it carries. The level must outlive it.
class LevelArt {
 public:
  // For each call of `paint`, as a multiple of the area. What would pass it is not drawn.
  static constexpr std::int64_t max_overdraw = 64;
  static constexpr std::size_t max_objects = 16'384;

  // An image that equals one of `editor_only` counts as absent, and so does one that is damaged or too large.
  explicit LevelArt(const Level& level, std::span<const EmbeddedFile> editor_only = {});

  std::size_t layer_count() const { return level_->layers.size(); }
  bool has_picture(Cell cell) const { return source_of(cell).image != nullptr; }
  // The visible layers from `first` to before `end`. The picture's top left corner lies at `corner`.
  void paint_layers(Sprite& picture, Point corner, std::size_t first, std::size_t end) const;
  // The tile objects that have no class, and so are only there to be seen. They stretch to their bounds.
  void paint_objects(Sprite& picture, Point corner) const;

 private:
  struct Source {
    const Sprite* image = nullptr;
    Rect area;
  };

  Source source_of(Cell cell) const;
  // Both return the work that they did, in pixels.
  std::int64_t paint_layer(Sprite& picture, Point corner, const TileLayer& layer, std::int64_t budget) const;
  static std::int64_t paint_tile(Sprite& picture, const Source& source, Cell cell, const Rect& target);

  const Level* level_;
  std::map<const std::string*, Sprite> images_;  // by the level's own text of each
  std::vector<const LevelObject*> objects_;
  int longest_tile_px_ = 0;
};

}  // namespace mastaba
