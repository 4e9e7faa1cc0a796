#include <gmock/gmock.h>

#include <map>

#include "mastaba/testing.hpp"
#include "tests/shared/testing/tiny_game.hpp"
#include "tests/support/seed.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> problems_with(void (*rule)(ServerContext)) {
  const Game game(tiny_definition(rule));
  return check_rules(game, {}, {.ticks = 3600, .seed = seed()});
}

TEST(CheckRules, PassesSoundRules) {
  EXPECT_THAT(
      problems_with([](ServerContext world) {
        world.each<Purse>([&](ServerActor, Purse& purse) { purse.coins += world.random().between(0, 3); });
      }),
      IsEmpty());
}

TEST(CheckRules, PassesTomb) {
  const RuleCheck check{.maps = {"arena", "crypt"}, .bots = 2, .ticks = 900, .seed = seed()};
  EXPECT_THAT(check_rules(tomb::game(), tomb::bots(), check), IsEmpty());
}

TEST(CheckRules, NamesTheFieldThatStateOutsideTheWorldReaches) {
  EXPECT_THAT(problems_with([](ServerContext world) {
                static int calls = 0;
                ++calls;
                if (world.tick() >= 7)
                  world.each<Purse>([](ServerActor, Purse& purse) { purse.coins = calls; });
              }),
              ElementsAre(AllOf(HasSubstr("bank, seed"), HasSubstr("tick 7:"), HasSubstr("outside the world"),
                                HasSubstr("purse.coins"))));
}

TEST(CheckRules, FindsStateThatASaveLoses) {
  EXPECT_THAT(problems_with([](ServerContext world) {
                static std::map<const Level*, Tick> first_seen;
                const Tick age =
                    world.tick() - first_seen.try_emplace(&world.level(), world.tick()).first->second;
                world.each<Purse>([&](ServerActor, Purse& purse) { purse.coins = static_cast<int>(age); });
              }),
              ElementsAre(HasSubstr("saved and loaded")));
}

TEST(CheckRules, FindsWhatOnlyAnUnusualInputDoes) {
  EXPECT_THAT(problems_with([](ServerContext world) {
                world.each<Purse, Lever>([](ServerActor, Purse& purse, const Lever& lever) {
                  if (lever.push == -3) purse.coins = -1;
                });
              }),
              ElementsAre(HasSubstr("purse.coins is out of its range")));
}

TEST(CheckRules, FindsARuleThatForgetsThatPlayersLeave) {
  EXPECT_THAT(problems_with([](ServerContext world) {
                world.each<Purse>([&](ServerActor self, Purse& purse) {
                  if (!self.get<Player>().connected) purse.coins = world[EntityId{900, 1}].get<Purse>().coins;
                });
              }),
              ElementsAre(HasSubstr("purse")));
}

TEST(CheckRules, FindsAPredictedRuleThatLooksForWhatClientsLack) {
  static constexpr Ref vaults{"vaults"};
  const Archetype vault{.name = "vault", .refs = {&vaults}, .reach = Reach::Everyone};
  void (*const peek)(Context) = [](Context world) { world.first(vaults).value(); };
  GameDefinition definition = tiny_definition(peek);
  definition.match = &vault;
  EXPECT_THAT(check_rules(Game(definition), {}, {.seed = seed()}),
              ElementsAre(HasSubstr("a client predicts")));
}

TEST(CheckRules, FindsWhatABotMayNotSend) {
  const Game game(tiny_definition());
  EXPECT_THAT(check_rules(game, bots_that_send({game.command(Deposit{10})})),
              ElementsAre(HasSubstr("deposit.coins is out of its range")));
  EXPECT_THAT(check_rules(game, bots_that_send({game.command(Leave{})})),
              ElementsAre(HasSubstr("no command for players")));
}

TEST(CheckRules, DoesNotPassWhenThereIsNothingToPlay) {
  GameDefinition definition = tiny_definition();
  definition.maps = {};
  const Game game(definition);
  EXPECT_THAT(check_rules(game, bots_that_send()), ElementsAre(HasSubstr("no map to check")));
  EXPECT_THAT(check_rules(game, bots_that_send(), {.maps = {"moon"}}),
              ElementsAre(HasSubstr("lists no maps")));
}

}  // namespace
}  // namespace mastaba::test
