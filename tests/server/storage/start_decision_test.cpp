#include "server/storage/start_decision.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace mastaba::test {
namespace {

TEST(StartDecision, EachCaseHasItsAction) {
  using enum StartDecision::Action;
  using Match = StartFacts::Match;
  using Save = StartFacts::Save;
  const Match usual{.is_in_rotation = true};
  const Match elsewhere{};
  const Match endless{.is_in_rotation = true, .endless = true};
  const Save sunday{"sunday", /*hash=*/7};
  const Save saved_again{"sunday", /*hash=*/8, /*loaded_hash=*/7, {1, 100}};
  const Match of_sunday{.from_save = true, .loaded_name = "sunday", .loaded_hash = 7, .at = {1, 200}};
  const Match after_sunday{.loaded_name = "sunday", .loaded_hash = 7, .at = {1, 200}};

  struct Case {
    const char* name;
    StartFacts facts;
    StartDecision::Action action;
  };
  const std::vector<Case> cases{
      {"a first start", {}, StartAnew},
      {"a restart", {.last = usual}, GoOn},
      {"--fresh", {.fresh = true, .last = usual}, StartAnew},
      {"another map", {.last = elsewhere}, StartAnew},
      {"a map that an admin asked for", {.asks_otherwise = false, .last = elsewhere}, GoOn},
      {"no map named", {.names_match = false, .last = elsewhere}, GoOn},
      {"no map named, and no end",
       {.endless = true, .names_match = false, .last = Match{.endless = true}},
       StartAnew},
      {"still endless", {.endless = true, .last = endless}, GoOn},
      {"endless no more", {.names_match = false, .last = endless}, StartAnew},
      {"endless no more, by a reload", {.asks_otherwise = false, .last = endless}, StartAnew},
      {"now endless", {.endless = true, .last = usual}, StartAnew},
      {"endless from the next match", {.endless = true, .asks_otherwise = false, .last = usual}, GoOn},
      {"a crash that repeats",
       {.last = Match{.is_in_rotation = true, .crashes = crashes_to_start_anew}},
       StartAnew},
      {"a first --load", {.save = sunday}, Load},
      {"--load over another match", {.save = sunday, .last = usual}, Load},
      {"--load again", {.save = sunday, .last = of_sunday}, GoOn},
      {"--load again, a match later", {.save = sunday, .last = after_sunday}, GoOn},
      {"--load --fresh", {.fresh = true, .save = sunday, .last = of_sunday}, Load},
      {"--load of another save", {.save = Save{"monday", 7}, .last = of_sunday}, Load},
      {"--load of a save that is gone", {.save = Save{"sunday"}, .last = of_sunday}, GoOn},
      {"--load of a save that was replaced", {.save = Save{"sunday", 9}, .last = of_sunday}, Load},
      {"--load of its own later save", {.save = saved_again, .last = of_sunday}, GoOn},
      {"--load of a save that is ahead", {.save = Save{"sunday", 8, 7, {1, 300}}, .last = of_sunday}, Load},
      {"--load of what --save has just written",
       {.save = Save{"sunday", 8, 7, {1, 200}}, .last = of_sunday},
       Load},
      {"--load, and an admin has gone further back",
       {.save = Save{"sunday", 8, 7, {0, 300}}, .last = of_sunday},
       GoOn},
      {"a save that an admin loaded", {.endless = true, .asks_otherwise = false, .last = of_sunday}, GoOn},
      {"a save, and then another map", {.last = of_sunday}, StartAnew},
  };
  for (const Case& one : cases) {
    const StartDecision decision = decide_start(one.facts);
    EXPECT_EQ(decision.action, one.action) << one.name << ": " << decision.reason;
  }
}

}  // namespace
}  // namespace mastaba::test
