#include <map>

#include "net/protocol/message.hpp"
#include "tests/shared/net/session/action/brawl.hpp"

namespace mastaba::test::brawl {
namespace {

// Throws a dart in one input of so many, and follows each drawn dart under all its ids.
struct Thrower {
  Thrower(Brawl& in, int interval_ticks) : brawl(in), client(in.join()) {
    client.input = [this, interval_ticks] {
      ++samples;
      const bool fire = throws_left > 0 && samples % interval_ticks == 0;
      if (fire) --throws_left;
      if (fire) ++throws;
      return Payload::of(Stick{.fire = fire});
    };
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) frame();
  }

  void frame() {
    brawl.harness.tick();
    std::vector<SpawnOutcome> fresh;
    client->take_spawn_outcomes(fresh);
    for (const SpawnOutcome& outcome : fresh) {
      outcomes.push_back(outcome);
      if (outcome.entity && dart_numbers.contains(outcome.provisional))
        dart_numbers[outcome.entity] = dart_numbers[outcome.provisional];
    }
    ++frames;
    const WorldState& drawn = client->drawn_world(client.now);
    for (const EntityId id : all_of(drawn, dart)) {
      const auto [known, is_new] = dart_numbers.try_emplace(id, flights.size());
      if (is_new) flights.push_back({.luck = drawn.get<Dart>(id).luck, .last_frame = frames - 1});
      Flight& flight = flights[known->second];
      if (flight.last_frame != frames - 1) ++gaps_and_doubles;
      if (flight.luck != drawn.get<Dart>(id).luck) ++changes_of_luck;
      if (!is_new && length(drawn.position(id) - flight.place) > 2 * dart_px_per_tick) ++jumps;
      flight.last_frame = frames;
      flight.place = drawn.position(id);
    }
  }

  struct Flight {
    int luck = 0;
    int last_frame = 0;
    Vec2 place;
  };

  Brawl& brawl;
  Client& client;
  int samples = 0;
  int throws_left = 0;
  int throws = 0;
  int frames = 0;
  int gaps_and_doubles = 0;
  int changes_of_luck = 0;
  int jumps = 0;
  std::map<EntityId, std::size_t> dart_numbers;
  std::vector<Flight> flights;
  std::vector<SpawnOutcome> outcomes;
};

TEST(PredictedSpawns, AreDrawnFromTheFrameOfThePressWithNoGapOrDouble) {
  Brawl brawl(definition());
  Thrower thrower(brawl, 5);
  thrower.throws_left = 100;
  for (int frame = 0; frame < 600; ++frame) {
    thrower.frame();
    ASSERT_EQ(std::ssize(thrower.flights), thrower.throws);
  }
  EXPECT_EQ(thrower.gaps_and_doubles, 0);
  EXPECT_EQ(thrower.client->stats().matched_spawns, 100U);
  EXPECT_EQ(thrower.jumps, 0);
  EXPECT_EQ(thrower.client->stats().rejected_spawns, 0U);
  EXPECT_EQ(brawl.times_told<Poof>(thrower.client), 100);
  EXPECT_TRUE(all_of(thrower.client->drawn_world(thrower.client.now), dart).empty());
}

TEST(PredictedSpawns, DrawTheSameChanceAsTheServer) {
  Brawl brawl(definition(), LinkConditions::from_flags(150, 0, 0));
  Thrower thrower(brawl, 3);
  thrower.throws_left = 20;
  thrower.run(120);
  EXPECT_EQ(thrower.changes_of_luck, 0);
  ASSERT_EQ(thrower.flights.size(), 20U);
  EXPECT_NE(thrower.flights[0].luck, thrower.flights[1].luck);
}

TEST(PredictedSpawns, StayWhenTheirInputIsLate) {
  Brawl brawl(definition(), LinkConditions::from_flags(150, 0, 0));
  Thrower thrower(brawl, 1);
  brawl.harness.network.set_conditions(thrower.client.address, SimulatedNetwork::Direction::Outgoing,
                                       {.loss = 1});
  thrower.throws_left = 1;
  thrower.run(10);
  brawl.harness.network.reset_conditions(thrower.client.address);
  thrower.run(80);
  EXPECT_EQ(thrower.flights.size(), 1U);
  EXPECT_EQ(thrower.gaps_and_doubles, 0);
  EXPECT_EQ(thrower.jumps, 0);
  EXPECT_EQ(thrower.client->stats().matched_spawns, 1U);
  EXPECT_EQ(brawl.times_told<Poof>(thrower.client), 1);
}

TEST(PredictedSpawns, ThatNoSnapshotShowsCountAsMatchedAndAreToldOfOnce) {
  Brawl brawl(definition());
  Thrower thrower(brawl, 7);
  brawl.arrange([&](ServerContext world) { world[thrower.client->self()].get<Tally>().dart_life_ticks = 1; });
  thrower.run(30);
  thrower.throws_left = 30;
  thrower.run(300);
  EXPECT_EQ(thrower.client->stats().matched_spawns, 30U);
  EXPECT_TRUE(
      std::ranges::any_of(thrower.outcomes, [](const SpawnOutcome& outcome) { return !outcome.entity; }));
  EXPECT_EQ(brawl.times_told<Poof>(thrower.client), 30);
}

TEST(PredictedSpawns, ThatTheServerNeverMakesAreRemovedAndReported) {
  Brawl brawl(definition());
  Thrower thrower(brawl, 1);
  brawl.arrange([&](ServerContext world) { world[thrower.client->self()].get<Tally>().is_jammed = true; });
  thrower.throws_left = 1;
  thrower.run(25);
  ASSERT_EQ(thrower.outcomes.size(), 1U);
  EXPECT_TRUE(thrower.outcomes[0].rejected);
  EXPECT_TRUE(thrower.dart_numbers.contains(thrower.outcomes[0].provisional));
  EXPECT_LT(thrower.flights.at(0).last_frame, thrower.frames);
}

TEST(PredictedSpawns, MakeWayWhenTheServersWorldGrowsIntoTheirSlots) {
  Brawl brawl(definition(), LinkConditions::from_flags(300, 0, 0));
  Thrower thrower(brawl, 1);
  brawl.arrange([](ServerContext world) {
    for (int i = 0; i < 40; ++i) world.spawn(puck, {100, 100});
  });
  thrower.throws_left = 1;
  thrower.run(60);
  EXPECT_EQ(thrower.outcomes.size(), 2U);
  EXPECT_EQ(thrower.flights.size(), 1U);
  EXPECT_EQ(thrower.gaps_and_doubles, 0);
}

TEST(PredictedSpawns, StayDrawnWhenTheirOwnerGivesThemUp) {
  Brawl brawl(definition());
  Thrower thrower(brawl, 1);
  brawl.arrange(
      [&](ServerContext world) { world[thrower.client->self()].get<Tally>().dart_life_ticks = 50; });
  thrower.run(30);
  thrower.throws_left = 1;
  thrower.run(20);
  brawl.arrange(
      [&](ServerContext world) { world[all_of(brawl.harness.world(), dart).at(0)].remove<Owner>(); });
  thrower.run(25);
  EXPECT_EQ(thrower.flights.at(0).last_frame, thrower.frames);
  EXPECT_EQ(thrower.gaps_and_doubles, 0);
}

TEST(PredictedSpawns, AreReportedGoneWhenTheirEpochEnds) {
  Brawl brawl(definition());
  Thrower thrower(brawl, 1);
  brawl.arrange([](ServerContext world) { world.progress().wants_next_level = true; });
  thrower.throws_left = 1;
  thrower.run(40);
  ASSERT_EQ(thrower.outcomes.size(), 1U);
  EXPECT_FALSE(thrower.outcomes[0].entity);
}

TEST(PredictedSpawns, NeedATimeline) {
  Brawl brawl(definition());
  const Client& client = brawl.join();
  brawl.arrange([&](ServerContext world) {
    EXPECT_THAT([&] { world[client->self()].spawn(flag, {}); },
                testing::ThrowsMessage<std::logic_error>(
                    testing::HasSubstr("'flag', so give that archetype .timeline")));
  });
}

TEST(PredictedSpawns, JudgeTheirHitsByWhatTheirOwnerSaw) {
  Brawl brawl(definition(), LinkConditions::from_flags(150, 0, 0));
  Client& runner = brawl.join({40, 280});
  Thrower thrower(brawl, 1);
  runner.input = [] { return Payload::of(Stick{{1, 0}}); };
  thrower.run(60);
  thrower.throws_left = 1;
  thrower.run(12);
  const Fixed drawn_x = thrower.client->drawn_world(thrower.client.now).position(runner->self()).x;
  const Tick tick = thrower.client->world().tick();
  while (brawl.harness.world().tick() < tick - 1) brawl.harness.tick();
  brawl.arrange([&](ServerContext world) {
    const ServerActor thrown = world[all_of(brawl.harness.world(), dart).at(0)];
    EXPECT_LE(abs(box_seen_by(thrown, world[runner->self()]).feet().x - drawn_x), 2 * walk_px_per_tick);
    EXPECT_GT(world[runner->self()].position().x - drawn_x, 8 * walk_px_per_tick);
  });
}

}  // namespace
}  // namespace mastaba::test::brawl
