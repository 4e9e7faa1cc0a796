// Prints the hash of the world after a minute of play by bots, for maps of Tomb and of Duneball.

#include <fmt/core.h>

#include "duneball.hpp"
#include "level/load.hpp"
#include "sim/bot_team.hpp"
#include "sim/map/placement.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba {
namespace {

void print_hash(const Game& game, const BotSupport& bots, int bot_count, const char* map) {
  const auto stage = std::make_shared<const Stage>(game, load_level(map, game.definition().maps));
  WorldState world = create_world(*stage, {choose_mode(*stage, {})}, 1);
  BotTeam team(game, bots, {.count = bot_count, .brain = {.seed = 1}});
  ViewIndex views(game);
  Scratch scratch(game);
  while (world.tick() < Tick{60} * ticks_per_second) {
    std::vector<WorldCommand> commands;
    std::vector<WorldEvent> events;
    views.rebuild(world, stage.get());
    team.act(stage, world, views, commands);
    step(*stage, world, commands, events, scratch);
  }
  fmt::print(" {:016x}", world.hash());
}

}  // namespace
}  // namespace mastaba

int main() {
  for (const char* map : {"arena", "crypt", "oasis", "temple"})
    mastaba::print_hash(tomb::game(), tomb::bots(), 8, map);
  mastaba::print_hash(duneball::game(), duneball::bots(), 4, "dunes");
  fmt::print("\n");
}
