#include "bots/swarm.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/harness/harness.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

// Of three bots that play for two seconds after they have downloaded the level.
Json report_on(Level level, std::optional<int> decoders = std::nullopt) {
  Harness harness(endless_room(std::move(level)), {.delay = std::chrono::milliseconds{50}});
  const BotSupport bots = tomb::bots();
  Swarm swarm(tomb::game(), bots,
              {.server = harness.address,
               .count = 3,
               .play_time = std::chrono::seconds{2},
               .brain = {.kind = BrainKind::Load, .seed = harness.seed},
               .decoders = decoders},
              [&](std::uint64_t /*seed*/) { return harness.network.client(); });
  bool goes_on = true;
  harness.tick_server = [&](Time now) {
    harness.server->tick(now);
    goes_on = swarm.update(now);
  };
  EXPECT_TRUE(harness.run_until([&] { return !goes_on; }, 60));
  return swarm.report();
}

TEST(Swarm, ItsFiguresAreOfPlayAndLeaveTheDownloadOut) {
  const Json report = report_on(heavy_level(1));
  EXPECT_EQ(report["joined"], 3);
  EXPECT_NEAR(report["tick_hz"].get<double>(), 60, 1);
  EXPECT_NEAR(report["snapshot_hz"].get<double>(), 30, 1);
  EXPECT_GT(report["down_bytes_per_client_s"], 30 * 16) << "a snapshot's seal alone has 16 bytes";
  EXPECT_LT(report["down_bytes_per_client_s"], 4000);
}

TEST(Swarm, BotsThatDoNotDecodeMakeTheSameTrafficAndLeaveTheViewToThoseThatDo) {
  const Level level = tomb_level("arena", true);
  const Json all = report_on(level);
  const Json one = report_on(level, 1);
  // Each bot has a random key, which decides where it spawns.
  for (const char* key : {"snapshot_hz", "down_bytes_per_client_s", "up_bytes_per_client_s"})
    EXPECT_NEAR(one[key].get<double>() / all[key].get<double>(), 1, 0.2) << key;
  EXPECT_GT(one["moving_share"], 0.4);
  EXPECT_EQ(one["decode_errors"], 0);
  EXPECT_GT(one["visible_players"], 0);
  EXPECT_EQ(report_on(level, 0)["visible_players"], 0);
}

}  // namespace
}  // namespace mastaba::test
