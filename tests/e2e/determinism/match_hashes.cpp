// Prints the hash of the world after a minute of play by bots, for each map in the arguments.

#include <fmt/core.h>

#include "level/load.hpp"
#include "mastaba/sim/step.hpp"
#include "sim/bot_team.hpp"
#include "sim/map/placement.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

int main(int argc, char** argv) {
  using namespace mastaba;
  const Game& game = tomb::game();
  for (const char* map : std::span(argv, argc).subspan(1)) {
    const auto stage = std::make_shared<const Stage>(game, load_level(map, game.definition().maps));
    WorldState world = create_world(*stage, {choose_mode(*stage, {})}, 1);
    BotTeam team(game, tomb::bots(), {.count = 8, .brain = {.seed = 1}});
    ViewIndex views(game);
    Scratch scratch(game);
    while (world.tick() < Tick{60} * ticks_per_second) {
      std::vector<WorldCommand> commands;
      std::vector<WorldEvent> events;
      views.rebuild(world);
      team.act(stage, world, views, commands);
      step(*stage, world, commands, events, scratch);
    }
    fmt::print(" {:016x}", world.hash());
  }
}
