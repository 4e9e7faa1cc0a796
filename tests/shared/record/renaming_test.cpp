#include <gmock/gmock.h>

#include "record/migration/losses.hpp"
#include "record/migration/retuning.hpp"
#include "tests/shared/record/matches.hpp"
#include "text/formats/tuning_file.hpp"

namespace mastaba::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

void idle_module(Actor /*self*/) {}

namespace before {

enum class Coat : std::uint8_t { Bay, Grey };
constexpr std::array<std::string_view, 2> enum_names(Coat /*tag*/) { return {"bay", "grey"}; }

struct Skills {
  std::int32_t xp = 0;
  Coat coat = Coat::Bay;
  Vec2 home;
  List<std::int16_t, 3> medals;
  Text<8> motto;

  static constexpr auto describe() {
    return component("skills", Sees::Everyone, field("xp", &Skills::xp).tunable(),
                     field("coat", &Skills::coat).tunable(), field("home", &Skills::home),
                     field("medals", &Skills::medals), field("motto", &Skills::motto));
  }
};

struct Rules {
  std::int32_t laps = 3;

  static constexpr auto describe() { return record("rules", field("laps", &Rules::laps).tunable(1, 100)); }
};

const State resting{.name = "Resting"};
const State trotting{.name = "Trotting"};
const Module lead{"lead", idle_module};
const Module follow{"follow", idle_module};
const Archetype rider{.name = "rider"};
const Archetype pony{.name = "pony",
                     .components = {Skills{}},
                     .states = {&resting, &trotting},
                     .modules = {&lead},
                     .spare_modules = {&follow},
                     .placing = Placing::AtPoint};

}  // namespace before

// Everything has another name, and another place in its list.
namespace renamed {

enum class Fur : std::uint8_t { Black, Silver, Bay };
constexpr std::array<std::string_view, 3> enum_names(Fur /*tag*/) { return {"black", "silver", "bay"}; }
constexpr auto former_enum_names(Fur /*tag*/) { return std::array{std::pair(Fur::Silver, "grey")}; }

struct Talents {
  Text<8> motto;
  List<std::int16_t, 3> prizes;
  Vec2 stall;
  Fur fur = Fur::Black;
  std::uint16_t experience = 0;

  static constexpr auto describe() {
    return component("talents", Sees::Everyone, field("motto", &Talents::motto),
                     field("prizes", &Talents::prizes).formerly("medals"),
                     field("stall", &Talents::stall).formerly("home"),
                     field("fur", &Talents::fur).tunable().formerly("coat"),
                     field("experience", &Talents::experience).tunable().formerly("exp").formerly("xp"))
        .formerly("skills");
  }
};

struct Race {
  std::int32_t rounds = 3;

  static constexpr auto describe() {
    return record("race", field("rounds", &Race::rounds).tunable(1, 100).formerly("laps")).formerly("rules");
  }
};

const State bolting{.name = "Bolting"};
const State dozing{.name = "Dozing", .formerly = "Resting"};
const State running{.name = "Running", .formerly = {"Jogging", "Trotting"}};
const Module guide{"guide", idle_module, "lead"};
const Module trail{"trail", idle_module, "follow"};
const Archetype horse{.name = "horse",
                      .components = {Talents{}},
                      .states = {&bolting, &running, &dozing},
                      .modules = {&guide},
                      .spare_modules = {&trail},
                      .placing = Placing::AtPoint,
                      .formerly = "pony"};

GameDefinition definition() {
  GameDefinition game = stable_of(before::rider, {&horse});
  game.name = "ranch";
  game.formerly = "stable";
  game.tuning = types<Race>();
  game.modes = {{.name = "derby", .formerly = "sprint"}, {"stroll"}};
  game.tile_classes = {"thorns"};
  game.former_tile_classes = {{"thorns", "spikes"}};
  return game;
}

}  // namespace renamed

// Has less room for all that it keeps.
namespace narrowed {

enum class Coat : std::uint8_t { Bay };
constexpr std::array<std::string_view, 1> enum_names(Coat /*tag*/) { return {"bay"}; }

struct Skills {
  std::int32_t xp = 0;
  Coat coat = Coat::Bay;
  bool home = false;
  List<std::int16_t, 1> medals;
  Text<4> motto;

  static constexpr auto describe() {
    return component("skills", Sees::Everyone, field("xp", &Skills::xp).tunable(0, 50),
                     field("coat", &Skills::coat).tunable(), field("lost", &Skills::home),
                     field("medals", &Skills::medals), field("motto", &Skills::motto));
  }
};

}  // namespace narrowed

// The first of two ponies has lived a little. The second is as its map object says.
class Renaming : public testing::Test {
 protected:
  Renaming() {
    arrange_match(match, [&](ServerContext world) {
      const ServerActor self = world[first];
      self.get<before::Skills>() = {
          .xp = 900, .coat = before::Coat::Grey, .home = {3, 4}, .motto = Text<8>::of("onward")};
      self.get<before::Skills>().medals.push(7);
      self.get<before::Skills>().medals.push(8);
      self.change_state(before::trotting);
      self.replace_module(before::lead, before::follow);
    });
  }

  static GameDefinition with_pony(const Archetype& pony) {
    GameDefinition game = stable_of(before::rider, {&pony});
    game.tuning = types<before::Rules>();
    game.modes = {{"stroll"}, {"sprint"}};
    game.tile_classes = {"spikes"};
    return game;
  }
  std::vector<std::string> dropped_with(const Archetype& pony) const {
    const Game other(with_pony(pony));
    return reloaded_in(other, match).dropped;
  }

  static constexpr EntityId first{2, 1};
  static constexpr EntityId second{3, 1};
  const Game game{with_pony(before::pony)};
  const Level level =
      level_from({"P Q ^"}, {{'P', {"pony"}}, {'Q', {"pony", {{"xp", 20}, {"coat", "grey"}}}}});
  Checkpoint match =
      match_on(tuned_stage(game, level, {{"rules.laps", 9}, {"pony.skills.xp", 20}}), 1, {ModeId{1}});
};

TEST_F(Renaming, FormerNamesCarryEverythingOver) {
  const Game ranch(renamed::definition());
  const Resumption resumed = reloaded_in(ranch, match);
  const auto& [stage, world, room] = resumed.checkpoint;
  EXPECT_THAT(resumed.dropped, IsEmpty());
  ASSERT_THAT(entities_named(world, "horse"), ElementsAre(first, second));
  const auto& talents = world.get<renamed::Talents>(first);
  EXPECT_EQ(talents.experience, 900);
  EXPECT_EQ(talents.fur, renamed::Fur::Silver);
  EXPECT_EQ(talents.stall, (Vec2{3, 4}));
  EXPECT_THAT(std::vector(talents.prizes.begin(), talents.prizes.end()), ElementsAre(7, 8));
  EXPECT_EQ(state_of(world, first).name, "Running");
  EXPECT_EQ(state_of(world, second).name, "Dozing");
  EXPECT_EQ(ranch.module(world.get<Pipeline>(first).modules.items[0]).name, "trail");
  EXPECT_EQ(ranch.mode(world.get<mastaba::Setup>(world_entity).mode).name, "derby");
  EXPECT_EQ(stage->tuning().section<renamed::Race>().rounds, 9);
  EXPECT_EQ(stage->tuning().first_value<renamed::Talents>(renamed::horse).fur, renamed::Fur::Bay);
  EXPECT_NE(stage->terrain().under(Box::standing_at(feet_in(4, 0), {2, 2})), 0) << "the spikes are thorns";
}

TEST_F(Renaming, MapsAndTuningFilesMayKeepTheFormerNames) {
  const Game ranch(renamed::definition());
  Checkpoint loaded = reloaded_in(ranch, match).checkpoint;
  const Tuning tuning =
      parse_tuning(ranch, "rules.laps = 5\npony.skills = {xp = 30, coat = 'grey'}", "old.toml");
  EXPECT_EQ(tuning.section<renamed::Race>().rounds, 5);
  EXPECT_EQ(tuning.first_value<renamed::Talents>(renamed::horse).fur, renamed::Fur::Silver);
  retune_match(loaded, std::make_shared<const Stage>(ranch, level, tuning));
  EXPECT_EQ(loaded.world.get<renamed::Talents>(second).experience, 20);

  const WorldState fresh = match_on(tuned_stage(ranch, level)).world;
  EXPECT_EQ(fresh.get<renamed::Talents>(second).experience, 20);
  EXPECT_EQ(fresh.get<renamed::Talents>(second).fur, renamed::Fur::Silver);
}

TEST_F(Renaming, ARenamingAloneKeepsTheRulesTheSame) {
  Archetype horse = before::pony;
  horse.name = "horse";
  horse.formerly = "pony";
  const Game other(with_pony(horse));
  EXPECT_FALSE(reloaded_in(other, match).other_rules);
}

TEST_F(Renaming, AFormerNameThatIsInUseIsRefused) {
  const Archetype horse{.name = "horse", .formerly = "rider"};
  EXPECT_THAT([&] { Game(with_pony(horse)); }, testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(
                                                   "'rider' cannot be a former name of 'horse'")));
}

TEST_F(Renaming, NothingIsListedWhenNothingIsLost) {
  EXPECT_THAT(dropped_with(before::pony), IsEmpty());
  Archetype pony = before::pony;
  pony.components.emplace_back(Body{});
  pony.states.push_back(&renamed::bolting);
  EXPECT_THAT(dropped_with(pony), IsEmpty());
}

TEST_F(Renaming, LostEntitiesAreListedWithTheirCount) {
  Archetype horse = before::pony;
  horse.name = "horse";
  EXPECT_THAT(dropped_with(horse),
              ElementsAre(R"(The archetype "pony" is gone, so 2 entities had to be dropped.)",
                          R"(The tuning key "pony.skills.coat" is gone.)",
                          R"(The tuning key "pony.skills.xp" is gone.)"));
}

TEST_F(Renaming, LostComponentsStatesModulesAndModesAreListed) {
  const Archetype pony{.name = "pony", .states = {&before::resting}, .modules = {&before::lead}};
  GameDefinition definition = with_pony(pony);
  definition.modes.pop_back();
  const Game other(definition);
  EXPECT_THAT(
      reloaded_in(other, match).dropped,
      testing::IsSupersetOf(
          {R"(The component "skills" is gone, so 2 entities lost it.)",
           R"(The archetype "pony" no longer has the state "Trotting", so 1 entity went to the state "Resting".)",
           R"(The archetype "pony" has no place for the module "follow", so 1 entity stopped using it.)",
           R"(The value "sprint" of the field "setup.mode" is gone, so 1 entity had it reset.)"}));
}

TEST_F(Renaming, LostFieldsAndCutValuesAreListed) {
  Archetype pony = before::pony;
  pony.components = {narrowed::Skills{}};
  EXPECT_THAT(
      dropped_with(pony),
      ElementsAre(
          R"(The field "skills.home.x" is gone, so 2 entities lost its value.)",
          R"(The field "skills.home.y" is gone, so 2 entities lost its value.)",
          R"(The field "skills.medals.*" is gone or has fewer places, so 1 entity lost items.)",
          R"(The field "skills.motto" must be text of at most 4 bytes, so 1 entity had its value cut to fit.)",
          R"(The field "skills.xp" must be a whole number from 0 to 50, so 1 entity had its value cut to fit.)",
          R"(The value "grey" of the field "skills.coat" is gone, so 2 entities had it reset.)"));
}

TEST_F(Renaming, AModuleThatIsGoneLeavesTheOthersAlone) {
  const Module graze{"graze", idle_module};
  const Module drink{"drink", idle_module};
  const Archetype grazer{.name = "rider", .modules = {&before::lead, &graze}};
  const Archetype drinker{.name = "rider", .modules = {&before::lead, &drink}};
  const Game old_game(stable_of(grazer));
  const Game new_game(stable_of(drinker));
  const WorldState world =
      reloaded_in(new_game, match_on(tuned_stage(old_game, level_from({" "})))).checkpoint.world;
  const auto& modules = world.get<Pipeline>(entities_named(world, "rider").at(0)).modules;
  EXPECT_THAT(std::vector(modules.begin(), modules.end()),
              ElementsAre(new_game.id_of(before::lead), new_game.id_of(drink)));
}

TEST(Losses, EachTopicHasALimit) {
  Losses losses;
  for (int key = 0; key < 100; ++key) losses.add(Losses::Topic::Fields, std::to_string(key));
  losses.add(Losses::Topic::Tuning, "A key is gone");
  const std::vector<std::string> sentences = losses.sentences();
  ASSERT_EQ(sentences.size(), Losses::max_sentences_on_topic + 2);
  EXPECT_EQ(sentences.end()[-2], "The list leaves out 92 more of the losses of fields.");
  EXPECT_EQ(sentences.back(), "A key is gone.");
}

}  // namespace
}  // namespace mastaba::test
