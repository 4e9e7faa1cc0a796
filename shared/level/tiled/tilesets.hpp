#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "level/load.hpp"
#include "level/tiled/files.hpp"
#include "level/tiled/shape.hpp"
#include "level/tiled/traits_draft.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

// What an object takes from the tile that it shows.
struct TileFacts {
  Point size_px;
  Point anchor{0, 1};  // where the object's position lies in it, from 0 to 1 each way
  const TraitsDraft* traits = nullptr;
};

// The tilesets of one map.
class Tilesets {
 public:
  Tilesets(const Element& map, Files& files, ContentTallies& tallies);

  // The map's number for a cell of a template, which numbers tiles by its own <tileset>. The map gains that
  // tileset if it lacks it.
  Cell adopt(const Element& reference, Cell cell);

  TileFacts facts(Cell cell) const;
  std::set<std::uint32_t> animated_gids() const;
  std::vector<std::string> names_with_embedded_images() const;
  // Puts the images into the tilesets in place of their paths. One that cannot be carried keeps its path, and
  // is reported: a map plays without it.
  std::vector<Tileset> finish(const MapWarning& warn);

 private:
  struct TileEntry {
    TraitsDraft traits;
    std::string image;
    Point size_px;
    Box image_area;
    std::vector<LevelObject> shapes;
  };
  struct Entry {
    Tileset tileset;              // without its tiles
    std::filesystem::path place;  // empty if it has no file of its own
    std::uint32_t id_count = 1;
    Point anchor;
    std::optional<std::uint32_t> clear_rgb;
    std::map<std::uint32_t, TileEntry> tiles;
    std::vector<std::uint32_t> animated_ids;
    bool embeds_images = false;
  };

  void add(const Element& reference, std::uint32_t first_gid);
  Entry read(const Element& tileset);
  void read_tile(const Element& tile, Entry& entry);
  std::vector<LevelObject> collision_shapes_of(const Element& tile);
  std::string image_of(const Element& owner);
  void carry_image(std::string& path, std::optional<std::uint32_t> clear_rgb, const MapWarning& warn);
  const Entry* entry_of(Cell cell) const;

  Files& files_;
  ContentTallies& tallies_;
  LevelTally tile_count_{level_limits::tiles};
  LevelTally shape_count_{level_limits::collision_shapes};
  LevelTally image_bytes_{level_limits::image_bytes};
  LevelTally image_pixels_{level_limits::image_pixels};
  std::size_t images_left_out_ = 0;
  std::vector<Entry> entries_;  // by rising first_gid
};

}  // namespace mastaba::tiled
