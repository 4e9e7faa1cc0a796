#include "mastaba/tools/teams.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace mastaba::teams {
namespace {

bool exists(const WorldState& world, int team) { return team >= 0 && team < std::ssize(all(world)); }

}  // namespace

std::span<const TeamDefinition> all(const WorldState& world) {
  const auto* setup = world.find<Setup>(world_entity);
  if (setup == nullptr) return {};
  return world.game().mode(setup->mode).teams;
}

int of(const WorldState& world, EntityId entity) {
  if (!world.game().has_teams()) return none;
  const auto* member = world.find<Member>(entity);
  const auto* owner = world.find<Owner>(entity);
  if (member == nullptr && owner != nullptr) member = world.find<Member>(owner->player);
  // A map or a save may name a team that the mode lacks.
  return member != nullptr && exists(world, member->team) ? member->team : none;
}

int of(Actor entity) { return of(detail::world_of(entity), entity.id()); }

bool allied(const WorldState& world, EntityId a, EntityId b) {
  const int team = of(world, a);
  return team != none && team == of(world, b);
}

bool allied(Actor a, Actor b) { return allied(detail::world_of(a), a.id(), b.id()); }

int player_count(const WorldState& world, int team) {
  int count = 0;
  world.each<Player>([&](EntityId player, const Player& /*any*/) {
    if (of(world, player) == team) ++count;
  });
  return count;
}

int score(const WorldState& world, int team) {
  const auto* scores = exists(world, team) ? world.find<Scores>(world_entity) : nullptr;
  return scores != nullptr ? scores->points[team] : 0;
}

int score(Context world, int team) { return score(detail::world_of(world[world_entity]), team); }

void add_score(ServerContext world, int team, int points) {
  WorldState& state = world[world_entity].run().world;
  if (!exists(state, team)) throw std::logic_error(fmt::format("the mode has no team {}", team));
  // A save from before the mode had teams lacks their scores.
  if (!state.has<Scores>(world_entity)) state.add<Scores>(world_entity);
  std::int32_t& total = state.get<Scores>(world_entity).points[team];
  total = saturate<std::int32_t>(std::int64_t{total} + points);
}

bool move(ServerActor player, int team) {
  const WorldState& world = player.run().world;
  const int former_team = of(world, player.id());
  if (!exists(world, team)) return false;
  if (team == former_team) return true;
  if (player_count(world, team) >= all(world)[team].size) return false;
  player.add(Member{static_cast<std::uint8_t>(team)});
  player.raise(Changed{former_team});
  return true;
}

}  // namespace mastaba::teams
