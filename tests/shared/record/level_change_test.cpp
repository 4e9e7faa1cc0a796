#include "record/migration/level_change.hpp"

#include <gmock/gmock.h>

#include <random>

#include "record/migration/retuning.hpp"
#include "sim/input_error.hpp"
#include "sim/map/free_place.hpp"
#include "tests/shared/record/matches.hpp"
#include "tests/support/seed.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::SizeIs;

// A guard with a digit has that as its id in the editor. '3' is '2' with a property.
class LevelChange : public testing::Test {
 protected:
  static Level drawn(const Rows& rows) {
    Level level = level_from(rows, {{'S', {"spawn"}},
                                    {'1', {"guard"}},
                                    {'2', {"guard"}},
                                    {'3', {"guard", {{"max_points", 7}}}},
                                    {'R', {"relic"}},
                                    {'C', {"checkpoint"}},
                                    {'E', {"exit"}}});
    for (LevelObject& object : level.objects) {
      const char letter = rows[object.bounds.min.y.floor() / 16 - 1][object.bounds.min.x.floor() / 16];
      object.id = static_cast<unsigned char>(letter == '3' ? '2' : letter);
    }
    return level;
  }
  void begin(const Rows& rows, mastaba::Setup setup = {.endless = true}) {
    match = match_on(tuned_stage(tomb::game(), drawn(rows), {{"match.countdown_ticks", 1}}), 1, setup);
    hero = named("hero").at(0);
  }
  std::vector<std::string> save(const Rows& rows, TuningValues values = {}) {
    values.emplace_back("match.countdown_ticks", 1);
    return retune_match(match, tuned_stage(tomb::game(), drawn(rows), values));
  }
  std::vector<EntityId> named(std::string_view archetype) { return entities_named(match.world, archetype); }
  tomb::Health& health(EntityId entity) { return match.world.get<tomb::Health>(entity); }
  void put(EntityId entity, Vec2 feet) { match.world.get<Position>(entity).local = feet; }

  Checkpoint match{nullptr, WorldState(tomb::game())};
  EntityId hero;
};

TEST_F(LevelChange, NewTerrainLeavesAllElseAsItIs) {
  begin({"          ", "          ", "S     1  2"});
  play_ticks(match, 20);
  WorldState expected = match.world;
  EXPECT_THAT(save({"   #        ", "            ", "S     1  2  "}), IsEmpty());
  expected.get<Extent>(world_entity).size = {12 * 16, 3 * 16};
  EXPECT_TRUE(match.world == expected);
  EXPECT_EQ(match.stage->terrain().at(3, 0), solid_tile);
}

TEST_F(LevelChange, ObjectsFollowTheMapAndTheUnchangedKeepTheirState) {
  begin({"          ", "          ", "S     2   "});
  const EntityId second = named("guard").at(0);
  health(second).lost_points = 1;
  match.world.get<Score>(hero).points = 5;
  const Vec2 place = match.world.position(hero);

  EXPECT_THAT(save({"          ", "          ", "S   1 2   "}), IsEmpty());
  ASSERT_THAT(named("guard"), SizeIs(2));
  EXPECT_EQ(health(second).lost_points, 1);
  match = reloaded_in(tomb::game(), match).checkpoint;
  EXPECT_THAT(save({"          ", "          ", "S     2   "}),
              ElementsAre("The map has lost objects of the class \"guard\", so 1 entity had to be dropped."));
  EXPECT_THAT(named("guard"), ElementsAre(second));

  EXPECT_THAT(save({"          ", "          ", "S       2 "}),
              ElementsAre(HasSubstr("1 entity began anew")));
  EXPECT_EQ(match.world.position(named("guard").at(0)), feet_in(8, 2));
  EXPECT_THAT(save({"          ", "          ", "S       3 "}),
              ElementsAre(HasSubstr("1 entity began anew")));
  ASSERT_THAT(named("guard"), SizeIs(1));
  EXPECT_EQ(health(named("guard")[0]).points(), 7);
  EXPECT_EQ(match.world.position(hero), place);
  EXPECT_EQ(match.world.get<Score>(hero).points, 5);
}

TEST_F(LevelChange, ObjectsThatAreOnlyNumberedAnewStay) {
  begin({"          ", "          ", "S     1  2"});
  const std::vector<EntityId> guards = named("guard");
  EXPECT_THAT(save({"          ", "          ", "S R   2  1"}), IsEmpty());
  EXPECT_EQ(named("guard"), guards);
}

TEST_F(LevelChange, TheTuningMayChangeAtTheSameTime) {
  begin({"          ", "          ", "S     1  3"});
  const std::vector<EntityId> guards = named("guard");
  save({"          ", "          ", "S   2 1  3"}, {{"guard.health.max_points", 9}});
  for (const EntityId guard : named("guard")) EXPECT_EQ(health(guard).points(), guard == guards[1] ? 7 : 9);
}

TEST_F(LevelChange, ARaidKeepsItsCheckpointAndWhatItHasGathered) {
  begin({"               ", "               ", "S   R   C     E"}, {tomb::raid_mode});
  for (const int column : {0, 4, 8}) {
    put(hero, feet_in(column, 2));
    play_ticks(match, 5);
  }
  const auto raid = [&] { return match.world.get<tomb::match::Raid>(match_entity); };
  ASSERT_EQ(raid().relics_found, 1);
  save({"               ", "               ", "S R R      C  E"});
  EXPECT_EQ(phase_of(match.world), "Playing");
  EXPECT_THAT(named("relic"), SizeIs(1));
  EXPECT_EQ(raid().relics_in_all, 2);
  EXPECT_THAT(named("checkpoint"), ElementsAre(raid().checkpoint));
}

TEST_F(LevelChange, APlayerLeavesANewWallByTheShortestWay) {
  begin({"        ", "        ", "        ", "S       "});
  put(hero, feet_in(5, 3));
  save({"        ", "        ", "        ", "S ######"});
  EXPECT_EQ(match.world.position(hero), feet_in(5, 2));
  save({"    ", "    ", "    ", "S ##"});
  EXPECT_EQ(match.world.box(hero).max, (Vec2{4 * 16, 3 * 16}));
}

TEST_F(LevelChange, WhatTheRulesHadPutInAWallStaysThere) {
  begin({"        ", "        ", "S    #  "});
  put(hero, feet_in(5, 2));
  save({"#       ", "        ", "S    #  "});
  EXPECT_EQ(match.world.position(hero), feet_in(5, 2));
}

TEST_F(LevelChange, AMapWithNoPlaceForAPlayerIsRefused) {
  begin({"   ", "   ", "S  "});
  const Checkpoint before = match;
  EXPECT_THAT(
      [&] {
        save({"###", "###", "###"});
      },
      testing::ThrowsMessage<InputError>(HasSubstr("no free place")));
  EXPECT_TRUE(match.world == before.world && match.stage == before.stage);
}

TEST_F(LevelChange, AnEnemyThatIsWalledInDeeplyIsDropped) {
  const std::string air(50, ' ');
  const std::string wall(50, '#');
  begin({"    " + air, "    " + air, "S 1 " + air});
  put(named("guard").at(0), feet_in(50, 2));
  EXPECT_THAT(save({"    " + wall, "    " + wall, "S 1 " + wall}),
              ElementsAre(HasSubstr("walls leave no place")));
  EXPECT_THAT(named("guard"), IsEmpty());
}

constexpr Ref troughs{"troughs"};

void drink(ServerActor self) {
  if (self.world().all(troughs).empty()) throw std::runtime_error("no trough");
}

TEST(LevelChangeRules, RulesThatCannotGoOnRefuseTheMap) {
  const Service thirst{.update = drink};
  const Archetype rider{.name = "rider", .services = {&thirst}};
  const Archetype trough{.name = "trough", .refs = {&troughs}, .placing = Placing::AtPoint};
  const Game game(stable_of(rider, {&trough}));
  Checkpoint match = match_on(tuned_stage(game, level_from({" T"}, {{'T', {"trough"}}})));
  EXPECT_THROW(retune_match(match, tuned_stage(game, level_from({"  "}))), std::runtime_error);
  EXPECT_THAT(entities_named(match.world, "trough"), SizeIs(1));
}

TEST(FreePlace, IsAsNearAsAnyThatASearchOfEveryPixelFinds) {
  std::mt19937_64 random(seed());
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  for (int trial = 0; trial < 40; ++trial) {
    Rows rows(5, std::string(6, ' '));
    for (int wall = 0; wall < 25; ++wall) rows[below(5)][below(6)] = '#';
    const Terrain terrain(level_from(rows), {});
    const Vec2 corner{below(70), below(55)};
    const Box box{corner, corner + Vec2{1 + below(24), 1 + below(24)}};
    std::optional<std::uint64_t> nearest;
    for (int pixel = 0; pixel < 96 * 80; ++pixel) {
      const Vec2 shift = Vec2{pixel % 96, pixel / 96} - corner;
      if (terrain.under(box.moved(shift)) != 0) continue;
      nearest = std::min(nearest.value_or(UINT64_MAX), raw_length_squared(shift));
    }
    const std::optional<Vec2> shift = shift_to_free_place(terrain, box, 10);
    ASSERT_EQ(shift.has_value(), nearest.has_value());
    if (!shift) continue;
    EXPECT_EQ(terrain.under(box.moved(*shift)), 0);
    EXPECT_EQ(raw_length_squared(*shift), *nearest);
  }
}

}  // namespace
}  // namespace mastaba::test
