#include <gmock/gmock.h>

#include "server/replication/room_feed.hpp"
#include "tests/support/harness/harness.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

using namespace std::chrono_literals;

TEST(Overload, SnapshotsGiveWayFirstThenNewcomersAndBothComeBack) {
  Harness harness(endless_room(tomb_level()));
  Time tick_time = 1ms;
  harness.tick_server = [&](Time now) {
    harness.server->tick(now);
    harness.server->note_tick_time(tick_time);
  };
  Client& ada = harness.join();
  harness.let_play(ada, BrainKind::Play);
  const auto snapshots_in_second_of = [&](Time each_tick) {
    tick_time = each_tick;
    const std::uint64_t before = harness.server->stats().snapshots;
    harness.run(ticks_per_second);
    return harness.server->stats().snapshots - before;
  };
  snapshots_in_second_of(1ms);
  EXPECT_EQ(snapshots_in_second_of(16ms), 30U);
  EXPECT_EQ(snapshots_in_second_of(17ms), 30U);
  EXPECT_TRUE(harness.server->census().admits);
  EXPECT_EQ(snapshots_in_second_of(17ms), 20U);
  EXPECT_EQ(snapshots_in_second_of(17ms), 15U);
  EXPECT_THAT(harness.log,
              testing::Contains("overloaded: sending 15 snapshots a second, and admitting no new players"));

  const Client& bob = harness.join();
  harness.run(3 * ticks_per_second);
  EXPECT_EQ(bob->status().message, "the server is too busy for new players");
  EXPECT_GT(ada->stats().interpolation_delay, 4 * 1'000'000us / ticks_per_second);
  tick_time = 5ms;
  EXPECT_TRUE(harness.all_play());
  EXPECT_TRUE(harness.run_until([&] { return harness.server->census().snapshot_hz == 30; }));
  EXPECT_EQ(ada->stats().decode_errors, 0U);
}

TEST(Overload, OneLongStallIsNone) {
  LoadGovernor governor;
  for (int tick = 0; tick < ticks_per_second; ++tick)
    EXPECT_FALSE(governor.note_tick(tick == 7 ? 5000ms : 5ms));
}

// Counts the deaths in a room of so many players, and those that one of them hears of.
std::pair<std::ptrdiff_t, std::ptrdiff_t> deaths_among(int players) {
  RoomOptions room{.rotation = {round_on(tomb_level("colosseum"), {{"hero.health.max_points", 1}})},
                   .endless = true};
  room.bots = {.count = players - 1, .brain = {.kind = BrainKind::Load}};
  Harness harness(room);
  harness.check_views = harness.keep_past = false;
  const Client& ada = harness.join();
  EXPECT_TRUE(harness.all_play());
  harness.run(2);
  const auto is_death = [](const WorldEvent& event) {
    return tomb::game().read<tomb::Died>(event).has_value();
  };
  const Tick from_tick = harness.world().tick();
  harness.run(4 * ticks_per_second);
  harness.room().hold(true);
  harness.run(10);
  return {std::ranges::count_if(
              harness.events,
              [&](const TimedEvent& timed) { return timed.tick > from_tick && is_death(timed.event); }),
          std::ranges::count_if(ada.events, is_death)};
}

TEST(Crowds, OnlyInOneDoesADeathReachJustThoseNearby) {
  const auto [all_of_few, heard_of_few] = deaths_among(max_players_who_witness_all);
  EXPECT_GT(all_of_few, 10);
  EXPECT_GE(heard_of_few, all_of_few);
  const auto [all_of_many, heard_of_many] = deaths_among(max_players_who_witness_all + 1);
  EXPECT_GT(heard_of_many, 0);
  EXPECT_LT(heard_of_many, all_of_many);
}

TEST(Crowds, RoundingMovesNobodyByMoreThanHalfAPixel) {
  RoomOptions room = endless_room(tomb_level("colosseum"));
  room.bots = {.count = 32, .brain = {.kind = BrainKind::Load}};
  Harness harness(room);
  const Client& ada = harness.join();
  ASSERT_TRUE(harness.all_play());
  Fixed worst_px;
  for (int tick = 0; tick < 3 * ticks_per_second; ++tick) {
    harness.tick();
    const WorldState& seen = ada->received_world();
    seen.each<Body>([&](EntityId entity, const Body& /*body*/) {
      const Vec2 error = seen.position(entity) - harness.world_at(seen.tick()).position(entity);
      worst_px = std::max({worst_px, abs(error.x), abs(error.y)});
    });
  }
  EXPECT_GT(worst_px, 0);
  EXPECT_LE(worst_px, 0.5_fx);
}

TEST(Crowds, AClientThatDoesNotUnpackTheOthersStillCountsThem) {
  RoomOptions room = endless_room(tomb_level("colosseum"));
  room.bots = {.count = 16, .brain = {.kind = BrainKind::Load}};
  Harness harness(room);
  harness.check_views = false;
  const Client& ada = harness.join({.predict = false, .unpacks = Unpacks::AllButKeepsCore});
  harness.run(ticks_per_second);
  ViewIndex views(tomb::game());
  views.rebuild(harness.world_at(ada->received_world().tick()));
  WorldState view(tomb::game());
  views.fill(Viewer::of(ada->self()), view);
  int others = -1;
  view.each<Player>([&](EntityId hero, const Player& /*player*/) {
    ++others;
    EXPECT_EQ(ada->received_world().alive(hero), hero == ada->self());
  });
  EXPECT_EQ(ada->stats().visible_players, others);
  EXPECT_EQ(difference(ada->received_world(), view, ada->self()), "");
}

}  // namespace
}  // namespace mastaba::test
