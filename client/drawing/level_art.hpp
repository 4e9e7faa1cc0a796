#pragma once

#include <map>
#include <span>
#include <string_view>

#include "client/drawing/tile_picture.hpp"
#include "mastaba/client/sprites.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba {

class Game;

// Paints a level with the images that it carries, as Tiled does. The level must outlive it.
class LevelArt {
 public:
  // For each call of `paint`, as a multiple of the area. What would pass it is not drawn.
  static constexpr std::int64_t max_overdraw = 64;

  // An image that equals one of `editor_only` counts as absent, and so does one that is damaged or too large.
  // A tile object that `game` turns into an entity is left to the game. Without a game, that is any object
  // with a class other than solid and one_way.
  explicit LevelArt(const Level& level, std::span<const EmbeddedFile> editor_only = {},
                    const Game* game = nullptr);

  std::size_t layer_count() const { return level_->layers.size(); }
  bool has_picture(Cell cell) const { return picture_of(cell).image != nullptr; }
  std::vector<const LevelObject*> shown_objects() const;
  // The visible tile layers from `first` to before `end`, each over the tile objects that lie just under it.
  // The picture's top left corner lies at `corner`.
  void paint_layers(Sprite& picture, Point corner, std::size_t first, std::size_t end) const;
  // The tile objects that lie over all tile layers.
  void paint_objects(Sprite& picture, Point corner) const;

 private:
  struct ShownObject {
    const LevelObject* object = nullptr;
    Rect extent;
    std::uint32_t tint_rgba = no_tint;
    std::size_t layers_below = 0;
  };
  // How far any tile's picture reaches beyond its cell, in pixels.
  struct Overhang {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
  };

  void load_images(std::span<const EmbeddedFile> editor_only);
  void allow_for(TilePicture tile);
  void list_objects(const Game* game);
  TilePicture picture_of(Cell cell) const;
  // Both return the work that they did, in pixels.
  std::int64_t paint_layer(Sprite& picture, Point corner, const TileLayer& layer, std::int64_t budget) const;
  std::int64_t paint_objects_on(Sprite& picture, Point corner, std::size_t layers_below,
                                std::int64_t budget) const;

  const Level* level_;
  std::map<const std::string*, Sprite> images_;  // by the level's own text of each
  std::vector<ShownObject> objects_;             // in the order of drawing
  Overhang overhang_;
};

}  // namespace mastaba
