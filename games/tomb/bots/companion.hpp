#pragma once

#include <map>

#include "tomb/bots/errand.hpp"

namespace tomb {

// What a bot does for its team in a raid: it frees the entombed, holds switches for people, and follows them.
class Companion {
 public:
  explicit Companion(const navigation::Landmarks& landmarks) : landmarks_(&landmarks) {}

  // Nothing while the bot is free to play the raid by itself.
  std::optional<Errand> errand(const navigation::Whereabouts& self);

 private:
  std::optional<Errand> hold_switch(const navigation::Whereabouts& self, EntityId person);
  bool is_needed_at(const WorldState& world, EntityId gate, EntityId person);

  const navigation::Landmarks* landmarks_;
  std::map<EntityId, int> approached_from_;  // by gate: the side from which a person first came to it
  EntityId held_gate_;
};

}  // namespace tomb
