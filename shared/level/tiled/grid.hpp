#pragma once

#include <vector>

#include "level/limits.hpp"
#include "level/tiled/document.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

// A rectangle of cells, where the editor shows it: a chunk, or the whole of a finite layer.
struct Patch {
  Element source;
  int column = 0;
  int row = 0;
  int width = 0;
  int height = 0;
  std::vector<Cell> cells;
};

// Gathers the cells of all tile layers, and lays them on one grid.
class Grid {
 public:
  explicit Grid(const Element& map) : map_(map), infinite_(map.flag("infinite", false)) {}

  void read_layer(const Element& layer);

  // Sets the level's sizes and origin, and the cells of its layers: one for each that was read, in order.
  void fill(Level& level);

 private:
  Patch read_patch(const Element& sized, const Element& data, const Element& holder);
  void fit_to_cells(Level& level) const;

  Element map_;
  bool infinite_;
  std::vector<std::vector<Patch>> layers_;
  LevelTally cells_{level_limits::cells};
};

}  // namespace mastaba::tiled
