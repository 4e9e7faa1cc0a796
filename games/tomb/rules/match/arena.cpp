#include <algorithm>

#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::match {
namespace {

Vec2 quiet_spawn(ServerActor hero, std::span<const EntityId> spawns) {
  constexpr int candidates = 4;
  constexpr Fixed far_enough_px = 200;
  const ServerContext world = hero.world();
  const auto is_rival = [&](Actor other) { return other.id() != hero.id() && !teams::allied(hero, other); };
  Vec2 best;
  Fixed best_px = -1;
  for (int i = 0; i < candidates; ++i) {
    const Vec2 spawn =
        world[spawns[world.random().between(0, static_cast<int>(spawns.size()) - 1)]].position();
    const auto rival = world.nearest(hero_ref, spawn, far_enough_px, is_rival);
    const Fixed px = rival ? length(rival->position() - spawn) : far_enough_px;
    if (px <= best_px) continue;
    best = spawn;
    best_px = px;
  }
  return best;
}

std::optional<Outcome> judge_arena(ServerActor self) {
  std::optional<int> best;
  EntityId leader;  // none while the lead is shared
  for (const EntityId id : self.world().all(hero_ref)) {
    const int points = self.world()[id].get<Score>().points;
    if (points < best) continue;
    leader = points == best ? EntityId{} : id;
    best = points;
  }
  auto& match = self.get<Match>();
  if (best < self.tuning<ArenaTuning>().score_limit && self.now() < match.phase_ends) return std::nullopt;
  if (!leader) return Outcome::None;
  match.winner_name = self.world()[leader].get<Player>().name;
  return Outcome::Won;
}

}  // namespace

Vec2 spawn_among(ServerActor hero, std::span<const EntityId> spawns) {
  const ServerContext world = hero.world();
  if (spawns.empty()) return random_spawn(world);
  // All heroes respawn in the countdown's first tick, when quiet_spawn would see the others where they were.
  if (!of(world).in(countdown) || of(world).ticks_in_state() > 0) return quiet_spawn(hero, spawns);
  const int team = teams::of(hero);
  const std::int64_t turn = std::ranges::count_if(world.all(hero_ref), [&](EntityId other) {
    return other < hero.id() && teams::of(world[other]) == team;
  });
  return world[spawns[static_cast<std::size_t>(turn + world.now().count) % spawns.size()]].position();
}

void reward_kill(ServerActor self, const HeroDied& death) {
  award(self.world(), death.killer, self.tuning<ArenaTuning>().kill_points);
  count_kill(self.world(), death.killer);
}

const ModeRules arena_rules{
    .heroes_fight = true,
    .enemies_return = true,
    .min_players = [](Context world) { return world.tuning<ArenaTuning>().min_players; },
    .score_limit = [](const Tuning& tuning) { return tuning.section<ArenaTuning>().score_limit; },
    .time_limit_ticks = [](const Tuning& tuning) { return tuning.section<ArenaTuning>().time_limit_ticks; },
    .place_to_spawn = [](ServerActor hero) { return spawn_among(hero, hero.world().all(props::spawn_ref)); },
    .count_hero_death = reward_kill,
    .count_enemy_death = [](ServerActor /*self*/, EntityId /*killer*/) {},
    .judge = judge_arena,
};

}  // namespace tomb::match
