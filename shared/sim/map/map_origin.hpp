#pragma once

#include <cstdint>

#include "mastaba/sim/fields.hpp"

namespace mastaba {

// Which of the map's objects an entity was made from. That follows from the entity's id, until a match moves
// to a build or a version of its map that would number the objects' entities otherwise. From then on those
// entities carry this component, and the world's own entity carries it as a sign that they do.
struct MapOrigin {
  std::uint16_t ordinal = 0;  // among the objects of the entity's archetype

  static constexpr auto describe() {
    return component("map_origin", Sees::Server, field("ordinal", &MapOrigin::ordinal)).unhashed();
  }
};

}  // namespace mastaba
