#pragma once

#include <memory>
#include <vector>

#include "mastaba/client/presenter.hpp"

namespace mastaba {

struct TileColour {
  TileFlags classes = 0;  // a cell needs one of them
  Colour colour;
};

// Draws any level: the ground, each cell in the colours of its classes, and over them the map's own images.
class TilePainter {
 public:
  TilePainter(Colour ground, std::vector<TileColour> colours);
  ~TilePainter();

  // Call it first in Presenter::draw_world.
  void draw(Canvas& canvas, const Scene& scene);

 private:
  struct Prepared;

  Sprite paint(const Terrain& terrain, const Rect& patch) const;

  Colour ground_;
  std::vector<TileColour> colours_;
  std::unique_ptr<Prepared> prepared_;
};

}  // namespace mastaba
