#include "server/replication/input_buffer.hpp"

#include <gtest/gtest.h>

#include "mastaba/detail/describe.hpp"
#include "tomb/rules/control.hpp"

namespace mastaba::test {
namespace {

class Inputs : public testing::Test {
 protected:
  void offer(Tick tick, tomb::Input input, Tick next_tick, std::uint8_t lag_ticks = 0) {
    buffer.offer(tick, {Payload::of(input), lag_ticks}, next_tick);
  }
  tomb::Input take(Tick tick) { return buffer.take(tick).payload.as<tomb::Input>(); }

  InputBuffer buffer{description_of<tomb::Input>()};
};

TEST_F(Inputs, WaitForTheirTickAndThenHoldButForOneShots) {
  offer(101, {.stick_x = 5, .jump_pressed = true}, 100);
  EXPECT_EQ(take(100).stick_x, 0);
  EXPECT_TRUE(take(101).jump_pressed);
  const tomb::Input held = take(102);
  EXPECT_EQ(held.stick_x, 5);
  EXPECT_FALSE(held.jump_pressed);
  EXPECT_FALSE(buffer.take_lateness());
}

TEST_F(Inputs, LateTapsEachCountOnce) {
  for (int repeat = 0; repeat < 2; ++repeat) {
    offer(95, {.jump_pressed = true}, 100);
    offer(96, {.whip_pressed = true}, 100);
    offer(97, {.jump_pressed = true}, 100);
  }
  const tomb::Input first = take(100);
  EXPECT_TRUE(first.jump_pressed && first.whip_pressed);
  const tomb::Input second = take(101);
  EXPECT_TRUE(second.jump_pressed && !second.whip_pressed);
  EXPECT_FALSE(take(102).jump_pressed);
  EXPECT_TRUE(buffer.take_lateness());
}

TEST_F(Inputs, OnlyALateChangeCountsAsLate) {
  offer(100, {.stick_x = 5}, 100);
  take(100);
  offer(101, {.stick_x = 5}, 103);
  EXPECT_FALSE(buffer.take_lateness());
  offer(102, {.stick_x = 6}, 103);
  EXPECT_TRUE(buffer.take_lateness());
}

TEST_F(Inputs, AFloodStaysBoundedAndBuysNoTime) {
  for (Tick tick = 1; tick < 10'000; ++tick)
    offer(tick, {.stick_x = static_cast<std::int8_t>(tick % 10)}, 1000);
  EXPECT_EQ(static_cast<Tick>(buffer.size()), InputBuffer::max_late_ticks + 1 + InputBuffer::max_early_ticks);
  for (Tick tick = 1000; tick < 1030; ++tick) EXPECT_EQ(take(tick).stick_x, tick % 10);
}

TEST_F(Inputs, TheViewLagGrowsWithLatenessUpToItsCap) {
  offer(98, {}, 100, 5);
  EXPECT_EQ(buffer.take(100).view_lag_ticks, 7);
  offer(101, {}, 101, 255);
  EXPECT_EQ(buffer.take(101).view_lag_ticks, max_view_lag_ticks);
}

}  // namespace
}  // namespace mastaba::test
