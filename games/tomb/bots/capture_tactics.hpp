#pragma once

#include "tomb/bots/errand.hpp"
#include "tomb/bots/foe_tracker.hpp"

namespace tomb {

// Decides whether a bot in the capture mode attacks, defends or escorts.
class CaptureTactics {
 public:
  CaptureTactics(const navigation::Graph& graph, std::uint64_t seed) : graph_(&graph), random_{seed} {}

  std::optional<Errand> errand(const navigation::Whereabouts& self, std::span<const Foe> foes);

 private:
  Errand go_to(const WorldState& world, EntityId entity, Fixed near_enough_px = 0) const;
  Errand carry_home(const navigation::Whereabouts& self, EntityId own_relic);
  Errand defend(const navigation::Whereabouts& self, std::span<const Foe> foes, EntityId own_relic) const;
  Errand attack(const navigation::Whereabouts& self, Vec2 home, Vec2 prize);

  const navigation::Graph* graph_;
  Random random_;
  bool defends_ = false;
  PlayTick role_ends_;
  std::optional<PlayTick> waiting_since_;  // as a carrier, for its own relic
  bool has_set_out_ = false;
  std::optional<Vec2> waypoint_;
};

}  // namespace tomb
