#include <iostream>
#include <mastaba/test_match.hpp>
#include <mastaba/testing.hpp>

#include "orchard.hpp"

using namespace orchard;

int main() try {
  for (const std::string& problem : check_rules(game(), bots())) throw std::runtime_error(problem);

  // On a bad link, equipping and throwing show with the next input. A wait that runs out throws.
  TestMatch match(game(), bots(), {.link = TestLink{.lag_ms = 150, .jitter_ms = 30, .loss_percent = 5}});
  const TestPlayer ada = match.join("Ada");
  match.edit([&](ServerContext world) { world[ada].get<Basket>().counts = {0, 1, 0}; });
  match.run(60);
  const auto drawn = [&]() -> const WorldState& { return match.client(ada).drawn_world(); };
  match.command(ada, Equip{Fruit::Plum});
  match.run_until([&] { return drawn().get<Hand>(ada).fruit == Fruit::Plum; }, 2);
  const std::size_t entities = drawn().entity_count();
  match.input(ada, Input{.throws = true});
  match.run_until([&] { return drawn().entity_count() > entities; }, 2);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
