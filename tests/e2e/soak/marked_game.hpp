#pragma once

#include "server/room/room.hpp"

// A game, with numbered commands and events by which a test tells each one from every other.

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

struct MarkedGame {
  const Game game;
  BotSupport bots;
  // Changes the fields of an input that are held, as a restless player would.
  Payload (*steer)(Random& random);
  // One has to be downloaded. None ends by itself within two minutes.
  std::vector<Round> rounds = {};
};

// Its rounds include a raid that is wider than a view.
const MarkedGame& marked_tomb();
const MarkedGame& marked_duneball();

}  // namespace mastaba::test
