#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "level/load.hpp"
#include "level/tiled/document.hpp"
#include "level/tiled/tilesets.hpp"

namespace mastaba::tiled {

// Notices what a map uses of Tiled that a level cannot hold, so that the designer can be told.
class IgnoredFeatures {
 public:
  void look_at_map(const Element& map);
  // Takes any kind of layer or group. Features that only change the looks of a hidden one are not reported.
  void look_at_layer(const Element& layer, bool visible);
  void look_at_tilesets(const Tilesets& tilesets, const Level& level);

  // One line for each feature.
  void report(const MapWarning& warn) const;

 private:
  struct Use {
    std::string_view consequence;
    std::string first_place;
    std::size_t count = 1;
  };

  void note(std::string_view consequence, std::string place);
  void look_at_object(const Element& object);

  std::vector<Use> uses_;
};

}  // namespace mastaba::tiled
