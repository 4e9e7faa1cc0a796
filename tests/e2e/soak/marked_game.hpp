#pragma once

#include "server/room/room.hpp"

// Tomb, with numbered commands and events by which a test tells each one from every other.

namespace mastaba::test {

// As the server's command it becomes an event for everyone.
struct Bell {
  std::int32_t serial = 0;

  static constexpr auto describe() {
    return event("bell", Audience::Everyone, field("serial", &Bell::serial));
  }
};

// As a player's command it becomes an event for that player.
struct Receipt {
  std::int32_t serial = 0;

  static constexpr auto describe() {
    return event("receipt", Audience::Owner, field("serial", &Receipt::serial));
  }
};

struct EndLevel {
  static constexpr auto describe() { return record("end_level"); }
};

const Game& marked_game();

// An arena, a level that has to be downloaded, and a raid that is wider than a view. None ends by itself
// within two minutes.
const std::vector<Round>& marked_rounds();

}  // namespace mastaba::test
