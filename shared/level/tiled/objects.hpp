#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "level/tiled/files.hpp"
#include "level/tiled/shape.hpp"
#include "level/tiled/tilesets.hpp"
#include "level/tiled/traits_draft.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

// Reads the objects of one map, with their templates.
class ObjectReader {
 public:
  ObjectReader(Files& files, Tilesets& tilesets, ContentTallies& tallies, Point cell_px)
      : files_(files), tilesets_(tilesets), tallies_(tallies), cell_px_(cell_px) {}

  // `offset_px` takes a position in the object's layer to one in the level.
  LevelObject read(const Element& object, Point offset_px);

 private:
  // What an object or a template says. An instance takes from its template what it leaves out.
  struct Fields {
    std::string name;
    TraitsDraft traits;
    Shape shape;
    Cell cell;
    bool visible = true;
  };

  Fields fields_of(const Element& object);
  const Fields& template_of(const Element& object);
  void apply_template(const Element& object, Fields& fields);
  void outline_if_thin(LevelObject& object, const Element& source);

  Files& files_;
  Tilesets& tilesets_;
  ContentTallies& tallies_;
  Point cell_px_;
  std::map<std::filesystem::path, Fields> templates_;
};

}  // namespace mastaba::tiled
