#include "tomb/rules/match/match.hpp"

#include "tomb/rules/control.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::match {
namespace {

void veto_outside_play(Actor self) {
  const Actor phase = of(self.world());
  if (!phase.in(playing) && !phase.in(waiting)) self.access<Veto>().everything = true;
}

}  // namespace

// It is predicted, so that input comes on in the same tick on the server and on each client.
const Archetype archetype{
    .name = "match",
    .components = {Match{}, Raid{}},
    .services = {&vote_counting, &retuning, &raid_keeping},
    .states = {&waiting, &countdown, &playing, &paused, &game_over},
    .reach = Reach::Everyone,
    .predicted = true,
    .ignores_pause = true,
};

const Module gate{"match_gate", veto_outside_play};

const ModeRules& rules(ModeId mode) {
  if (mode == raid_mode) return raid_rules;
  if (mode == teams_mode) return teams_rules;
  return mode == capture_mode ? capture_rules : arena_rules;
}

void award(ServerContext world, EntityId player, int points) {
  auto* score = world[player].find<Score>();
  if (score == nullptr || points == 0) return;
  score->add(points);
  world[player].emit(Scored{score->points});
}

Vec2 random_spawn(ServerContext world) {
  const auto spawns = world.all(props::spawn_ref);
  if (spawns.empty()) return world.terrain().bounds().centre();
  return world[spawns[world.random().between(0, static_cast<int>(spawns.size()) - 1)]].position();
}

}  // namespace tomb::match
