#include "mastaba/sim/leaderboard.hpp"

#include <algorithm>

#include "mastaba/tools/teams.hpp"

namespace mastaba {

void rank_players(const WorldState& world, std::vector<Standing>& standings) {
  const auto badge = world.game().definition().badge;
  std::size_t count = 0;
  world.each<Player, Score>([&](EntityId entity, const Player& player, const Score& score) {
    if (count == standings.size()) standings.emplace_back();
    Standing& standing = standings[count];
    ++count;
    standing.entity = entity;
    standing.name = player.name.view();
    standing.points = score.points;
    standing.server_bot = player.server_bot;
    standing.connected = player.connected;
    standing.team = teams::of(world, entity);
    standing.badge = badge != nullptr ? badge(world, entity) : 0;
  });
  standings.resize(count);
  std::ranges::sort(standings, [](const Standing& a, const Standing& b) {
    return a.points != b.points ? a.points > b.points : a.entity < b.entity;
  });
  for (std::size_t place = 0; place < count; ++place) standings[place].rank = static_cast<int>(place) + 1;
}

}  // namespace mastaba
