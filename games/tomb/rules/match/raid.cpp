#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::match {
namespace {

Vec2 last_checkpoint(ServerActor hero) {
  const ServerContext world = hero.world();
  const EntityId checkpoint = of(world).get<Raid>().checkpoint;
  return world.alive(checkpoint) ? world[checkpoint].position() : random_spawn(world);
}

void begin_raid(ServerActor self) {
  self.get<Raid>() = {.relics_in_all = static_cast<int>(self.world().all(props::relic_ref).size()),
                      .lives = self.tuning<RaidTuning>().lives};
}

void lose_life(ServerActor self, EntityId /*killer*/) {
  int& lives = self.get<Raid>().lives;
  if (lives > 0) --lives;
}

std::optional<Outcome> judge_raid(ServerActor self) {
  if (self.get<Raid>().escaped) return Outcome::Won;
  if (self.get<Raid>().lives == 0) return Outcome::Lost;
  return std::nullopt;
}

}  // namespace

const ModeRules raid_rules{
    .heroes_fight = false,
    .enemies_return = false,
    .min_players = [](Context world) { return world.tuning<RaidTuning>().min_players; },
    .place_to_spawn = last_checkpoint,
    .begin = begin_raid,
    .count_hero_death = lose_life,
    .count_enemy_death =
        [](ServerActor self, EntityId killer) {
          award(self.world(), killer, self.tuning<RaidTuning>().enemy_points);
          count_kill(self.world(), killer);
        },
    .judge = judge_raid,
};

}  // namespace tomb::match
