#pragma once

#include <map>
#include <string>
#include <vector>

#include "mastaba/sim/stage.hpp"

// Helps a game to report a map's problems as the engine does, in BotSupport::find_unreachable.

namespace mastaba {

// Names the tile in which something with its feet at `position` stands, as Tiled counts: "tile (12, 7)".
std::string tile_text(const Stage& stage, Vec2 position);

// Gathers problems into one message for each kind, so that the list is short however large the map is.
class MapProblemList {
 public:
  // The first problem of a `kind` is reported in full. The others are counted, and up to ten are named by
  // their `example`, which is a place or a name.
  void add(const std::string& kind, std::string example, MapProblem problem);
  // Returns the messages, with the fatal ones first.
  std::vector<MapProblem> finish() const;

 private:
  struct Group {
    MapProblem first;
    std::vector<std::pair<std::string, std::size_t>> examples;  // each with its count
    std::size_t others = 0;

    std::string summary_of_others() const;
  };

  std::vector<Group> groups_;
  std::map<std::string, std::size_t> group_of_kind_;
};

}  // namespace mastaba
