#include "tomb/rules/match/career.hpp"

#include <algorithm>

#include "tomb/rules/match/raid.hpp"

namespace tomb::match {
namespace {

void count_up(std::int32_t& count) { count = saturate<std::int32_t>(std::int64_t{count} + 1); }

bool has_won(ServerActor hero) {
  const ServerContext world = hero.world();
  const auto& match = of(world).get<Match>();
  if (world.progress().outcome != Outcome::Won) return false;
  if (match.winning_team != teams::none) return teams::of(hero) == match.winning_team;
  if (world.setup().mode == raid_mode) return hero.has<Raider>() || hero.get<Player>().connected;
  return hero.get<Player>().name == match.winner_name;
}

void note_escape(ServerActor match, ServerActor hero) {
  const RunStatus run = match.get<Raid>().run;
  const Fixed seconds = seconds_of(match.now() - match.get<Match>().began);
  const bool ran_all_of_it = !hero.get<Raider>().came_late && hero.get<Player>().connected;
  auto& feats = hero.get<Feats>();
  if (run == RunStatus::Counts) feats.team_seconds = seconds;
  if (ran_all_of_it && (run == RunStatus::Counts || run == RunStatus::TeamChanged))
    feats.escape_seconds = seconds;
}

void post_results(ServerContext world) {
  const auto all = world.all(hero_ref);
  std::vector<EntityId> heroes(all.begin(), all.end());
  std::ranges::stable_sort(heroes, std::greater(),
                           [&](EntityId id) { return world[id].get<Score>().points; });
  heroes.resize(std::min<std::size_t>(heroes.size(), ResultRow::max_rows));
  int rank = 0;
  for (const EntityId id : heroes) {
    const auto row = world.spawn(result_row, {});
    if (!row) return;
    const ServerActor hero = world[id];
    const auto& feats = hero.get<Feats>();
    ++rank;
    row->get<ResultRow>() = {.rank = rank,
                             .hero = id,
                             .name = hero.get<Player>().name,
                             .team = static_cast<std::int8_t>(teams::of(hero)),
                             .points = hero.get<Score>().points,
                             .kills = feats.kills,
                             .deaths = feats.deaths,
                             .captures = feats.captures,
                             .visitor = hero.has<Visitor>() ? hero.get<Visitor>() : Visitor{}};
  }
}

}  // namespace

const Archetype result_row{.name = "result_row", .components = {ResultRow{}}, .reach = Reach::Everyone};

std::vector<results::Board> leaderboards() {
  return {{.name = "wins", .title = "Wins", .figure = "won"},
          {.name = "kills", .title = "Kills", .figure = "kills"},
          {.name = "best_time",
           .title = "Best time",
           .figure = "escape_seconds",
           .rank = results::Rank::ByLowest,
           .per_map = true,
           .is_time = true},
          {.name = "best_team",
           .title = "Best team",
           .figure = "team_seconds",
           .rank = results::Rank::ByLowest,
           .per_map = true,
           .is_time = true,
           .per_team = true}};
}

void count_kill(ServerContext world, EntityId killer) {
  if (!world[killer].has<Feats>() || !world[killer].has<Career>()) return;
  count_up(world[killer].get<Feats>().kills);
  count_up(world[killer].get<Career>().kills);
}

void count_death(ServerActor hero) {
  if (hero.has<Feats>()) count_up(hero.get<Feats>().deaths);
}

void count_capture(ServerActor hero) { count_up(hero.get<Feats>().captures); }

void count_match(ServerActor match) {
  const ServerContext world = match.world();
  for (const EntityId id : world.all(hero_ref)) {
    if (world[id].has<Raider>() && !world[id].get<Player>().connected)
      void_run(match, RunStatus::TeamChanged);
  }
  for (const EntityId id : world.all(hero_ref)) {
    const ServerActor hero = world[id];
    count_up(hero.get<Career>().matches);
    if (!has_won(hero)) continue;
    hero.get<Feats>().won = true;
    if (hero.has<Raider>()) note_escape(match, hero);
    count_up(hero.get<Career>().wins);
    count_up(visitor_of(hero).wins);
  }
  post_results(world);
}

}  // namespace tomb::match
