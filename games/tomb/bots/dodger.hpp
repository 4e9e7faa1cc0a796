#pragma once

#include "tomb/bots/foe_tracker.hpp"
#include "tomb/bots/navigation/route_follower.hpp"
#include "tomb/bots/skill.hpp"

namespace tomb {

// Gets a hero who is on a floor out of the way of darts, stings and swings.
class Dodger {
 public:
  Dodger(const Reflexes& reflexes, std::uint64_t seed) : reflexes_(reflexes), seed_(seed) {}

  // Nothing when no hit is coming, or no move avoids it.
  std::optional<navigation::Pilot> evade(navigation::Sandbox& sandbox, const navigation::Whereabouts& self,
                                         std::span<const Foe> foes);

 private:
  bool notices(const Foe& foe, PlayTick now) const;

  Reflexes reflexes_;
  std::uint64_t seed_;
  std::vector<Foe> threats_;
  std::vector<Vec2> trail_;
};

}  // namespace tomb
