// How a profile enters a world, and how two seats' changes to one are merged.

#include <gmock/gmock.h>

#include "mastaba/rules.hpp"
#include "mastaba/tools/profiles.hpp"
#include "sim/players.hpp"
#include "sim/profiles/merge.hpp"
#include "sim/profiles/stints.hpp"
#include "tests/shared/sim/toy.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

enum class Cloak : std::uint8_t { None, Red, Blue };
constexpr std::array<std::string_view, 3> enum_names(Cloak /*tag*/) { return {"none", "red", "blue"}; }

struct Keepsakes {
  std::int32_t gold = 10;
  std::int64_t xp = 0;
  std::int32_t streak = 0;
  Fixed lap;
  std::int32_t rating = 1000;
  Cloak cloak = Cloak::None;
  List<std::uint8_t, 4> bag;
  Text<12> motto;

  static constexpr auto describe() {
    return component("keepsakes", Sees::Owner, field("gold", &Keepsakes::gold).range(0, 100),
                     field("xp", &Keepsakes::xp), field("streak", &Keepsakes::streak).keeps_highest(),
                     field("lap", &Keepsakes::lap).keeps_lowest(),
                     field("rating", &Keepsakes::rating).keeps_latest(), field("cloak", &Keepsakes::cloak),
                     field("bag", &Keepsakes::bag), field("motto", &Keepsakes::motto));
  }
};

std::span<const std::byte> bytes_of_keepsakes(const Keepsakes& profile) {
  return std::as_bytes(std::span(&profile, 1));
}

Keepsakes merged(Keepsakes stored, const Keepsakes& before, const Keepsakes& after,
                 bool is_to_stand_in = false) {
  merge_profile(description_of<Keepsakes>(),
                {bytes_of_keepsakes(before).data(), bytes_of_keepsakes(after).data(), is_to_stand_in},
                reinterpret_cast<std::byte*>(&stored));
  return stored;
}

bool same_keepsakes(const Keepsakes& a, const Keepsakes& b) {
  return description_of<Keepsakes>().equal(bytes_of_keepsakes(a).data(), bytes_of_keepsakes(b).data());
}

Keepsakes any_keepsakes() {
  Keepsakes profile{any_from(0, 100), any_from(-9, 9),     any_from(0, 3),
                    any_from(0, 3),   any_from(999, 1001), static_cast<Cloak>(any_from(0, 2))};
  for (int count = any_from(0, 4); count > 0; --count)
    profile.bag.push(static_cast<std::uint8_t>(any_from(0, 2)));
  profile.motto = Text<12>::of(std::string(any_from(0, 12), 'm'));
  return profile;
}

TEST(ProfileMerge, TwoSeatsLoseNoUpdate) {
  const Keepsakes base{.gold = 50, .streak = 2, .bag = {2, {7, 8}}};
  const Keepsakes first{
      .gold = 60, .streak = 5, .lap = 30, .rating = 1010, .cloak = Cloak::Red, .bag = {2, {8, 1}}};
  const Keepsakes second{.gold = 45, .streak = 3, .lap = 31, .rating = 990, .bag = {3, {7, 8, 2}}};
  const Keepsakes both{
      .gold = 55, .streak = 5, .lap = 30, .rating = 990, .cloak = Cloak::Red, .bag = {3, {8, 1, 2}}};
  EXPECT_TRUE(same_keepsakes(merged(merged(base, base, first), base, second), both));
}

TEST(ProfileMerge, AStandInAddsToWhatIsStoredAndReplacesNothing) {
  const Keepsakes stored{.gold = 50, .rating = 1800, .cloak = Cloak::Blue, .bag = {1, {7}}};
  const Keepsakes played{
      .gold = 15, .rating = 1010, .cloak = Cloak::Red, .bag = {1, {1}}, .motto = Text<12>::of("new")};
  const Keepsakes expected{
      .gold = 55, .rating = 1800, .cloak = Cloak::Blue, .bag = {2, {7, 1}}, .motto = played.motto};
  EXPECT_TRUE(same_keepsakes(merged(stored, {}, played, /*is_to_stand_in=*/true), expected));
}

TEST(ProfileMerge, NumbersStopAtTheEndsOfTheirRange) {
  EXPECT_EQ(merged({.gold = 20}, {.gold = 90}, {.gold = 10}).gold, 0);
  EXPECT_EQ(merged({.xp = INT64_MAX - 1}, {}, {.xp = 5}).xp, INT64_MAX);
  EXPECT_EQ(merged({.xp = INT64_MIN}, {.xp = INT64_MIN}, {.xp = INT64_MAX}).xp, INT64_MAX);
}

TEST(ProfileMerge, NoChangeChangesNothingAndALoneSeatGetsWhatItMade) {
  check_property([] {
    const Keepsakes stored = any_keepsakes();
    const Keepsakes before = any_keepsakes();
    Keepsakes after = any_keepsakes();
    RC_ASSERT(same_keepsakes(merged(stored, before, before), stored));
    RC_ASSERT(description_of<Keepsakes>().valid(bytes_of_keepsakes(merged(stored, before, after)).data()));
    after.streak = before.streak;
    after.lap = before.lap;
    RC_ASSERT(same_keepsakes(merged(before, before, after), after));
  });
}

// Its score shows what it has heard: the gold that it was spawned with, and a thousand for each change.
void note_first_gold(ServerActor self, const Spawned& /*signal*/) {
  self.get<Score>().add(self.get<Keepsakes>().gold);
}
void note_new_profile(ServerActor self, const profiles::Changed& /*signal*/) {
  self.get<Score>().add(profiles::is_loaded(self) ? 1000 : -1000);
}
const Service noting{.handlers = {on<note_first_gold>, on<note_new_profile>}};
const Archetype keeper{.name = "keeper", .services = {&noting}};

struct NoKeys {
  static constexpr auto describe() { return component("no_keys", Sees::Owner); }
};

GameDefinition keeping(const Description& profile, std::vector<results::Board> boards = {}) {
  return {.name = "keeping",
          .input = &description_of<NoKeys>(),
          .player = &keeper,
          .profile = &profile,
          .figures = &profile,
          .leaderboards = std::move(boards)};
}

class Stints : public testing::Test {
 protected:
  void step_commands() {
    std::vector<WorldEvent> events;
    step(stage, world, commands, events, scratch);
    commands.clear();
  }
  EntityId join(const Keepsakes& profile, PlayerId id = {1, 1}) {
    stage_profile(world, world_entity, {.id = 7}, bytes_of_keepsakes(profile), commands);
    commands.push_back(game.command(Join{.id = id, .account = {2, 2}}));
    step_commands();
    return find_player(world, id);
  }
  void give(EntityId player, const Keepsakes& profile) {
    stage_profile(world, player, {.id = 8, .loaded = true}, bytes_of_keepsakes(profile), commands);
    commands.push_back(game.command(TakeProfile{}, player));
    step_commands();
  }

  const Game game{keeping(description_of<Keepsakes>())};
  const Stage stage{game, level_from({"..", "##"}), Tuning(game)};
  WorldState world = create_world(stage, {}, 1);
  Scratch scratch{game};
  std::vector<WorldCommand> commands;
};

TEST_F(Stints, AnyProfileReachesTheWorldWhole) {
  const EntityId player = join({});
  check_property([&] {
    const Keepsakes profile = any_keepsakes();
    give(player, profile);
    RC_ASSERT(same_keepsakes(world.get<Keepsakes>(player), profile));
  });
}

TEST_F(Stints, APlayerIsSpawnedWithItsProfileAndHearsOnlyOfRealChanges) {
  const EntityId player = join({.gold = 42});
  EXPECT_EQ(world.get<Score>(player).points, 42);
  give(player, {.gold = 42});
  EXPECT_EQ(world.get<Score>(player).points, 1042) << "it is no stand-in any more";
  give(player, {.gold = 42});
  give(player, {.gold = 43});
  EXPECT_EQ(world.get<Score>(player).points, 2042);
}

TEST_F(Stints, TheNextToJoinGetsNothingOfTheLastOnesProfile) {
  stage_profile(world, world_entity, {.id = 7}, bytes_of_keepsakes({.gold = 42}), commands);
  for (const PlayerId id : {PlayerId{1, 1}, PlayerId{0, 1}}) commands.push_back(game.command(Join{.id = id}));
  step_commands();
  EXPECT_EQ(world.get<Keepsakes>(find_player(world, {0, 1})).gold, 10);
  EXPECT_FALSE(share_of(world, find_player(world, {0, 1})));
}

TEST_F(Stints, AStepReportsWhatAPlayerLeftWith) {
  const EntityId player = join({.gold = 42});
  world.get<Keepsakes>(player).gold = 50;
  commands.push_back(game.command(Leave{}, player));
  step_commands();
  ASSERT_EQ(scratch.departed.size(), 1U);
  const Field& gold = *game.profile().find("gold");
  EXPECT_EQ(gold.read(scratch.departed[0].base.data()), 42);
  EXPECT_EQ(gold.read(scratch.departed[0].value.data()), 50);
  step_commands();
  EXPECT_TRUE(scratch.departed.empty());
}

struct Grudge {
  EntityId against;

  static constexpr auto describe() {
    return component("grudge", Sees::Server, field("against", &Grudge::against));
  }
};

struct Boast {
  Text<8> words;

  static constexpr auto describe() {
    return component("boast", Sees::Server, field("words", &Boast::words).keeps_highest());
  }
};

TEST(ProfileDefinition, MistakesAreNamed) {
  const auto expect_mistake = [](const GameDefinition& definition, const char* words) {
    EXPECT_THAT([&] { const Game game(definition); },
                testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(words)));
  };
  const Description& sound = description_of<Keepsakes>();
  expect_mistake(keeping(description_of<Grudge>()), "grudge.against is an entity or a moment");
  expect_mistake(keeping(description_of<Boast>()), "has no highest or lowest");
  expect_mistake(keeping(sound, {{"rich", "", "gold"}}), "needs a title");
  expect_mistake(keeping(sound, {{.name = "rich", .title = "Rich", .figure = "gold", .per_team = true}}),
                 "must be per_map too");
  const Archetype shared{.name = "shared", .timeline = Timeline::Everyone};
  GameDefinition open_books = keeping(sound);
  open_books.player = &shared;
  expect_mistake(open_books, "all are sent a profile that is Sees::Owner");
  expect_mistake(keeping(sound, {{"rich", "Rich", "motto"}}), "ranks by 'motto'");
  expect_mistake(keeping(sound, {{"Rich list", "Rich", "gold"}}), "needs a name of small letters");
  expect_mistake(keeping(sound, {{"rich", "Rich", "gold"}, {"rich", "Rich", "xp"}}), "is listed twice");
  expect_mistake(keeping(sound, {{.name = "rich", .title = "Rich", .figure = "gold", .mode = "golf"}}),
                 "names a mode");
}

}  // namespace
}  // namespace mastaba::test
