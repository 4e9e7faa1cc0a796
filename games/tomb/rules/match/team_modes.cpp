// The two modes in which the Sun plays the Moon.

#include <vector>

#include "tomb/rules/match/match.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::match {
namespace {

// A spawn belongs to the team whose altar is nearest. On a map without altars, the Sun has the left half.
int team_of_spawn(ServerActor spawn) {
  const ServerContext world = spawn.world();
  std::optional<std::pair<std::uint64_t, int>> nearest;
  for (const EntityId id : world.all(props::altar_ref)) {
    const std::pair candidate{raw_length_squared(world[id].position() - spawn.position()),
                              props::team_of_altar(world[id].archetype())};
    if (!nearest || candidate < *nearest) nearest = candidate;
  }
  if (nearest) return nearest->second;
  return spawn.position().x < world.terrain().bounds().centre().x ? sun_team : moon_team;
}

Vec2 spawn_of_team(ServerActor hero) {
  const auto all = hero.world().all(props::spawn_ref);
  std::vector<EntityId> own;
  for (const EntityId spawn : all) {
    if (team_of_spawn(hero.world()[spawn]) == teams::of(hero)) own.push_back(spawn);
  }
  return spawn_among(hero, own.empty() ? all : own);
}

void count_for_team(ServerActor self, const HeroDied& death) {
  reward_kill(self, death);
  const ServerActor killer = self.world()[death.killer];
  if (killer.has<Player>() && teams::of(killer) != teams::none)
    teams::add_score(self.world(), teams::of(killer), 1);
}

std::optional<Outcome> judge_teams(ServerActor self) {
  const int sun = teams::score(self.world(), sun_team);
  const int moon = teams::score(self.world(), moon_team);
  const int limit = rules(self.world()).score_limit(self.world().whole_tuning());
  auto& match = self.get<Match>();
  if (std::max(sun, moon) < limit && self.now() < match.phase_ends) return std::nullopt;
  if (sun == moon) return Outcome::None;
  match.winning_team = sun > moon ? sun_team : moon_team;
  return Outcome::Won;
}

int least_players(Context world) { return world.tuning<ArenaTuning>().min_players; }

}  // namespace

const ModeRules teams_rules{
    .heroes_fight = true,
    .enemies_return = true,
    .min_players = least_players,
    .score_limit = [](const Tuning& tuning) { return tuning.section<TeamsTuning>().score_limit; },
    .time_limit_ticks = [](const Tuning& tuning) { return tuning.section<TeamsTuning>().time_limit_ticks; },
    .place_to_spawn = spawn_of_team,
    .count_hero_death = count_for_team,
    .count_enemy_death = [](ServerActor /*self*/, EntityId /*killer*/) {},
    .judge = judge_teams,
};

const ModeRules capture_rules{
    .heroes_fight = true,
    .enemies_return = true,
    .min_players = least_players,
    .score_limit = [](const Tuning& tuning) { return tuning.section<CaptureTuning>().score_limit; },
    .time_limit_ticks = [](const Tuning& tuning) { return tuning.section<CaptureTuning>().time_limit_ticks; },
    .place_to_spawn = spawn_of_team,
    .count_hero_death = reward_kill,
    .count_enemy_death = [](ServerActor /*self*/, EntityId /*killer*/) {},
    .judge = judge_teams,
};

}  // namespace tomb::match
