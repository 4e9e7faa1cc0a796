#include <gmock/gmock.h>

#include <random>

#include "record/format/chunks.hpp"
#include "record/playback.hpp"
#include "record/verify.hpp"
#include "tests/shared/record/matches.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/seed.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

Tick ticks_in(const Recording& recording) {
  Tick ticks = 0;
  for (const Segment& segment : recording.segments()) ticks += segment.last_tick - segment.first_tick;
  return ticks;
}

class Damage : public testing::Test {
 protected:
  // Plays each different result only once, since simulating costs far more than scanning.
  void expect_rest_plays(const Recording& recording) {
    const std::span<const Segment> segments = recording.segments();
    const bool is_new = seen.emplace(segments.size(), ticks_in(recording)).second;
    if (!is_new || segments.empty()) return;
    const Verdict verdict = verify_recording(tomb::game(), recording);
    EXPECT_EQ(verdict.problem, "");
    EXPECT_EQ(verdict.ticks, ticks_in(recording));
    Playback playback(tomb::game(), recording);
    for (const Tick tick : {playback.last_tick(), segments.front().last_tick / 2 + playback.first_tick()}) {
      playback.seek(tick);
      EXPECT_TRUE(playback.world() == match.worlds.at(playback.tick()));
    }
  }

  static constexpr Tick whole_ticks = 400;
  const RecordedMatch match{endless_room(tomb_level("arena", /*peaceful=*/true)), 2, whole_ticks};
  std::set<std::pair<std::size_t, Tick>> seen;
};

TEST_F(Damage, ACutAtAnyOffsetLeavesAllThatCameBefore) {
  Tick longest = 0;
  for (std::size_t size = 0; size < match.file.size(); ++size) {
    const Recording cut = recording_of(Bytes(match.file).first(size));
    ASSERT_TRUE(cut.truncated() && !cut.damaged()) << size;
    ASSERT_THAT(ticks_in(cut) - longest, testing::AnyOf(0, Recorder::ticks_in_piece)) << size;
    longest = ticks_in(cut);
    expect_rest_plays(cut);
  }
  EXPECT_EQ(longest, whole_ticks);
}

TEST_F(Damage, AFlippedByteCostsNoMoreThanItsSegment) {
  const Recording whole = recording_of(match.file);
  const std::size_t first_ticks_offset = whole.segments().front().ticks_offset;
  std::mt19937 random(seed());
  for (std::size_t offset = 0; offset < match.file.size(); ++offset) {
    Buffer file = match.file;
    file[offset] ^= static_cast<std::byte>(1 + random() % 255);
    const Recording flipped = recording_of(file);
    ASSERT_TRUE(flipped.truncated()) << offset;
    if (offset >= first_ticks_offset) {
      ASSERT_GE(ticks_in(flipped), whole_ticks - Recorder::keyframe_interval_ticks) << offset;
    }
    expect_rest_plays(flipped);
  }
}

TEST_F(Damage, WhatCannotBeReadIsRefusedByName) {
  const auto refused = [](const std::string& words) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
  };
  Buffer newer = match.file;
  std::ranges::copy(recording_header(recording_format_version + 1), newer.begin());
  EXPECT_THAT([&] { recording_of(newer); }, refused("format version 2"));
  EXPECT_THAT([] { Recording("<?xml version=\"1.0\"?><map/>"); }, refused("not a Mastaba recording"));

  GameDefinition definition = tomb::game().definition();
  definition.name = "pong";
  const Game pong(definition);
  EXPECT_THAT([&] { verify_recording(pong, recording_of(match.file)); }, refused(R"(of the game "tomb")"));
}

}  // namespace
}  // namespace mastaba::test
