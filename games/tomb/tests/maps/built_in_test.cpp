#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "level/codec.hpp"
#include "sim/map/placement.hpp"
#include "tomb/tests/stages.hpp"
#include "tomb/tools/tmx.hpp"

namespace tomb::test {
namespace {

TEST(BuiltInMaps, EachHasItsModeAndNoProblem) {
  const std::map<std::string, ModeId> expected{
      {"arena", arena_mode}, {"colosseum", arena_mode}, {"necropolis", arena_mode}, {"training", raid_mode},
      {"crypt", raid_mode},  {"oasis", raid_mode},      {"quarry", arena_mode},     {"temple", capture_mode},
      {"spire", raid_mode},  {"cistern", raid_mode}};
  std::map<std::string, ModeId> found;
  for (const EmbeddedFile& file : game().definition().maps) {
    const std::filesystem::path path(file.name);
    if (path.extension() != ".tmx") continue;
    const Stage stage = *built_in(path.stem().string());
    const ModeId mode = choose_mode(stage, "");
    found[stage.level().name] = mode;
    for (const MapProblem& problem : check_map(stage, mode)) ADD_FAILURE() << path << ": " << problem.text;
  }
  EXPECT_EQ(found, expected);
}

// Saves, recordings and caches know a level by its hash, so a change of the reader must not move these.
TEST(BuiltInMaps, KeepTheirHashes) {
  const std::map<std::string, std::string> expected{
      {"arena", "ade9b983f3059fb1"}, {"colosseum", "f531dd63eef990f3"},
      {"crypt", "ebf1ce32ae3cdba7"}, {"necropolis", "c8fa56d0c3ff82ee"},
      {"oasis", "024e4bee114b8e58"}, {"training", "f0d4b83a165ffb14"}};
  for (const auto& [name, hash] : expected)
    EXPECT_EQ(LevelHash::of(built_in(name)->level()).hex().substr(0, 16), hash) << name;
}

void expect_objects(const char* map, std::initializer_list<std::string_view> classes) {
  const std::vector<Placement> placed = place_objects(*built_in(map));
  for (const std::string_view wanted : classes) {
    const auto is_wanted = [&](const Placement& placement) { return placement.archetype->name == wanted; };
    EXPECT_TRUE(std::ranges::any_of(placed, is_wanted)) << map << " has no " << wanted;
  }
}

TEST(BuiltInMaps, RaidsHaveEveryEnemyAndProp) {
  for (const char* map : {"crypt", "oasis"}) {
    expect_objects(
        map, {"jellyfish", "guard", "scarab", "platform", "flower", "ankh", "relic", "door", "checkpoint"});
  }
}

TEST(BuiltInMaps, ArenasHaveFlowersAndAnkhs) {
  for (const char* map : {"arena", "colosseum", "necropolis"}) expect_objects(map, {"flower", "ankh"});
}

TEST(BuiltInMaps, TempleIsTheSameForBothTeams) {
  const auto temple = built_in("temple");
  const Terrain& terrain = temple->terrain();
  for (int row = 0; row < terrain.rows(); ++row) {
    for (int column = 0; column < terrain.columns(); ++column)
      ASSERT_EQ(terrain.at(column, row), terrain.at(terrain.columns() - 1 - column, row))
          << column << ", " << row;
  }
  const std::vector<Placement> placed = place_objects(*temple);
  for (const Placement& one : placed) {
    const Vec2 opposite{terrain.bounds().max.x - one.position.x, one.position.y};
    EXPECT_EQ(std::ranges::count(placed, opposite, &Placement::position), 1) << one.archetype->name;
  }
}

// Levels are compared, because another zlib may pack the same tiles into other bytes.
TEST(BuiltInMaps, GeneratedOnesMatchTheGenerator) {
  for (const arenas::Plan& plan : arenas::plans) {
    const std::string file_name = std::string(plan.name) + ".tmx";
    const std::string text = arenas::to_tmx(arenas::lay_out(plan));
    std::vector<EmbeddedFile> files{{file_name, text}};
    for (const EmbeddedFile& file : game().definition().maps) {
      if (file.name != file_name) files.push_back(file);
    }
    EXPECT_TRUE(load_level(plan.name, files) == built_in(plan.name)->level())
        << file_name << " is out of date: run tomb-arenas games/tomb/maps";
  }
}

}  // namespace
}  // namespace tomb::test
