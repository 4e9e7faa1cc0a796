#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "mastaba/client/sprites.hpp"
#include "mastaba/sim/stage.hpp"

namespace mastaba {

// Paints the images that a map carries, as Tiled shows them. It is for a game that mixes them with scenery of
// its own; TilePainter is simpler. Tile objects that become entities are left for the game to draw.
class LevelArt {
 public:
  // The stage must outlive it. An image is ignored if it is damaged, too large, or equal to one of
  // `editor_only`, such as a tileset that only shows designers where the walls are.
  explicit LevelArt(const Stage& stage, std::span<const EmbeddedFile> editor_only = {});
  ~LevelArt();

  // A hash of the whole level, as a start for picture_id. It is slow, so keep the result.
  std::uint64_t level_id() const;
  bool has_picture(Cell cell) const;
  // The tile objects that it paints.
  std::vector<const LevelObject*> shown_objects() const;

  // These two paint over `picture`, whose top left pixel lies at `corner` in the level. So that no map can
  // stall a client, each stops when it has painted 64 times the picture's area.

  // Paints the visible tile layers from `first` to before `end`, each over the tile objects just under it.
  void paint_layers(Sprite& picture, Point corner, std::size_t first = 0, std::size_t end = SIZE_MAX) const;
  // Paints the tile objects that lie over all tile layers.
  void paint_objects(Sprite& picture, Point corner) const;

 private:
  struct Impl;
  std::unique_ptr<const Impl> impl_;
};

}  // namespace mastaba
