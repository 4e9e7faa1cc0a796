#include "server/replication/input_buffer.hpp"
#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

TEST(Clocks, MarginAndDelayGrowWithJitterAndShrinkAgain) {
  Harness harness(endless_room(hall_level("  S  ")));
  const Client& client = harness.join();
  const auto settle_on = [&](const LinkConditions& link) {
    harness.network.set_conditions(link);
    harness.run(60 * ticks_per_second);
    return std::pair(input_lead_ticks(harness, client), client->stats().interpolation_delay);
  };
  const auto [calm_lead, calm_delay] = settle_on({.delay = 100ms});
  const auto [rough_lead, rough_delay] = settle_on({.delay = 50ms, .jitter = 100ms});
  EXPECT_GE(rough_lead, calm_lead + 2);
  EXPECT_GT(rough_delay, calm_delay + 30ms);
  harness.run(30 * ticks_per_second);
  settle_on({.delay = 100ms});
  const auto [last_lead, last_delay] = settle_on({.delay = 100ms});
  EXPECT_LE(std::abs(last_lead - calm_lead), 1);
  EXPECT_LT(last_delay, calm_delay + 10ms);
}

TEST(Clocks, OneFastAndOneSlowStayJustAheadForAnHour) {
  Harness harness(endless_room(hall_level("  S  ")), {.delay = 50ms});
  harness.keep_past = false;
  for (const double rate : {0.99, 1.01}) {
    Client& client = harness.join();
    client.clock_rate = rate;
    client.frame_ticks = 2;
  }
  harness.run(10 * ticks_per_second);
  for (int second = 0; second < 3600; ++second) {
    harness.run(ticks_per_second);
    for (const Client& client : harness.clients) {
      ASSERT_TRUE(client.playing()) << second;
      ASSERT_GE(input_lead_ticks(harness, client), 4) << second;
      ASSERT_LE(input_lead_ticks(harness, client), 10) << second;
    }
  }
  for (const Client& client : harness.clients) EXPECT_EQ(client->stats().resumed, 0U);
}

TEST(Clocks, AClientThatHurriesOrRunsFarAheadGetsNoFurther) {
  Harness harness(endless_room(hall_level("  S" + std::string(200, ' '))), {.delay = 30ms});
  const Client& honest = harness.join();
  const Client& hurried = harness.join();
  const Client& early = harness.join();
  const Client& distant = harness.join();
  ASSERT_TRUE(harness.all_play());
  harness.run(2 * ticks_per_second);

  const Tick start = harness.world().tick();
  const auto shift = [&](int client, Tick times, Tick ahead_ticks) {
    edit_inputs(harness.clients[client], [=](InputsHeader& header, std::vector<TickInput>& inputs) {
      header.newest_tick = start + (header.newest_tick - start) * times + ahead_ticks;
      for (TickInput& input : inputs)
        input.payload = Payload::of(tomb::Input{.stick_x = tomb::Input::full_tilt});
    });
  };
  shift(0, 1, 0);
  shift(1, 20, -100);
  shift(2, 1, InputBuffer::max_early_ticks - 10);
  shift(3, 1, 100'000);
  const Fixed start_x = harness.world().position(honest->self()).x;
  const auto gone_px = [&](const Client& client) {
    return harness.world().position(client->self()).x - start_x;
  };
  for (int tick = 0; tick < 5 * ticks_per_second; ++tick) {
    harness.tick();
    for (const Client& client : harness.clients) ASSERT_LE(gone_px(client), gone_px(honest)) << tick;
  }
  EXPECT_GT(gone_px(honest), 700);
  EXPECT_GT(gone_px(hurried), 0);
  EXPECT_GT(gone_px(early), 600);
  EXPECT_EQ(gone_px(distant), 0);
}

TEST(Clocks, AHeldKeyIsLetGoWithinAQuarterSecondOfLosingTheUplink) {
  Harness harness(endless_room(hall_level("  S  ")), {.delay = 50ms});
  Client& client = harness.join();
  client.input = holding({.stick_x = tomb::Input::full_tilt});
  harness.run(2 * ticks_per_second);
  const auto held = [&] { return harness.world().get<tomb::Input>(client->self()).stick_x != 0; };
  ASSERT_TRUE(held());

  harness.network.set_conditions(client.address, SimulatedNetwork::Direction::Outgoing, {.loss = 1});
  harness.run(3 + 15);  // what was on its way, and 250 ms
  for (int tick = 3 + 15; tick < 2 * ticks_per_second; ++tick) {
    ASSERT_FALSE(held());
    harness.tick();
  }
  harness.network.reset_conditions(client.address);
  harness.run(10);
  EXPECT_TRUE(held());
}

}  // namespace
}  // namespace mastaba::test
