#pragma once

#include <optional>
#include <vector>

#include "mastaba/sim/spatial_grid.hpp"
#include "mastaba/sim/stage.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::navigation {

using LandmarkId = std::uint16_t;
// A bit for each channel of switches and gates.
using Channels = std::uint32_t;

// A prop, where the map puts it.
struct Landmark {
  EntityId entity;  // the same in every world of this level
  const Archetype* archetype = nullptr;
  Box extent;  // of a platform: all that it passes through
};

// The props of a level that matter to navigation, by kind and by place.
class Landmarks {
 public:
  explicit Landmarks(const Stage& stage);

  const Landmark& operator[](LandmarkId id) const { return all_[id]; }
  std::vector<LandmarkId> of_kind(const Archetype& archetype) const;
  std::optional<LandmarkId> of_entity(EntityId entity) const;
  // Of a gate or a switch. None for anything else.
  Channels channel_of(LandmarkId id) const;
  std::vector<LandmarkId> switches_of(Channels channels) const;
  // Replaces `found` with those that overlap the region, by rising id.
  void near(const Box& region, std::vector<LandmarkId>& found) const;

  // A raid on this level, just begun, with one hero in it.
  const WorldState& first_world() const { return world_; }
  EntityId first_hero() const { return hero_; }
  template <class Component>
  const Component* find(LandmarkId id) const {
    return world_.find<Component>(all_[id].entity);
  }

 private:
  WorldState world_;
  EntityId hero_;
  std::vector<Landmark> all_;  // by rising entity
  SpatialGrid grid_;
};

}  // namespace tomb::navigation
