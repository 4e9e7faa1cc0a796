#include "text/formats/tuning_file.hpp"

#include <gtest/gtest.h>

#include "sim/input_error.hpp"
#include "tests/support/seed.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba {
namespace {

Tuning parsed(std::string_view toml) { return parse_tuning(tomb::game(), toml, "my.toml"); }

std::string refusal_of(std::string_view toml) {
  try {
    parsed(toml);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(TuningFile, OverridesSectionsAndArchetypesAndKeepsTheRest) {
  const Tuning tuning = parsed("[move]\nrun_px_per_tick = 3.25\n[hero.health]\nmax_points = 9\n");
  EXPECT_EQ(tuning.section<tomb::MoveTuning>().run_px_per_tick, 3.25_fx);
  EXPECT_EQ(tuning.first_value<tomb::Health>(tomb::hero::archetype).max_points, 9);
  EXPECT_EQ(tuning.section<tomb::MoveTuning>().air_share, tomb::MoveTuning{}.air_share);
}

TEST(TuningFile, ReadsTheSameHoweverItWasSavedOrTyped) {
  const Tuning clean = parsed("[jump]\nhold_ticks = 20\n");
  EXPECT_NE(clean, Tuning(tomb::game()));
  for (const char* text :
       {"\xEF\xBB\xBF[jump]\r\nhold_ticks = 20\r\n", "[Jump]\nHold-Ticks=20",
        "jump.hold_ticks = 20.0 # caf\xC3\xA9", "jump = {hold_ticks = 20}", "\"jump.hold ticks\" = 20"}) {
    EXPECT_EQ(parsed(text), clean) << text;
  }
}

TEST(TuningFile, NamesTheFileTheLineAndTheNearestKey) {
  EXPECT_EQ(refusal_of("[jump]\n\ncoyte_ticks = 3"),
            "my.toml:3: unknown key \"jump.coyte_ticks\"; the nearest is jump.coyote_ticks");
  EXPECT_EQ(refusal_of("wall.slide = 3"),
            "my.toml:1: unknown key \"wall.slide\"; the nearest is wall.slide_px_per_tick");
  EXPECT_EQ(refusal_of("coyote_ticks = 3"),
            "my.toml:1: unknown key \"coyote_ticks\"; the nearest is jump.coyote_ticks");
}

TEST(TuningFile, RefusesValuesOutOfRangeOrOfTheWrongKind) {
  for (const std::string value : {"31", "-1", "2.5", "true", "[3]", "nan", "inf", "9223372036854775807"}) {
    EXPECT_EQ(refusal_of("\njump.coyote_ticks = " + value),
              "my.toml:2: jump.coyote_ticks must be a whole number from 0 to 30")
        << value;
  }
  EXPECT_EQ(refusal_of("move.air_share = '1'"),
            "my.toml:1: move.air_share must be a number from 0 to 1, with no quotes");
  EXPECT_EQ(refusal_of("move.air_share = 1.01"), "my.toml:1: move.air_share must be a number from 0 to 1");
  EXPECT_EQ(refusal_of("guard.senses.needs_sight = 1"),
            "my.toml:1: guard.senses.needs_sight must be true or false");
}

TEST(TuningFile, RefusesAKeyThatIsSetTwiceInTwoSpellings) {
  EXPECT_EQ(refusal_of("JUMP.hold_ticks = 1\njump.hold_ticks = 2"),
            "my.toml:2: jump.hold_ticks is also set on line 1");
}

TEST(TuningFile, RefusesBrokenSyntaxWithItsLine) {
  EXPECT_TRUE(refusal_of("[move]\nair_share = 0,5\n").starts_with("my.toml:2: "));
}

TEST(TuningFile, RefusesTheDeepestNestingThatFits) {
  std::string deep;
  for (int part = 0; part < 4096; ++part) deep += "a.";
  EXPECT_TRUE(refusal_of(deep + "a = 1").starts_with("my.toml:1: unknown key"));
  EXPECT_TRUE(refusal_of(deep + "a.a = 1").ends_with("keys could nest too deeply"));
}

TEST(TuningFile, AnyTuningReadsBackFromItsText) {
  Random random{test::seed()};
  for (int round = 0; round < 10; ++round) {
    Tuning tuning(tomb::game());
    for (const Field& key : tomb::game().tuning_keys()) {
      ASSERT_TRUE(tuning.set(key, random.between(static_cast<int>(key.min), static_cast<int>(key.max))));
    }
    EXPECT_EQ(parsed(tuning_text(tomb::game(), tuning)), tuning);
  }
}

}  // namespace
}  // namespace mastaba
