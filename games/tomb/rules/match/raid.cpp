#include "tomb/rules/match/raid.hpp"

#include <algorithm>

#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/visitor.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::match {
namespace {

Vec2 last_checkpoint(ServerActor hero) {
  const ServerContext world = hero.world();
  const EntityId checkpoint = of(world).get<Raid>().checkpoint;
  return world.alive(checkpoint) ? world[checkpoint].position() : random_spawn(world);
}

void prepare_raid(ServerActor self) {
  self.get<Raid>() = {.relics_in_all = static_cast<int>(self.world().all(props::relic_ref).size()),
                      .lives = self.tuning<RaidTuning>().lives};
}

int count_people(ServerContext world) {
  return static_cast<int>(
      std::ranges::count_if(world.all(hero_ref), [&](EntityId id) { return is_person(world[id]); }));
}

bool is_awaited(ServerActor hero) {
  return is_person(hero) && hero.get<Player>().connected && !hero.in(hero::dead) &&
         !raider_of(hero).has_arrived;
}

void keep_raid(ServerActor self) {
  const ServerContext world = self.world();
  if (world.setup().mode != raid_mode || self.in(game_over)) return;
  self.get<Raid>().people = count_people(world);
  hand_out_beacons(world);
  if (!self.in(playing)) return;
  tend_raiders(world);
  watch_run(self);
}

std::optional<Outcome> judge_raid(ServerActor self) {
  const ServerContext world = self.world();
  auto& raid = self.get<Raid>();
  if (!raid.escaped) return raid.lives == 0 ? std::optional(Outcome::Lost) : std::nullopt;
  raid.awaited = static_cast<int>(
      std::ranges::count_if(world.all(hero_ref), [&](EntityId id) { return is_awaited(world[id]); }));
  const bool waits = raid.awaited > 0 && raid.lives > 0 && self.now() < raid.exit_closes;
  return waits ? std::nullopt : std::optional(Outcome::Won);
}

}  // namespace

const Service raid_keeping{.update = keep_raid, .handlers = {on<review_run>}};

bool may_advance_raid(ServerActor hero) {
  return is_person(hero) || of(hero.world()).get<Raid>().people == 0;
}

void reach_exit(ServerActor hero) {
  if (!may_advance_raid(hero) || raider_of(hero).has_arrived) return;
  raider_of(hero).has_arrived = true;
  hero.emit(News{Deed::ReachedExit, hero.get<Player>().name});
  auto& raid = of(hero.world()).get<Raid>();
  if (raid.escaped) return;
  raid.escaped = true;
  raid.exit_closes = hero.now() + hero.tuning<RaidTuning>().exit_wait_ticks;
}

const ModeRules raid_rules{
    .heroes_fight = false,
    .enemies_return = false,
    .min_players = [](Context world) { return world.tuning<RaidTuning>().min_players; },
    .score_limit = [](const Tuning& /*tuning*/) { return 0; },
    .time_limit_ticks = [](const Tuning& /*tuning*/) { return 0; },
    .place_to_spawn = last_checkpoint,
    .count_hero_death = lose_life,
    .count_enemy_death =
        [](ServerActor self, EntityId killer) {
          award(self.world(), killer, self.tuning<RaidTuning>().enemy_points);
          count_kill(self.world(), killer);
        },
    .judge = judge_raid,
    .prepare = prepare_raid,
};

}  // namespace tomb::match
