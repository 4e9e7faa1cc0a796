#include "text/formats/json.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "level/load.hpp"
#include "mastaba/sim/step.hpp"
#include "sim/players.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba {
namespace {

class WorldJson : public testing::Test {
 protected:
  Json hero_named(std::string_view name) {
    const std::array commands{game.command(Join{.id = {1, 1}, .name = PlayerName::of(name)})};
    std::vector<WorldEvent> events;
    Scratch scratch(game);
    step(stage, world, commands, events, scratch);
    return entity_json(world, find_player(world, {1, 1}));
  }

  const Game& game = tomb::game();
  Stage stage{game, load_level("arena", game.definition().maps)};
  WorldState world = create_world(stage, {}, 1);
};

TEST_F(WorldJson, NamesStatesAndModulesAndCutsListsToTheirLength) {
  const Json hero = hero_named("Ra");
  const Json& components = hero["components"];
  EXPECT_EQ(components["behaviour"]["archetype"], "hero");
  EXPECT_EQ(components["behaviour"]["state"], "Drone");
  EXPECT_EQ(json_text(components["pipeline"]["modules"]),
            R"(["match_gate","presence_gate","stun_gate","tutorial_gate","player_input"])");
  EXPECT_EQ(components["script"]["seen"], Json::array());
  EXPECT_EQ(components["gravity"]["px_per_tick2"], 0.42);
  EXPECT_EQ(components["owner"]["player"], hero["id"]);
  EXPECT_TRUE(components["position"]["parent"].is_null());
  EXPECT_EQ(hero["disabled"], Json::array({"health"}));
  EXPECT_EQ(world_json(world)["entities"].size(), world.entity_count());
}

TEST_F(WorldJson, TextStaysText) {
  EXPECT_EQ(json_text(hero_named("\"\n\x1b{}\xFF")["components"]["player"]["name"]),
            "\"\\\"\\n\\u001b{}\xEF\xBF\xBD\"");
}

}  // namespace
}  // namespace mastaba
