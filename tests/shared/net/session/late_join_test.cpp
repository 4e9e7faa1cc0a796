#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

Round raid_round(std::uint64_t noise_seed) {
  Level level = with_noise(hall_level("  S   R   D     R    R   E "), 210, noise_seed);
  level.traits.properties.push_back({"mode", std::string("raid")});
  return round_on(level, {{"match.countdown_ticks", 10}, {"match.results_ticks", 120}});
}

// The doors, relics and scores that a client knows of.
std::string raid_as_seen_by(const Client& client) {
  std::string seen;
  const WorldState& world = client->received_world();
  world.each<>([&](EntityId entity) {
    const std::string_view kind = archetype_of(world, entity).name;
    if (kind == "door" || kind == "relic") seen.append(state_of(world, entity).name).append(" ");
  });
  for (const Standing& standing : client->leaderboard().leaders) {
    if (standing.points != 0) seen += standing.name + "=" + std::to_string(standing.points);
  }
  return seen;
}

class Raiders : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NO_FATAL_FAILURE(open_the_door()); }

  void open_the_door() {
    ada.input = holding({.stick_x = tomb::Input::full_tilt});
    ASSERT_TRUE(
        harness.run_until([&] { return ada.playing() && ada->world().position(ada->self()).x > 200; }));
    ada.input = nullptr;
    harness.run(3 * ticks_per_second);
    ASSERT_EQ(raid_as_seen_by(ada), "Open Gleaming Gleaming Ada=5");
  }

  // It stops for four seconds in the middle of its download.
  Client& join_slowly(const std::function<void()>& meanwhile) {
    Client& late = harness.join();
    EXPECT_TRUE(harness.run_until([&] { return late->status().downloaded_bytes > 0; }));
    EXPECT_EQ(late->status().state, SessionState::Downloading);
    late.frame_ticks = 0;
    meanwhile();
    harness.run(4 * ticks_per_second);
    late.frame_ticks = 1;
    return late;
  }

  Harness harness{{.rotation = {raid_round(1), raid_round(2)}}, {.delay = 50ms, .loss = 0.05}};
  Client& ada = harness.join({.name = "Ada"});
};

TEST_F(Raiders, OneWhoJoinsLateAndLoadsSlowlySeesTheSameDoorsRelicsAndScores) {
  const Client& late = join_slowly([] {});
  ASSERT_TRUE(harness.all_play());
  harness.run(3 * ticks_per_second);
  EXPECT_EQ(raid_as_seen_by(late), raid_as_seen_by(ada));
}

TEST_F(Raiders, SoDoesOneWhoIsStillLoadingWhenTheMapChanges) {
  ada.input = holding({.stick_x = tomb::Input::full_tilt});
  ASSERT_TRUE(harness.run_until([&] { return harness.world().get<Progress>(world_entity).over; }));
  const Client& late = join_slowly([&] {
    EXPECT_EQ(harness.room().epoch(), 1U);
    ada.input = nullptr;
  });
  ASSERT_EQ(harness.room().epoch(), 2U);
  ASSERT_NO_FATAL_FAILURE(open_the_door());
  ASSERT_TRUE(harness.all_play());
  harness.run(3 * ticks_per_second);
  EXPECT_EQ(late->stage()->level(), harness.room().stage()->level());
  EXPECT_EQ(raid_as_seen_by(late), raid_as_seen_by(ada));
  EXPECT_EQ(late->stats().decode_errors, 0U);
}

TEST_F(Raiders, OneWhoResumesFromANewPortKeepsHeroAndScore) {
  const EntityId hero = ada->self();
  const Client& again = harness.join({.name = "Ada"});
  ASSERT_TRUE(harness.run_until([&] { return again.playing(); }));
  harness.run(3 * ticks_per_second);
  EXPECT_EQ(again->self(), hero);
  EXPECT_EQ(again->leaderboard().player_count, 1);
  EXPECT_EQ(raid_as_seen_by(again), "Open Gleaming Gleaming Ada=5");
}

TEST(Downloads, NeverTimeOutWhileBytesFlow) {
  Harness harness(endless_room(with_noise(hall_level("  S  "), 2800, 1)), {.delay = 1s, .loss = 0.2});
  const Client& client = harness.join();
  const auto downloads = [&] { return client->status().state == SessionState::Downloading; };
  ASSERT_TRUE(harness.run_until(downloads, 90));
  const Tick start = harness.world().tick();
  ASSERT_TRUE(harness.run_until(std::not_fn(downloads), 900));
  EXPECT_NE(client->stage(), nullptr);
  EXPECT_GT(harness.world().tick() - start, 70 * ticks_per_second);  // longer than any time limit
  EXPECT_TRUE(harness.all_play());
}

TEST(Downloads, StartAgainWhenTheServerCrashes) {
  Harness harness(endless_room(with_noise(hall_level("  S  "), 420, 1)), {.delay = 50ms});
  const Client& client = harness.join();
  ASSERT_TRUE(harness.run_until([&] { return client->status().downloaded_bytes > 0; }));
  harness.restart_server();
  EXPECT_TRUE(harness.all_play(13));
}

TEST(Crowds, WithFiveThousandInViewTheOwnHeroIsAlwaysSentAndTheRestInTime) {
  Level level = hall_level("  S" + std::string(30, ' '));
  for (int i = 0; i < 5000; ++i) {
    const Vec2 point{10 + i % 100 * 4, 20 + i / 100};
    level.objects.push_back({.traits = {"ankh"}, .bounds = {point, point}});
  }
  Harness harness(endless_room(level), {.delay = 30ms});
  harness.check_views = false;
  Client& client = harness.join();
  client.input = holding({.stick_x = 3});
  ASSERT_TRUE(harness.all_play());
  const WorldState& got = client->received_world();
  EXPECT_LT(got.entity_count(), 1000U);
  EXPECT_TRUE(harness.run_until(
      [&] {
        EXPECT_EQ(got.position(client->self()), harness.world_at(got.tick()).position(client->self()));
        return got.entity_count() > 5000;
      },
      5));
  EXPECT_GT(harness.server->stats().deferred_entities, 5000U);
}

}  // namespace
}  // namespace mastaba::test
