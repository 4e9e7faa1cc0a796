#pragma once

#include <gmock/gmock.h>

#include "mastaba/rules.hpp"
#include "mastaba/test_match.hpp"
#include "tests/support/seed.hpp"

// Runners on a track: a small game with one of everything that a TestMatch handles.

namespace mastaba::test::track {

struct Stick {
  std::int8_t run = 0;
  bool hop = false;

  static constexpr auto describe() {
    return component("stick", Sees::Owner, field("run", &Stick::run).range(-1, 1),
                     field("hop", &Stick::hop).one_shot());
  }
};

enum class Fault : std::uint8_t { None, OnServer, InPrediction };
constexpr std::array<std::string_view, 3> enum_names(Fault /*tag*/) {
  return {"none", "server", "prediction"};
}

struct Tally {
  std::int32_t hops = 0;
  std::int32_t coins = 0;
  Fault fault = Fault::None;

  static constexpr auto describe() {
    return component("tally", Sees::Owner, field("hops", &Tally::hops),
                     field("coins", &Tally::coins).range(0, 100'000).tunable(),
                     field("fault", &Tally::fault).tunable());
  }
};

struct Pace {
  Fixed px_per_tick = 1;
  bool may_hop = true;

  static constexpr auto describe() {
    return record("pace", field("px_per_tick", &Pace::px_per_tick).tunable(0, 8),
                  field("may_hop", &Pace::may_hop).tunable());
  }
};

struct Earn {
  std::uint8_t coins = 1;

  static constexpr auto describe() { return record("earn", field("coins", &Earn::coins).range(0, 9)); }
};

struct Earned {
  std::uint8_t coins = 0;

  static constexpr auto describe() {
    return event("earned", Audience::Everyone, field("coins", &Earned::coins));
  }
};

inline constexpr Ref runners{"runners"};
extern const Archetype flag;

// Its maps are "short" and "long", and its modes are "sprint" and "relay".
const Game& game();
// They run at random, and earn a coin each second.
BotSupport bots();

inline constexpr TestLink bad_link{.lag_ms = 150, .jitter_ms = 30, .loss_percent = 5};

inline auto refuses(const std::string& cause) {
  return testing::ThrowsMessage<TestError>(testing::HasSubstr(cause));
}

}  // namespace mastaba::test::track
