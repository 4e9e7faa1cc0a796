#include <iostream>
#include <mastaba/test_match.hpp>
#include <mastaba/testing.hpp>

#include "game.hpp"

using namespace starter_game;

int main() try {
  // Bots play every map, and the engine looks for what would break saves, replays or prediction.
  for (const std::string& problem : check_rules(game(), bots())) throw std::runtime_error(problem);

  // A runner who stands on a coin scores, and sees that over a bad link. A wait that runs out throws.
  TestMatch trial(game(), bots(), {.link = TestLink{.lag_ms = 150, .jitter_ms = 30, .loss_percent = 5}});
  const TestPlayer player = trial.join("Runner");
  trial.edit([&](ServerContext world) {
    world.each<Coin>([&](ServerActor coin, const Coin& /*data*/) { world[player].move_to(coin.position()); });
  });
  trial.run_until([&] { return trial.client(player).drawn_world().get<Score>(player).points == 1; }, 60);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
