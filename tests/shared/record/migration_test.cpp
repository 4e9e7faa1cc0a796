#include <gtest/gtest.h>

#include "record/file_encoder.hpp"
#include "record/playback.hpp"
#include "sim/players.hpp"
#include "tests/shared/record/matches.hpp"

// One small game in two releases.

namespace mastaba::test {
namespace {

void do_nothing(Actor /*self*/) {}
const Module pilot{"pilot", do_nothing};
const Module autopilot{"autopilot", do_nothing};
const Module brake{"brake", do_nothing};
const State rolling{.name = "Rolling"};
const State parked{.name = "Parked"};
const State wrecked{.name = "Wrecked"};
const Archetype umpire{.name = "umpire", .reach = Reach::Everyone};

GameDefinition carts_of(std::uint32_t rules_revision, const Archetype& cart, System roll) {
  return {.name = "carts",
          .rules_revision = rules_revision,
          .input = &description_of<Reins>(),
          .player = &cart,
          .match = &umpire,
          .systems = {roll},
          .modes = {{"free"}}};
}

namespace old_release {

struct Cargo {
  std::int16_t coins = 0;
  std::int32_t rust = 0;

  static constexpr auto describe() {
    return component("cargo", Sees::Everyone, field("coins", &Cargo::coins), field("rust", &Cargo::rust));
  }
};

void roll(Context world) {
  world.each<Cargo, Reins>([](Actor self, Cargo& cargo, const Reins& reins) {
    self.get<Position>().local.x += reins.pull;
    ++cargo.coins;
    ++cargo.rust;
  });
}

const Archetype cart{.name = "cart",
                     .components = {Cargo{}, Body{}},
                     .states = {&parked, &wrecked, &rolling},
                     .modules = {&pilot},
                     .spare_modules = {&autopilot}};

const Game game(carts_of(1, cart, roll));

}  // namespace old_release

// Cargo gains gems, loses rust and widens coins. A cart gains fuel and a brake, and loses its body and a
// state. It rolls twice as fast.
namespace new_release {

struct Cargo {
  std::int32_t gems = 0;
  std::int64_t coins = 0;

  static constexpr auto describe() {
    return component("cargo", Sees::Everyone, field("gems", &Cargo::gems), field("coins", &Cargo::coins));
  }
};

struct Fuel {
  std::int32_t litres = 0;

  static constexpr auto describe() { return component("fuel", Sees::Server, field("litres", &Fuel::litres)); }
};

void roll(ServerContext world) {
  world.each<Fuel, Reins>([](ServerActor self, Fuel& fuel, const Reins& reins) {
    self.get<Position>().local.x += 2 * reins.pull;
    --fuel.litres;
  });
}

const Archetype cart{.name = "cart",
                     .components = {Fuel{50}, Cargo{.gems = 3}},
                     .states = {&rolling, &parked},
                     .modules = {&brake, &pilot},
                     .spare_modules = {&autopilot}};

const Game game(carts_of(2, cart, roll));

}  // namespace new_release

constexpr EntityId first_cart{2, 1};
constexpr EntityId second_cart{3, 1};

// Two carts join, and the first rolls a pixel in each of 400 ticks.
class Migration : public testing::Test {
 protected:
  Migration() {
    const Game& game = old_release::game;
    const auto stage = tuned_stage(game, level_from({"    "}));
    Checkpoint match{stage, create_world(*stage, {}, 1)};
    WorldState& world = match.world;
    const std::vector commands{game.command(Join{{.low = 1}, PlayerName::of("Ka")}),
                               game.command(Join{{.low = 2}}), game.command(Reins{1}, first_cart)};
    stored_recording = record_ticks(match, 400, {{1, commands}});
    world.get<Behaviour>(second_cart).state = game.kind(game.id_of(old_release::cart)).states[1];
    world.get<Pipeline>(second_cart).modules.items[0] = game.id_of(autopilot);
    stored_save = encode_save(match);
  }

  Buffer stored_recording;
  Buffer stored_save;
};

std::vector<std::string_view> modules_of(const WorldState& world, EntityId entity) {
  std::vector<std::string_view> names;
  for (const ModuleId module : world.get<Pipeline>(entity).modules)
    names.push_back(world.game().module(module).name);
  return names;
}

TEST_F(Migration, TheOldSaveLoadsAndPlaysByTheNewRules) {
  Checkpoint match = resume_from(new_release::game, recording_of(stored_save)).checkpoint;
  const WorldState& world = match.world;
  EXPECT_EQ(invalid_component(world), "");
  EXPECT_EQ(find_player(world, {.low = 1}), first_cart);
  EXPECT_EQ(world.get<Player>(first_cart).name.view(), "Ka");
  EXPECT_EQ(world.get<new_release::Cargo>(first_cart).coins, 400);
  EXPECT_EQ(world.get<new_release::Cargo>(first_cart).gems, 3);
  EXPECT_FALSE(world.has<Body>(first_cart));
  EXPECT_EQ(state_of(world, first_cart).name, "Parked");
  EXPECT_EQ(state_of(world, second_cart).name, "Rolling");
  EXPECT_EQ(modules_of(world, first_cart), (std::vector<std::string_view>{"brake", "pilot"}));
  EXPECT_EQ(modules_of(world, second_cart), (std::vector<std::string_view>{"brake", "autopilot"}));

  play_ticks(match, 1);
  EXPECT_EQ(world.position(first_cart).x, 402);
  EXPECT_EQ(world.get<new_release::Fuel>(first_cart).litres, 49);
}

TEST_F(Migration, TheMatchAndThePlayersOutlastNewNames) {
  const Archetype judge{.name = "judge", .states = {&parked}, .reach = Reach::Everyone};
  Archetype wagon = new_release::cart;
  wagon.name = "wagon";
  GameDefinition definition = new_release::game.definition();
  definition.match = &judge;
  definition.player = &wagon;
  const Game game(definition);
  const WorldState world = resume_from(game, recording_of(stored_save)).checkpoint.world;
  EXPECT_EQ(phase_of(world), "Parked");
  EXPECT_EQ(archetype_of(world, find_player(world, {.low = 1})).name, "wagon");
  EXPECT_EQ(world.get<new_release::Cargo>(first_cart).coins, 400);

  const Recording recording = recording_of(stored_recording);
  Playback playback(game, recording);
  playback.seek(10);
  EXPECT_EQ(playback.world().position(first_cart).x, 10);
}

TEST_F(Migration, TheOldRecordingShowsWhatHappenedThen) {
  const Recording recording = recording_of(stored_recording);
  Playback playback(new_release::game, recording);
  for (const int tick : {400, 10, 300, 302}) {
    playback.seek(tick);
    EXPECT_EQ(playback.world().position(first_cart).x, tick);
    EXPECT_EQ(playback.world().get<new_release::Cargo>(first_cart).coins, tick);
  }
}

TEST_F(Migration, RecoveryTakesTheLastKeyframeAloneOnlyUnderNewRules) {
  const Recording recording = recording_of(stored_recording);
  EXPECT_EQ(resume_from(old_release::game, recording).checkpoint.world.tick(), 400);
  const Resumption resumed = resume_from(new_release::game, recording);
  EXPECT_TRUE(resumed.other_rules);
  EXPECT_EQ(resumed.checkpoint.world.tick(), 300);
  EXPECT_EQ(resumed.checkpoint.world.get<Reins>(first_cart).pull, 1);
}

}  // namespace
}  // namespace mastaba::test
