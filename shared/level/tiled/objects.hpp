#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "level/tiled/files.hpp"
#include "level/tiled/tilesets.hpp"
#include "level/tiled/traits_draft.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

// Reads the objects of one map, with their templates.
class ObjectReader {
 public:
  ObjectReader(Files& files, Tilesets& tilesets, ContentTallies& tallies)
      : files_(files), tilesets_(tilesets), tallies_(tallies) {}

  // `offset_px` takes a position in the object's layer to one in the level.
  LevelObject read(const Element& object, Point offset_px);

 private:
  // What an object or a template says. An instance takes from its template what it leaves out.
  struct Fields {
    std::string name;
    TraitsDraft traits;
    std::optional<double> width_px;
    std::optional<double> height_px;
    std::optional<double> rotation_degrees;
    Cell cell;
    std::vector<Point> outline;  // of a point, polygon or polyline
  };

  Fields fields_of(const Element& object);
  std::vector<Point> outline_of(const Element& object);
  const Fields& template_of(const Element& object);
  void apply_template(const Element& object, Fields& fields);

  Files& files_;
  Tilesets& tilesets_;
  ContentTallies& tallies_;
  LevelTally points_{level_limits::points};
  std::map<std::filesystem::path, Fields> templates_;
};

// Refuses a position that Fixed cannot hold.
Vec2 level_position(Point position_px, const Element& owner);

}  // namespace mastaba::tiled
