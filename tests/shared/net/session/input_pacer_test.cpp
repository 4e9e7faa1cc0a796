#include "net/session/input_pacer.hpp"

#include <gtest/gtest.h>

#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

constexpr Time tick_length = Time{std::chrono::seconds{1}} / ticks_per_second;

// A letter for each tick: 'x' where a message is sent. `news` has an 'n' for each tick with news.
std::string sends(InputPacer pacer, std::string_view news) {
  std::string sent;
  for (Tick tick = 1; tick <= std::ssize(news); ++tick) {
    if (news[tick - 1] == 'n') pacer.note_news(tick);
    sent += pacer.is_due(tick * tick_length, tick) ? 'x' : '.';
  }
  return sent;
}

InputPacer after_losing_one_in(int snapshots) {
  InputPacer pacer;
  for (int round = 0; round < 1000; ++round) pacer.note_snapshots(snapshots, 1, /*an_input_was_late=*/false);
  return pacer;
}

TEST(InputPacer, SendsNewsAtOnceAndOtherwiseEverySecondTick) {
  EXPECT_EQ(sends({}, "........"), "x.x.x.x.");
  EXPECT_EQ(sends({}, "...n...."), "x.xx.x.x");
  EXPECT_EQ(sends({}, "nnnn...."), "xxxx.x.x");
}

TEST(InputPacer, RepeatsNewsMoreOftenTheMoreIsLost) {
  EXPECT_EQ(sends(after_losing_one_in(50), "..n......."), "x.xx.x.x.x");
  EXPECT_EQ(sends(after_losing_one_in(15), "..n......."), "x.xxx.x.x.");
  EXPECT_EQ(sends(after_losing_one_in(2), "..n......."), "x.xxxxx.x.");
}

TEST(InputPacer, LateInputsCountAsLoss) {
  InputPacer pacer;
  pacer.note_snapshots(1, 0, /*an_input_was_late=*/true);
  EXPECT_EQ(sends(pacer, "..n....."), "x.xx.x.x");
}

TEST(InputPacer, ASessionSendsThirtyMessagesASecondAtRestAndSixtyWhileItsInputChanges) {
  Harness harness(endless_room(tomb_level("arena", true)));
  Client& client = harness.join();
  ASSERT_TRUE(harness.all_play());
  harness.run(ticks_per_second);
  int messages = 0;
  client.transport->edit_outgoing = [&](std::vector<std::byte>& /*message*/) { ++messages; };
  harness.run(2 * ticks_per_second);
  EXPECT_NEAR(std::exchange(messages, 0), 60, 3);

  std::int8_t stick_x = 1;
  client.input = [&] {
    stick_x = static_cast<std::int8_t>(-stick_x);
    return Payload::of(tomb::Input{.stick_x = stick_x});
  };
  harness.run(2 * ticks_per_second);
  EXPECT_NEAR(messages, 120, 3);
}

}  // namespace
}  // namespace mastaba::test
