#include "record/migration/retuning.hpp"

#include <gmock/gmock.h>

#include "sim/players.hpp"
#include "tests/shared/record/matches.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

// Two heroes, and two guards of 4 points: the first by the tuning, and the second by the map.
class Retuning : public testing::Test {
 protected:
  void retune(const TuningValues& values) {
    EXPECT_THAT(retune_match(match, tuned_stage(tomb::game(), level, values)), testing::IsEmpty());
  }
  tomb::Health& health(EntityId entity) { return match.world.get<tomb::Health>(entity); }
  void hit(EntityId target, int damage) {
    arrange_match(match, [&](ServerContext world) { world[target].raise(tomb::Hit{damage}); });
  }

  const Level level = level_from({"S" + std::string(60, ' ') + "G O"},
                                 {{'S', {"spawn"}}, {'G', {"guard"}}, {'O', {"guard", {{"max_points", 4}}}}});
  const std::shared_ptr<const Stage> stage =
      tuned_stage(tomb::game(), level, {{"guard.health.max_points", 4}});
  Checkpoint match = match_on(stage, 2, {.endless = true});
  const std::vector<EntityId> heroes = entities_named(match.world, "hero");
  const std::vector<EntityId> guards = entities_named(match.world, "guard");
};

TEST_F(Retuning, ThoseWhoAreThereAndThoseWhoComeShareOneTuning) {
  retune({{"hero.health.max_points", 20}, {"guard.health.max_points", 9}});
  play_ticks(match, 1, {tomb::game().command(Join{.id = {.low = 3}})});
  for (const EntityId hero : entities_named(match.world, "hero")) EXPECT_EQ(health(hero).points(), 20);
  EXPECT_EQ(health(guards[0]).points(), 9);
  EXPECT_EQ(health(guards[1]).points(), 4) << "a map object's own value stays";
}

TEST_F(Retuning, ASlainEnemyReturnsWithTheNewTuning) {
  hit(guards[0], 4);
  retune({{"guard.health.max_points", 9}, {"arena.enemy_return_ticks", 5}});
  EXPECT_EQ(health(guards[0]).points(), 0);
  play_ticks(match, 6);
  EXPECT_EQ(health(guards[0]).points(), 9);
}

TEST_F(Retuning, ALowerMaximumLeavesTheWoundedAlive) {
  hit(heroes[0], 4);
  retune({{"hero.health.max_points", 3}});
  EXPECT_EQ(health(heroes[0]).points(), 1);
  EXPECT_EQ(health(heroes[1]).points(), 3);
}

TEST_F(Retuning, AValueThatPlayChangedStays) {
  health(heroes[0]).max_points = 7;
  retune({{"hero.health.max_points", 20}});
  EXPECT_EQ(health(heroes[0]).max_points, 7);
}

TEST_F(Retuning, ARaidsLivesAndAnArenasClockFollow) {
  match = match_on(stage, 1, {tomb::raid_mode});
  match.world.get<tomb::match::Raid>(match_entity).lives -= 3;
  retune({{"raid.lives", 20}});
  EXPECT_EQ(match.world.get<tomb::match::Raid>(match_entity).lives, 17);
  retune({{"raid.lives", 2}});
  EXPECT_EQ(match.world.get<tomb::match::Raid>(match_entity).lives, 1);

  match = match_on(stage, 2);
  retune({{"match.countdown_ticks", 10}});
  play_ticks(match, 20);
  EXPECT_EQ(phase_of(match.world), "Playing");
  retune({{"arena.time_limit_ticks", 30}});
  play_ticks(match, 30);
  EXPECT_EQ(phase_of(match.world), "GameOver");
}

TEST_F(Retuning, ANewBuildsDefaultsApplyToo) {
  Archetype hero = tomb::hero::archetype;
  for (Ingredient& ingredient : hero.components) {
    if (ingredient.type == &description_of<tomb::Health>()) ingredient = tomb::Health{.max_points = 12};
  }
  GameDefinition definition = tomb::game().definition();
  definition.player = &hero;
  const Game build(definition);
  Checkpoint loaded = reloaded_in(build, match).checkpoint;
  retune_match(loaded, tuned_stage(build, level));
  EXPECT_EQ(loaded.world.get<tomb::Health>(heroes[0]).points(), 12);
}

void refuse_tuning(ServerActor /*self*/, const Retuned& /*change*/) { throw std::runtime_error("no"); }
void retire(ServerActor self, const Retuned& /*change*/) { self.destroy(); }

TEST(RetunedRules, ARuleThatThrowsLeavesTheMatchAsItWas) {
  const Service refusal{.handlers = {on<refuse_tuning>}};
  const Archetype rider{.name = "rider", .components = {tomb::Health{}}, .services = {&refusal}};
  const Game game(stable_of(rider));
  Checkpoint match = match_on(tuned_stage(game, level_from({" "})));
  const Checkpoint before = match;
  EXPECT_THROW(retune_match(match, tuned_stage(game, level_from({" "}), {{"rider.health.max_points", 2}})),
               std::runtime_error);
  EXPECT_TRUE(match.world == before.world && match.stage == before.stage);
}

TEST(RetunedRules, WhatTheRulesDestroyIsListed) {
  const Service retirement{.handlers = {on<retire>}};
  const Archetype rider{.name = "rider", .components = {tomb::Health{}}, .services = {&retirement}};
  const Game game(stable_of(rider));
  Checkpoint match = match_on(tuned_stage(game, level_from({" "})), 2);
  EXPECT_THAT(retune_match(match, tuned_stage(game, level_from({" "}), {{"rider.health.max_points", 2}})),
              testing::ElementsAre(testing::HasSubstr("2 entities had to be dropped")));
}

TEST_F(Retuning, AnAccountOutlastsASaveAndLeavesTheHashAlone) {
  Checkpoint without = match;
  play_ticks(without, 1);
  EXPECT_EQ(account_of(without.world, heroes[0]), PlayerId{});
  play_ticks(match, 1, {tomb::game().command(Join{.id = {.low = 1}, .account = {5, 6}})});
  EXPECT_EQ(match.world.hash(), without.world.hash());
  EXPECT_EQ(account_of(reloaded_in(tomb::game(), match).checkpoint.world, heroes[0]), (PlayerId{5, 6}));
  static_assert(sees<PlayerAccount> == Sees::Server);
}

}  // namespace
}  // namespace mastaba::test
