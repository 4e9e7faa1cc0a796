#include "tomb/rules/match/career.hpp"

#include "tomb/rules/match/match.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::match {
namespace {

void count_up(std::int32_t& count) { count = saturate<std::int32_t>(std::int64_t{count} + 1); }

// A raid has no time limit, but its clock is set like an arena's when the countdown ends.
Fixed seconds_played(ServerActor match) {
  const std::int64_t ticks =
      match.now() - match.get<Match>().phase_ends + match.tuning<ArenaTuning>().time_limit_ticks;
  return Fixed::from_raw(ticks * Fixed::raw_one / ticks_per_second);
}

}  // namespace

std::vector<results::Board> leaderboards() {
  return {{.name = "wins", .title = "Wins", .figure = "won"},
          {.name = "kills", .title = "Kills", .figure = "kills"},
          {.name = "best_time",
           .title = "Best time",
           .figure = "escape_seconds",
           .rank = results::Rank::ByLowest,
           .per_map = true,
           .is_time = true}};
}

void count_kill(ServerContext world, EntityId killer) {
  if (!world[killer].has<Feats>() || !world[killer].has<Career>()) return;
  count_up(world[killer].get<Feats>().kills);
  count_up(world[killer].get<Career>().kills);
}

void count_match(ServerActor match) {
  const ServerContext world = match.world();
  const bool is_raid = world.setup().mode == raid_mode;
  for (const EntityId id : world.all(hero_ref)) {
    auto& feats = world[id].get<Feats>();
    auto& career = world[id].get<Career>();
    const bool is_winner = is_raid || world[id].get<Player>().name == match.get<Match>().winner_name;
    feats.won = world.progress().outcome == Outcome::Won && is_winner;
    if (feats.won && is_raid) feats.escape_seconds = seconds_played(match);
    count_up(career.matches);
    if (feats.won) count_up(career.wins);
  }
}

}  // namespace tomb::match
