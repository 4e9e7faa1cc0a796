#include "mastaba/tools/math.hpp"
#include "mastaba/tools/turning.hpp"
#include "net/session/snap_meter.hpp"
#include "tests/shared/net/session/action/brawl.hpp"

namespace mastaba::test::brawl {
namespace {

ClientSession::SampleInput walking(Vec2 way) {
  return [way] { return Payload::of(Stick{way}); };
}

Vec2 drawn_place(Client& client, EntityId entity) { return client->drawn_world(client.now).position(entity); }

// The longest step that the client draws the entity taking, from one frame to the next.
Fixed longest_step_px(Brawl& brawl, Client& client, EntityId entity, int frames) {
  Fixed longest;
  for (int frame = 0; frame < frames; ++frame) {
    const Vec2 before = drawn_place(client, entity);
    brawl.harness.tick();
    longest = std::max(longest, length(drawn_place(client, entity) - before));
  }
  return longest;
}

TEST(SharedTimeline, EveryPlayerPredictsAnotherByItsLastInputButASpectatorInterpolates) {
  Brawl brawl(definition(shared_fighter));
  Client& walker = brawl.join();
  const Client& other = brawl.join();
  const Client& spectator = brawl.harness.join({.spectate = true}, &brawl.game);
  walker.input = walking({1, 0});
  brawl.harness.run(90);
  const WorldState predicted = other->world();
  EXPECT_GT(predicted.tick(), brawl.harness.world().tick());
  brawl.harness.run(30);
  EXPECT_EQ(predicted.position(walker->self()),
            brawl.harness.world_at(predicted.tick()).position(walker->self()));
  EXPECT_TRUE(spectator->received_world().alive(walker->self()));
  EXPECT_FALSE(spectator->predicts(walker->self()));
}

TEST(SharedTimeline, JudgesAHitWhereTheShooterGuessedItsTargetToBe) {
  Brawl brawl(definition(shared_fighter), LinkConditions::from_flags(200, 0, 0));
  Client& target = brawl.join();
  Client& shooter = brawl.join();
  target.input = walking({1, 0});
  brawl.harness.run(60);
  target.input = walking({-1, 0});
  brawl.harness.run(8);
  const Fixed drawn_x = drawn_place(shooter, target->self()).x;
  const Tick tick = shooter->world().tick();
  while (brawl.harness.world().tick() < tick) brawl.harness.tick();
  brawl.arrange([&](ServerContext world) {
    EXPECT_LE(abs(box_seen_by(world[shooter->self()], world[target->self()]).feet().x - drawn_x),
              2 * walk_px_per_tick);
    EXPECT_GT(drawn_x - world[target->self()].position().x, 12 * walk_px_per_tick);
  });
}

TEST(Easing, FadesAnErrorAtItsArchetypesRateButShowsATeleportAtOnce) {
  Archetype slow = shared_fighter;
  slow.easing = Easing{.max_px_per_tick = 1, .snap_px = 50};
  Brawl brawl(definition(slow));
  const EntityId moved = brawl.join({100, 300})->self();
  Client& client = brawl.join();
  brawl.arrange([&](ServerContext world) { world[moved].move_to({130, 300}); });
  EXPECT_THAT(longest_step_px(brawl, client, moved, 90), testing::AllOf(testing::Gt(0.9_fx), testing::Le(2)));
  EXPECT_EQ(drawn_place(client, moved), (Vec2{130, 300}));
  brawl.arrange([&](ServerContext world) { world[moved].teleport({140, 300}); });
  EXPECT_EQ(longest_step_px(brawl, client, moved, 30), 10);
  brawl.arrange([&](ServerContext world) { world[moved].move_to({200, 300}); });
  EXPECT_EQ(longest_step_px(brawl, client, moved, 30), 60);
}

TEST(Snaps, AreJumpsThatNoRuleDeclared) {
  Brawl brawl(definition(shared_fighter));
  const EntityId moved = brawl.join({100, 300})->self();
  Client& client = brawl.join();
  SnapMeter meter;
  const auto watch = [&] {
    for (int frame = 0; frame < 30; ++frame) {
      brawl.harness.tick();
      meter.note_frame(client->drawn_world(client.now));
    }
    return meter.snaps();
  };
  brawl.arrange([&](ServerContext world) { world[moved].teleport({400, 300}); });
  EXPECT_EQ(watch(), 0U);
  brawl.arrange([&](ServerContext world) { world[moved].move_to({100, 300}); });
  EXPECT_EQ(watch(), 1U);
}

TEST(InputDelay, HoldsAnInputBackAndShortensThePrediction) {
  const auto measure = [](int delay_ticks) {
    GameDefinition delayed = definition(shared_fighter);
    delayed.input_delay_ticks = delay_ticks;
    Brawl brawl(delayed, LinkConditions::from_flags(150, 0, 0));
    Client& client = brawl.join();
    const std::uint64_t corrections = client->stats().corrections;
    const Tick lead_ticks = client->world().tick() - brawl.harness.world().tick();
    client.input = walking({1, 0});
    int frames = 0;
    for (; frames < 30 && client->world().position(client->self()).x == 40; ++frames) brawl.harness.tick();
    brawl.harness.run(60);
    EXPECT_EQ(client->stats().corrections, corrections);
    return std::pair(frames, lead_ticks);
  };
  const auto [frames, lead_ticks] = measure(0);
  EXPECT_EQ(frames, 1);
  EXPECT_EQ(measure(3), std::pair(4, lead_ticks - 3));
}

// Far more than a snapshot holds.
TEST(SharedTimeline, NeverPredictsFromAnOldRecordAndInterpolatesTheFarthestOfTooMany) {
  Brawl brawl(definition(shared_fighter));
  brawl.harness.check_views = false;
  Client& client = brawl.join();
  brawl.arrange([](ServerContext world) {
    for (int i = 0; i < 100; ++i)
      world.spawn(puck, {60 + 5 * i, 280})->get<Velocity>().px_per_tick.y = Fixed::ratio(i, 50);
  });
  const std::vector<EntityId> pucks = all_of(brawl.harness.world(), puck);
  for (int tick = 0; tick < 400; ++tick) {
    // Each shove makes all their changes long at once.
    if (tick % 100 == 99) {
      brawl.arrange([&](ServerContext world) {
        for (const EntityId id : pucks)
          world[id].add(
              Tally{.digest = static_cast<std::uint32_t>(world.random().next()), .count = tick << 20});
      });
    }
    brawl.harness.tick();
    const WorldState& got = client->received_world();
    for (const EntityId id : pucks) {
      if (client->predicts(id)) {
        ASSERT_EQ(difference(got, brawl.harness.world_at(got.tick()), id), "");
      }
    }
  }
  brawl.harness.run(90);
  EXPECT_TRUE(client->predicts(pucks.front()));
  EXPECT_FALSE(client->predicts(pucks.back()));
  EXPECT_TRUE(client->drawn_world(client.now).alive(pucks.back()));
  EXPECT_EQ(client->stats().decode_errors, 0U);
}

void steer(Actor self) {
  Fixed& degrees = self.get<turning::Heading>().degrees;
  degrees = math::wrapped(degrees + self.get<Stick>().walk.x * 4);
}
const State steering{.name = "Steering", .update = steer};
const Archetype car{
    .name = "car", .components = {turning::Heading{}}, .states = {&steering}, .timeline = Timeline::Everyone};

TEST(SharedTimeline, AHeadingIsDrawnSmoothlyRoundTheCircleAndThroughAWrongGuess) {
  GameDefinition cars = definition(car);
  cars.commands = {cars.commands.back()};
  cars.archetypes = {};
  cars.systems = {run_behaviour};
  Brawl brawl(cars, LinkConditions::from_flags(200, 0, 0));
  Client& driver = brawl.join();
  Client& rival = brawl.join();
  Client& spectator = brawl.harness.join({.spectate = true}, &brawl.game);
  const auto drawn = [&](Client& by) {
    return by->drawn_world(by.now).get<turning::Heading>(driver->self()).degrees;
  };
  driver.input = walking({1, 0});
  brawl.harness.run(90);
  for (int frame = 0; frame < 200; ++frame) {
    if (frame == 100) driver.input = {};
    const Fixed by_rival = drawn(rival);
    const Fixed by_spectator = drawn(spectator);
    brawl.harness.tick();
    // Unsmoothed, the rival's would leap by 48 degrees, and the spectator's by 8 in every other frame.
    ASSERT_LT(abs(math::wrapped(drawn(rival) - by_rival)), 13) << frame;
    ASSERT_LT(abs(math::wrapped(drawn(spectator) - by_spectator)), 6) << frame;
  }
  const Fixed truth = brawl.harness.world().get<turning::Heading>(driver->self()).degrees;
  for (Client* client : {&driver, &rival, &spectator})
    EXPECT_LT(abs(math::wrapped(drawn(*client) - truth)), 0.25_fx);
}

}  // namespace
}  // namespace mastaba::test::brawl
