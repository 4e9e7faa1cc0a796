#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "mastaba/sim/geometry.hpp"

namespace mastaba {

// Whether two names that a designer typed mean the same. Letter case, spaces, '-' and '_' do not count.
bool same_name(std::string_view a, std::string_view b);

// What same_name compares, for use as a key.
std::string name_key(std::string_view name);

// Members of a nested class or list are flattened to `outer.inner` and `list.0`.
struct Property {
  std::string name;
  std::variant<bool, std::int64_t, Fixed, std::string> value;

  friend bool operator==(const Property&, const Property&) = default;
};

// The class and custom properties that a designer gave to a map, layer, tile or object.
struct Traits {
  std::string class_name;
  std::vector<Property> properties;

  const Property* find(std::string_view name) const;

  friend bool operator==(const Traits&, const Traits&) = default;
};

// A tile's number across all tilesets, with flips in the top bits. Zero is an empty cell.
struct Cell {
  static constexpr std::uint32_t flip_x = 0x8000'0000;
  static constexpr std::uint32_t flip_y = 0x4000'0000;
  static constexpr std::uint32_t flip_diagonal = 0x2000'0000;  // applies first

  std::uint32_t bits = 0;

  constexpr std::uint32_t gid() const { return bits & 0x0FFF'FFFF; }

  friend bool operator==(const Cell&, const Cell&) = default;
};

struct LevelObject {
  std::uint32_t id = 0;
  std::string name;
  Traits traits;  // with what its template and its tile give it
  Box bounds;     // in level pixels; a point has no size
  Cell cell;      // for a tile object
  // The corners of a polygon, a polyline or an ellipse. A rectangle or a tile object has them, from its own
  // top left and clockwise, only if it is turned or is so thin that it misses the centres of the cells.
  std::vector<Vec2> outline;
  bool is_line = false;          // the outline is open, and has no inside
  bool visible = true;           // of a tile object; false also on a hidden layer
  std::uint32_t layer = 0;       // counts Level::object_layers from 1; zero if its layer is not kept
  std::uint32_t draw_order = 0;  // among the tile objects of its layer

  friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

// A tile that has a class, properties, collision shapes or an image of its own. Other tiles are not listed.
struct Tile {
  std::uint32_t id = 0;
  Traits traits;
  std::string image;                // in a collection of images
  Box image_area;                   // the part of that image that it shows; without a size for all of it
  std::vector<LevelObject> shapes;  // its collision shapes, in its own pixels

  friend bool operator==(const Tile&, const Tile&) = default;
};

struct Tileset {
  std::string name;
  std::uint32_t first_gid = 1;
  int tile_width_px = 0;
  int tile_height_px = 0;
  int columns = 0;  // zero in a collection of images
  int margin_px = 0;
  int spacing_px = 0;
  std::string image;        // relative to the map, or the image itself as a data URL
  std::vector<Tile> tiles;  // by rising id
  Traits traits;
  Vec2 offset_px;             // of its tiles' pictures
  bool fits_grid = false;     // on a tile layer, a picture is scaled to its cell
  bool keeps_aspect = false;  // a scaled picture keeps its proportions, and is centred

  friend bool operator==(const Tileset&, const Tileset&) = default;
};

// A layer's colours are multiplied by its tint, whose alpha includes the layer's opacity.
constexpr std::uint32_t no_tint = 0xFFFF'FFFF;

struct TileLayer {
  std::string name;
  Traits traits;
  bool visible = true;
  Vec2 offset_px;           // with the offsets of its groups
  std::vector<Cell> cells;  // the level's width times its height, row by row
  std::uint32_t tint_rgba = no_tint;

  friend bool operator==(const TileLayer&, const TileLayer&) = default;
};

// An object layer that has a class, properties or tile objects. Other object layers are not kept.
struct ObjectLayer {
  std::string name;
  Traits traits;
  std::uint32_t tint_rgba = no_tint;
  std::uint32_t layers_below = 0;  // how many tile layers are drawn before it

  friend bool operator==(const ObjectLayer&, const ObjectLayer&) = default;
};

// A map as any game sees it. The top left cell is (0, 0), also in an infinite map.
struct Level {
  std::string name;
  Traits traits;
  int width_tiles = 0;
  int height_tiles = 0;
  int tile_width_px = 0;
  int tile_height_px = 0;
  int origin_column = 0;  // where the editor shows the top left cell, for messages
  int origin_row = 0;
  std::vector<Tileset> tilesets;  // by rising first_gid
  std::vector<TileLayer> layers;
  std::vector<LevelObject> objects;
  std::vector<ObjectLayer> object_layers;
  bool draws_leftward = false;  // the order of a layer's cells, which shows where large tiles overlap
  bool draws_upward = false;

  const Tileset* tileset_of(Cell cell) const;
  const Tile* tile_of(Cell cell) const;
  const ObjectLayer* layer_of(const LevelObject& object) const;

  friend bool operator==(const Level&, const Level&) = default;
};

// Something wrong with a map, in words that its designer understands.
struct MapProblem {
  std::string text;
  bool fatal = false;  // the map cannot be played at all
};

}  // namespace mastaba
