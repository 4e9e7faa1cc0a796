#pragma once

#include <vector>

#include "mastaba/sim/stage.hpp"

namespace mastaba {

// Those from whom an event is not hidden.
struct EventWitnesses {
  bool is_everyone = true;
  bool has_spectators = true;
  std::vector<EntityId> players = {};  // by rising id
};

// Hides the events of what is hidden: by the game's visibility rule, or by Reach::Team. It costs nothing in a
// game that hides nothing.
class EventVisibility {
 public:
  explicit EventVisibility(const WorldState& world)
      : hides_(world.game().hides_anything()), before_(world.game()) {
    remember(world);
  }

  // An event is seen by those who would see its subject at the event's place.
  EventWitnesses witnesses(const Stage& stage, const WorldState& world, const WorldEvent& event) const;
  // Call after a tick's events. The next tick's may be about entities that are gone by its end.
  void remember(const WorldState& world);

 private:
  bool hides_;
  WorldState before_;
};

}  // namespace mastaba
