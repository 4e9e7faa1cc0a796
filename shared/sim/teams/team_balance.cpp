#include "sim/teams/team_balance.hpp"

#include <algorithm>
#include <tuple>

namespace mastaba {
namespace {

struct TeamFill {
  int team = 0;
  int players = 0;
  int size = 1;
  int score = 0;

  // Among teams that are equally full, the one that is losing counts as emptier.
  friend bool operator<(const TeamFill& a, const TeamFill& b) {
    return std::tuple(a.players * b.size, a.score, a.team) < std::tuple(b.players * a.size, b.score, b.team);
  }
};

List<TeamFill, max_teams> team_fills(const WorldState& world) {
  List<TeamFill, max_teams> fills;
  for (const TeamDefinition& team : teams::all(world))
    fills.push({.team = fills.count, .size = team.size, .score = teams::score(world, fills.count)});
  world.each<Player>([&](EntityId player, const Player& /*any*/) {
    const int team = teams::of(world, player);
    if (team != teams::none) ++fills.items[team].players;
  });
  return fills;
}

bool is_more_even_after_move(const TeamFill& from, const TeamFill& to) {
  const bool gives_an_opponent = to.players == 0 && from.players >= 2;
  return gives_an_opponent || (to.players + 1) * from.size <= (from.players - 1) * to.size;
}

EntityId first_to_move(const WorldState& world, int team) {
  std::pair<bool, EntityId> best;
  world.each<Player>([&](EntityId entity, const Player& player) {
    if (teams::of(world, entity) == team) best = std::max(best, {player.server_bot, entity});
  });
  return best.second;
}

}  // namespace

void assign_team(WorldState& world, EntityId player, int wanted) {
  if (teams::all(world).empty() || teams::of(world, player) != teams::none) return;
  const auto fills = team_fills(world);
  const bool has_place =
      wanted >= 0 && wanted < fills.count && fills.items[wanted].players < fills.items[wanted].size;
  const int team = has_place ? wanted : std::min_element(fills.begin(), fills.end())->team;
  world.add(player, teams::Member{static_cast<std::uint8_t>(team)});
}

void apply_set_team(ServerActor player, const SetTeam& order) {
  Run& run = player.run();
  const int former_team = teams::of(run.world, player.id());
  if (!player.has<Player>() || former_team == teams::none || order.team >= teams::all(run.world).size())
    return;
  if (teams::move(player, order.team)) return;
  const ServerActor other{run, first_to_move(run.world, order.team)};
  player.add(teams::Member{order.team});
  other.add(teams::Member{static_cast<std::uint8_t>(former_team)});
  player.raise(teams::Changed{former_team});
  other.raise(teams::Changed{order.team});
}

void balance_teams(Run& run) {
  const WorldState& world = run.world;
  const Mode& mode = run.game.mode(world.get<Setup>(world_entity).mode);
  if (mode.teams.empty() || !mode.balances_teams) return;
  while (true) {
    const auto fills = team_fills(world);
    const auto [emptiest, fullest] = std::minmax_element(fills.begin(), fills.end());
    if (!is_more_even_after_move(*fullest, *emptiest)) break;
    const bool moved = teams::move({run, first_to_move(world, fullest->team)}, emptiest->team);
    if (!moved) break;
  }
  run.settle();
}

}  // namespace mastaba
