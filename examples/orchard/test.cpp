#include <iostream>
#include <mastaba/test_match.hpp>
#include <mastaba/testing.hpp>

#include "orchard.hpp"

using namespace orchard;

int main() try {
  for (const std::string& problem : check_rules(game(), bots())) throw std::runtime_error(problem);

  // On a bad link, equipping and throwing show with the next input. A wait that runs out throws.
  TestMatch trial(game(), bots(), {.link = TestLink{.lag_ms = 150, .jitter_ms = 30, .loss_percent = 5}});
  const TestPlayer ada = trial.join("Ada");
  trial.edit([&](ServerContext world) { world[ada].get<Basket>().counts = {0, 1, 0}; });
  trial.run(60);
  const auto drawn = [&]() -> const WorldState& { return trial.client(ada).drawn_world(); };
  trial.command(ada, Equip{Fruit::Plum});
  trial.run_until([&] { return drawn().get<Hand>(ada).fruit == Fruit::Plum; }, 2);
  const std::size_t entities = drawn().entity_count();
  trial.input(ada, Input{.throws = true});
  trial.run_until([&] { return drawn().entity_count() > entities; }, 2);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
