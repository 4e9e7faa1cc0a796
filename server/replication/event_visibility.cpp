#include "server/replication/event_visibility.hpp"

#include "mastaba/sim/step.hpp"
#include "sim/visibility.hpp"

namespace mastaba {

EventWitnesses EventVisibility::witnesses(const Stage& stage, const WorldState& world,
                                          const WorldEvent& event) const {
  if (world.game().definition().visibility.rule == nullptr) return std::nullopt;
  const WorldState& holder = !world.alive(event.subject) && before_.alive(event.subject) ? before_ : world;
  // The rule cannot be asked about what came and went within the tick, so its owner stands in for it.
  const EntityId target = holder.alive(event.subject) ? event.subject : event.owner;
  if (!holder.alive(target) || target == world_entity || target == match_entity) return std::nullopt;
  std::vector<EntityId> players;
  holder.each<Player>([&](EntityId player, const Player& /*any*/) {
    if (!is_hidden(stage, holder, player, target, event.position)) players.push_back(player);
  });
  return players;
}

void EventVisibility::remember(const WorldState& world) {
  if (world.game().definition().visibility.rule != nullptr) before_ = world;
}

}  // namespace mastaba
