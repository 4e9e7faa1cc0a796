#include "server/replication/event_visibility.hpp"

#include "mastaba/sim/step.hpp"
#include "sim/visibility.hpp"

namespace mastaba {

EventWitnesses EventVisibility::witnesses(const Stage& stage, const WorldState& world,
                                          const WorldEvent& event) const {
  if (!hides_) return {};
  const WorldState& holder = !world.alive(event.subject) && before_.alive(event.subject) ? before_ : world;
  // The rule cannot be asked about what came and went within the tick, so its owner stands in for it.
  const EntityId target = holder.alive(event.subject) ? event.subject : event.owner;
  const EntityId secret = team_secret_of(holder, target);
  const bool asks_rule = world.game().definition().visibility.rule != nullptr && target != world_entity &&
                         target != match_entity;
  if (!asks_rule && !secret) return {};
  const auto is_hidden_from = [&](EntityId player) {
    return holder.alive(target) ? is_hidden(stage, holder, player, target, event.position)
                                : is_place_hidden(stage, holder, player, event.position);
  };
  EventWitnesses found{.is_everyone = false, .has_spectators = !secret};
  holder.each<Player>([&](EntityId player, const Player& /*any*/) {
    if ((secret && !is_insider(holder, player, secret)) || (asks_rule && is_hidden_from(player))) return;
    found.players.push_back(player);
  });
  return found;
}

void EventVisibility::remember(const WorldState& world) {
  if (hides_) before_ = world;
}

}  // namespace mastaba
