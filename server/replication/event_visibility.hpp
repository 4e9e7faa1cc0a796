#pragma once

#include <optional>
#include <vector>

#include "mastaba/sim/stage.hpp"

namespace mastaba {

// The players from whom an event is not hidden, by rising id. Without a list, it is hidden from nobody.
using EventWitnesses = std::optional<std::vector<EntityId>>;

// Applies a game's visibility rule to the events of a tick. It costs nothing in a game without one.
class EventVisibility {
 public:
  explicit EventVisibility(const WorldState& world) : before_(world.game()) { remember(world); }

  // An event is seen by those who would see its subject at the event's place.
  EventWitnesses witnesses(const Stage& stage, const WorldState& world, const WorldEvent& event) const;
  // Call after a tick's events. The next tick's may be about entities that are gone by its end.
  void remember(const WorldState& world);

 private:
  WorldState before_;
};

}  // namespace mastaba
