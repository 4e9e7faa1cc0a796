#pragma once

#include <vector>

#include "mastaba/client/level_art.hpp"
#include "tomb/client/scenery/brush.hpp"

namespace tomb::client::scenery {

// Decoration is laid out on a grid of this size, whatever the level's own tiles measure.
constexpr int cell_px = 16;

enum class Setting : std::uint8_t {
  Desert,  // the level has no roof
  Court,   // an arena
  Hall,    // a raid
};

// The part of a level that is left to Tomb's own art: all that the map's images do not cover.
class Site {
 public:
  Site(const Stage& stage, const LevelArt& art);

  Setting setting() const { return setting_; }
  // Whether Tomb adds walls, torches and furnishings. It does not if every tile has an image of its own.
  bool is_decorated() const { return decorated_; }
  // The map's layers from this one on lie in front of Tomb's stone.
  std::size_t first_front_layer() const { return first_front_layer_; }
  Point tile_px() const { return tile_px_; }

  TileFlags at(int x, int y) const {
    const int column = floor_divide(x, tile_px_.x);
    const int row = floor_divide(y, tile_px_.y);
    const Point nearest{std::clamp(column, 0, tiles_.x - 1), std::clamp(row, 0, tiles_.y - 1)};
    // The edge goes on for as far as the view can shake. Beyond that a small level is walled in.
    if ((nearest.x != column && walled_at_sides_) || (nearest.y != row && walled_at_ends_)) return solid_tile;
    return flags_[static_cast<std::size_t>(nearest.y) * tiles_.x + nearest.x];
  }
  bool is_solid(int x, int y) const { return (at(x, y) & solid_tile) != 0; }
  // Whether nothing is in the area, at the grid's fineness.
  bool is_clear(const Rect& area) const;
  // Whether this row of pixels is the top of a floor, with nothing on it.
  bool is_floor(int x, int y) const { return is_solid(x, y) && at(x, y - 1) == 0; }
  bool is_ceiling(int x, int y) const { return is_solid(x, y - 1) && at(x, y) == 0; }
  // The cells that lie between a point and the first solid one in a direction, or `most`.
  int cells_to_stone(Point from, Point direction, int most) const;
  // In pixels, to the nearest cell that is solid, or that is not. At most `most_cells` cells.
  double distance_px(Point from, bool to_solid, int most_cells) const;

 private:
  void leave_out_pictured(const Level& level, const LevelArt& art);

  Point tiles_;
  Point tile_px_;
  bool walled_at_sides_;
  bool walled_at_ends_;
  std::vector<TileFlags> flags_;
  Setting setting_ = Setting::Court;
  bool decorated_ = true;
  std::size_t first_front_layer_ = 0;
};

}  // namespace tomb::client::scenery
