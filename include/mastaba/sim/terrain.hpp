#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "mastaba/sim/geometry.hpp"

namespace mastaba {

struct Level;

// One bit for each class that a cell can have.
using TileFlags = std::uint8_t;

constexpr TileFlags solid_tile = 1;
constexpr TileFlags one_way_tile = 2;  // blocks only from above

// The bit of GameDefinition::tile_classes[position].
constexpr TileFlags game_tile(int position) { return static_cast<TileFlags>(4 << position); }

// The bit of the class with this name, or none.
TileFlags tile_class_named(std::string_view name, std::span<const std::string_view> game_classes);

// What each cell of a level is to the rules. A cell takes its classes from its tile, its layer, and any
// shape over its centre. All that lies outside the level is solid.
class Terrain {
 public:
  Terrain(const Level& level, std::span<const std::string_view> game_classes);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  int tile_px(Axis axis) const { return axis == Axis::X ? tile_width_px_ : tile_height_px_; }
  Box bounds() const { return {{}, {columns_ * tile_width_px_, rows_ * tile_height_px_}}; }

  TileFlags at(int column, int row) const {
    if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return solid_tile;
    return flags_[static_cast<std::size_t>(row) * columns_ + column];
  }
  TileFlags at(Vec2 point) const { return at(cell(Axis::X, point.x), cell(Axis::Y, point.y)); }
  // The classes of all the cells that the box overlaps.
  TileFlags under(const Box& box) const;

  // The column or row that holds a coordinate. All outside the level counts as the one just beyond its edge.
  int cell(Axis axis, Fixed coordinate) const {
    if (coordinate < 0) return -1;
    const auto found =
        static_cast<int>(coordinate.floor() * inverse_tile_px_[axis == Axis::X ? 0 : 1] >> inverse_bits);
    const int count = axis == Axis::X ? columns_ : rows_;
    return found < count ? found : count;
  }
  // The last column or row that a box ending at `edge` overlaps.
  int last_cell(Axis axis, Fixed edge) const { return cell(axis, edge - Fixed::from_raw(1)); }

 private:
  // Multiplying by an inverse is far faster than dividing, and with this many bits it is exact.
  static constexpr int inverse_bits = 40;
  static constexpr std::int64_t inverse_of(int px) {
    return px > 0 ? (std::int64_t{1} << inverse_bits) / px + 1 : 0;
  }

  void mark(int column, int row, TileFlags flags);

  int columns_;
  int rows_;
  int tile_width_px_;
  int tile_height_px_;
  std::array<std::int64_t, 2> inverse_tile_px_{inverse_of(tile_width_px_), inverse_of(tile_height_px_)};
  std::vector<TileFlags> flags_;
};

}  // namespace mastaba
