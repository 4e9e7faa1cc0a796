#include <iostream>
#include <mastaba/test_match.hpp>
#include <mastaba/testing.hpp>

#include "duneball.hpp"

using namespace duneball;

int main() try {
  for (const std::string& problem : check_rules(game(), bots())) throw std::runtime_error(problem);

  // A kick scores, and a beam stuns, also on a bad link. A wait that runs out throws.
  TestMatch match(game(), bots(), {.endless = true, .link = TestLink{150, 30, 5}});
  const TestPlayer sun = match.join("Sun");
  const TestPlayer moon = match.join("Moon");
  match.edit([&](ServerContext world) { world[sun].teleport({460, 193}); });
  match.edit([&](ServerContext world) { world.first(balls)->teleport({480, 190}); });
  match.run(60);
  match.input(sun, Input{.aim = {1, 0}, .kicks = true});
  match.run_until([&] { return teams::score(match.world(), 0) == 1; });
  match.input(sun, Input{.aim = {0, -1}, .beams = true});
  match.run_until([&] { return &state_of(match.world(), moon) == &stunned; });
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
