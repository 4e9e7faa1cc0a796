#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

Vec2 drawn_place(const Client& viewer, EntityId entity) {
  return viewer->drawn_world(viewer.now).position(entity);
}

// A hero spawns over a wide platform that goes back and forth at 1 px a tick.
Level ferry_level() {
  Level level = hall_level(std::string(30, ' '));
  level.objects.push_back({.traits = {"spawn"}, .bounds = {{240, 100}, {240, 100}}});
  level.objects.push_back(
      {.traits = {"platform", {{"travel_px.x", Fixed(120)}}}, .bounds = {{20, 120}, {340, 128}}});
  return level;
}

TEST(Platforms, AreRiddenWithoutCorrectionsAndNobodyLeapsOnOrOffThem) {
  Harness harness(endless_room(ferry_level()), {.delay = 75ms});
  Client& rider = harness.join();
  const Client& watcher = harness.join({.spectate = true});
  ASSERT_TRUE(harness.all_play());
  harness.run(2 * ticks_per_second);
  rider.input = pressing_jump(70, /*times=*/100);

  const EntityId hero = rider->self();
  const std::uint64_t corrections = rider->stats().corrections;
  Vec2 watched = drawn_place(watcher, hero);
  int changes_of_parent = 0;
  for (int tick = 0; tick < 15 * ticks_per_second; ++tick) {
    const EntityId parent = harness.world().get<Position>(hero).parent;
    harness.tick();
    changes_of_parent += harness.world().get<Position>(hero).parent != parent ? 1 : 0;
    const Vec2 before = watched;
    watched = drawn_place(watcher, hero);
    ASSERT_LE(abs(watched.x - before.x), 6) << tick;  // unfaded, it would leap by the view's lag: 15 px
  }
  EXPECT_GT(changes_of_parent, 20);
  EXPECT_EQ(rider->stats().corrections, corrections);

  rider.input = {};
  harness.run(3 * ticks_per_second);
  const auto place_on_parent = [&](const WorldState& world) { return world.get<Position>(hero).local; };
  EXPECT_LT(length(place_on_parent(watcher->drawn_world(watcher.now)) - place_on_parent(harness.world())), 1);
}

TEST(Drawing, ShowsEachEventOfAnotherOnce) {
  Harness harness(endless_room(hall_level("  S  S  ")), {.delay = 40ms});
  Client& jumper = harness.join();
  const Client& watcher = harness.join();
  ASSERT_TRUE(harness.all_play());
  harness.run(2 * ticks_per_second);
  jumper.input = pressing_jump(70, /*times=*/3);
  harness.run(6 * ticks_per_second);
  const auto is_jump = [](const WorldEvent& event) {
    return tomb::game().read<tomb::Jumped>(event).has_value();
  };
  EXPECT_EQ(std::ranges::count_if(watcher.events, is_jump), 3);
}

TEST(Drawing, FadesACorrectionOut) {
  Harness harness(endless_room(hall_level("  S" + std::string(40, ' '))), {.delay = 50ms});
  Client& client = harness.join();
  harness.run(3 * ticks_per_second);
  const EntityId hero = client->self();
  const Fixed start_x = drawn_place(client, hero).x;
  // The server hears of a short run that the client knows nothing of.
  const Tick first = client->world().tick() + 1;
  edit_inputs(client, [&](InputsHeader& header, std::vector<TickInput>& inputs) {
    for (Tick age = 0; age < std::ssize(inputs); ++age) {
      const Tick tick = header.newest_tick - age;
      if (tick >= first && tick < first + 6) inputs[age].payload = Payload::of(tomb::Input{.stick_x = 15});
    }
  });
  Fixed widest_gap_px;
  for (int tick = 0; tick < ticks_per_second; ++tick) {
    const Fixed drawn_before = drawn_place(client, hero).x;
    const Fixed gap_before = client->world().position(hero).x - drawn_before;
    harness.tick();
    const Fixed gap = client->world().position(hero).x - drawn_place(client, hero).x;
    widest_gap_px = std::max(widest_gap_px, gap);
    ASSERT_LE(drawn_place(client, hero).x - drawn_before, std::max(gap, gap_before) / 2 + 0.1_fx) << tick;
  }
  EXPECT_GT(widest_gap_px, 4);
  EXPECT_GT(drawn_place(client, hero).x, start_x + 10);
  EXPECT_LT(abs(drawn_place(client, hero).x - harness.world().position(hero).x), 0.1_fx);
}

TEST(Drawing, NeverSlidesAHeroToANearbySpawn) {
  const RoomOptions room{
      .rotation = {round_on(
          hall_level("  S^^^^^  "),
          {{"life.spike_damage", 6}, {"life.spike_bounce_px_per_tick", 0}, {"life.spawn_shield_ticks", 0}})},
      .endless = true};
  Harness harness(room, {.delay = 50ms});
  Client& client = harness.join();
  const Client& watcher = harness.join({.spectate = true});
  ASSERT_TRUE(harness.all_play());
  harness.run(ticks_per_second);
  const EntityId hero = client->self();
  const Fixed spawn_x = harness.world().position(hero).x;
  client.input = holding({.stick_x = tomb::Input::walk_tilt});
  ASSERT_TRUE(harness.run_until([&] { return state_of(harness.world(), hero).name == "Dead"; }));
  client.input = nullptr;
  harness.run(ticks_per_second);
  const Fixed grave_x = harness.world().position(hero).x;
  ASSERT_TRUE(grave_x > spawn_x + 4 && grave_x < spawn_x + 30);

  for (int tick = 0; tick < ticks_per_second; ++tick) {
    harness.tick();
    for (const Client& viewer : harness.clients) {
      const Fixed x = drawn_place(viewer, hero).x;
      ASSERT_TRUE(abs(x - grave_x) <= 1 || abs(x - spawn_x) <= 1) << x.round();
    }
  }
  EXPECT_EQ(drawn_place(watcher, hero).x, spawn_x);
  EXPECT_EQ(drawn_place(client, hero).x, spawn_x);
}

}  // namespace
}  // namespace mastaba::test
