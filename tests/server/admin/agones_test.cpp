#include "server/agones/agones.hpp"

#include <gtest/gtest.h>

namespace mastaba {
namespace {

using namespace std::chrono_literals;

class AgonesRules : public testing::Test {
 protected:
  AgonesRules() {
    telemetry.census.places = 8;
    telemetry.census.admits = true;
  }

  // What it asks after that much more time of ticking, as in "/health /ready".
  std::string after(Time time) {
    telemetry.ticked_at = now + time;
    return after_stall(time);
  }

  std::string after_stall(Time time) {
    now += time;
    std::string asked;
    for (const AgonesPolicy::Request& request : policy.due(known, telemetry, now))
      asked += (asked.empty() ? "" : " ") + (request.method == "PATCH" ? request.body : request.path);
    return asked;
  }

  bool is_finished_after(Time time) {
    after(time);
    return policy.is_finished();
  }

  AgonesPolicy policy{"abc"};
  GameServerState known{.state = "Ready", .shows_server_key = true, .counter = {{0, 8}}};
  Telemetry telemetry;
  Time now = 1h;
};

TEST_F(AgonesRules, HealthGoesEveryTwoSecondsWhileTicksAdvance) {
  EXPECT_EQ(after_stall(0s), "");
  EXPECT_EQ(after(0s), "/health");
  EXPECT_EQ(after(1999ms), "");
  EXPECT_EQ(after(1ms), "/health");
  EXPECT_EQ(after_stall(2s), "");
  EXPECT_EQ(after_stall(1min), "");
  EXPECT_EQ(after(0s), "/health");
}

TEST_F(AgonesRules, ReadyIsRepeatedUntilItShowsAndNeverAfter) {
  known.state = "Scheduled";
  EXPECT_EQ(after(0s), "/health /ready");
  EXPECT_EQ(after(1s), "");
  EXPECT_EQ(after(1s), "/health /ready");
  for (const char* state : {"RequestReady", "Ready", "Reserved", "Allocated", "Unhealthy", "Shutdown", ""}) {
    known.state = state;
    EXPECT_EQ(after(2s), "/health") << state;
  }
}

TEST_F(AgonesRules, TheKeyShowsBeforeTheServerIsReady) {
  known.state = "Scheduled";
  known.shows_server_key = false;
  EXPECT_EQ(after(0s), "/health /metadata/annotation");
  known.shows_server_key = true;
  EXPECT_EQ(after(1ms), "/ready");
}

TEST_F(AgonesRules, ReservedPlacesStayUntilTheirPlayersHaveHadTheTimeToCome) {
  known = {.state = "Allocated", .shows_server_key = true, .counter = {{5, 8}}, .allocated_at = "noon"};
  telemetry.census.players = 2;
  EXPECT_EQ(after(0s), "/health");
  EXPECT_EQ(after(19s), "/health");
  EXPECT_TRUE(policy.expects_players());
  EXPECT_EQ(after(1s), R"({"countDiff":"-3"})");
  EXPECT_FALSE(policy.expects_players());
}

TEST_F(AgonesRules, ADrainedServerWaitsForThoseOnTheirWay) {
  known = {.state = "Allocated", .shows_server_key = true, .counter = {{1, 8}}, .allocated_at = "noon"};
  telemetry.census.admits = false;
  EXPECT_EQ(after(0s), R"(/health {"capacity":"1"})");
  EXPECT_FALSE(is_finished_after(19s));
  EXPECT_TRUE(is_finished_after(1s));
}

TEST_F(AgonesRules, APlayerWhoCameUnannouncedAllocatesIt) {
  known.counter.reset();
  telemetry.census.players = 1;
  EXPECT_EQ(after(0s), "/health /allocate");
  known.state = "Allocated";
  EXPECT_EQ(after(2s), "/health");
}

TEST_F(AgonesRules, TheCounterHoldsKeptPlacesButNoBotsAndIsRepeatedUntilItShows) {
  known.state = "Allocated";
  telemetry.census.players = 2;
  telemetry.census.absent_players = 1;
  telemetry.census.bots = telemetry.census.spectators = 4;
  EXPECT_EQ(after(0s), R"(/health {"countDiff":"3"})");
  EXPECT_EQ(after(1s), "");
  EXPECT_EQ(after(1s), R"(/health {"countDiff":"3"})");
  known.counter = {3, 8};
  telemetry.census.players = 9;  // more than a room that was made smaller holds
  EXPECT_EQ(after(1ms), R"({"capacity":"10"})");
  known.counter = {3, 10};
  EXPECT_EQ(after(1ms), R"({"countDiff":"7"})");
  known.counter = {10, 10};
  EXPECT_EQ(after(2s), "/health");
}

TEST_F(AgonesRules, DrainingOffersNoPlaceAndEndsWithTheLastKeptOne) {
  known.state = "Allocated";
  telemetry.census.admits = false;
  telemetry.census.absent_players = 1;
  known.counter = {1, 8};
  EXPECT_EQ(after(0s), R"(/health {"capacity":"1"})");
  EXPECT_FALSE(is_finished_after(1h));
  telemetry.census.absent_players = 0;
  EXPECT_TRUE(is_finished_after(0s));
}

TEST_F(AgonesRules, ItEndsTwoMinutesAfterTheLastPlayerOrAllocation) {
  EXPECT_FALSE(is_finished_after(0s));
  EXPECT_FALSE(is_finished_after(24h));
  known.state = "Allocated";
  EXPECT_FALSE(is_finished_after(0s));
  EXPECT_FALSE(is_finished_after(119s));
  telemetry.census.players = 1;
  EXPECT_FALSE(is_finished_after(1h));
  telemetry.census.players = 0;
  EXPECT_FALSE(is_finished_after(0s));
  EXPECT_FALSE(is_finished_after(119s));
  known.allocated_at = "2030-01-01T00:00:00Z";
  EXPECT_FALSE(is_finished_after(0s));
  EXPECT_FALSE(is_finished_after(119s));
  EXPECT_TRUE(is_finished_after(1s));
}

TEST(AgonesWatch, ALineGivesTheState) {
  const GameServerState known = GameServerState::parse(R"({"result":{
    "object_meta":{"labels":{"mastaba-drain":"true"},"annotations":{"agones.dev/last-allocated":"noon"}},
    "status":{"state":"Allocated","address":"192.0.2.7","ports":[{"name":"webrtc","port":7001},{"name":"game-tcp","port":7042}],
              "counters":{"players":{"count":"3","capacity":"32"}}}}})")
                                    .value_or(GameServerState{});
  EXPECT_EQ(known.state, "Allocated");
  EXPECT_TRUE(known.told_to_drain);
  EXPECT_EQ(known.public_address, "192.0.2.7:7042");
  EXPECT_EQ(known.public_webrtc_address, "192.0.2.7:7001");
  EXPECT_EQ(known.allocated_at, "noon");
  EXPECT_EQ(known.counter, (std::pair<std::int64_t, std::int64_t>{3, 32}));
}

TEST(AgonesWatch, EmptyPartsAreLeftOutAndOtherLinesIgnored) {
  const GameServerState known = GameServerState::parse(R"({"result":{
    "object_meta":{"labels":{},"annotations":{}},"status":{"state":"Starting","ports":[],"counters":{}}}})")
                                    .value_or(GameServerState{});
  EXPECT_TRUE(known.is_starting());
  EXPECT_FALSE(known.told_to_drain);
  EXPECT_FALSE(known.counter);
  EXPECT_EQ(known.public_address, "");
  for (const char* line : {"", "{", "[]", R"({"error":{"code":14}})", R"({"result":{"status":null}})"})
    EXPECT_FALSE(GameServerState::parse(line)) << line;
}

}  // namespace
}  // namespace mastaba
