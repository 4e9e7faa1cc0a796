#include <algorithm>

#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::match {
namespace {

// The one of a few random spawns that is furthest from the other heroes.
Vec2 quiet_spawn(ServerActor hero) {
  constexpr int candidates = 4;
  constexpr Fixed far_enough_px = 200;
  Vec2 best;
  Fixed best_px = -1;
  for (int i = 0; i < candidates; ++i) {
    const Vec2 spawn = random_spawn(hero.world());
    const auto rival = hero.world().nearest(hero_ref, spawn, far_enough_px,
                                            [&](Actor other) { return other.id() != hero.id(); });
    const Fixed px = rival ? length(rival->position() - spawn) : far_enough_px;
    if (px <= best_px) continue;
    best = spawn;
    best_px = px;
  }
  return best;
}

// When the countdown starts, all heroes respawn in one tick, and quiet_spawn would see the others where they
// were before. So the spawns are then dealt out in turn.
Vec2 arena_spawn(ServerActor hero) {
  const ServerContext world = hero.world();
  const auto spawns = world.all(props::spawn_ref);
  if (!of(world).in(countdown) || of(world).ticks_in_state() > 0 || spawns.empty()) return quiet_spawn(hero);
  const auto heroes = world.all(hero_ref);
  const std::int64_t turn = std::ranges::lower_bound(heroes, hero.id()) - heroes.begin();
  return world[spawns[static_cast<std::size_t>(turn + world.now().count) % spawns.size()]].position();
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

const ModeRules arena_rules{
    .heroes_fight = true,
    .enemies_return = true,
    .min_players = [](Context world) { return world.tuning<ArenaTuning>().min_players; },
    .place_to_spawn = arena_spawn,
    .begin = [](ServerActor /*self*/) {},
    .count_hero_death =
        [](ServerActor self, EntityId killer) {
          award(self.world(), killer, self.tuning<ArenaTuning>().kill_points);
          count_kill(self.world(), killer);
        },
    .count_enemy_death = [](ServerActor /*self*/, EntityId /*killer*/) {},
    .judge = judge_arena,
};

}  // namespace tomb::match
