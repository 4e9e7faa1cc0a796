#pragma once

#include <gmock/gmock.h>

#include "mastaba/rules.hpp"
#include "mastaba/tools/teams.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/worlds.hpp"

// A small top-down game with darts, teams and secrets. Each test chooses its timelines and its definition.

namespace mastaba::test::brawl {

constexpr Fixed walk_px_per_tick = 2;
constexpr Fixed dart_px_per_tick = 6;

struct Stick {
  Vec2 walk;
  bool fire = false;

  static constexpr auto describe() {
    return component("stick", Sees::Owner, field("walk", &Stick::walk).range(-1, 1).precision(0.125_fx),
                     field("fire", &Stick::fire).one_shot());
  }
};

// Tells the order in which commands were applied, and how many darts had been thrown before the last.
struct Tally {
  std::uint32_t digest = 0;
  std::int32_t count = 0;
  std::int32_t darts = 0;
  std::int32_t darts_at_last = 0;
  std::uint8_t dart_life_ticks = 30;
  bool is_jammed = false;

  void add(std::int32_t number) {
    digest = digest * 31 + number;
    ++count;
  }

  static constexpr auto describe() {
    return component("tally", Sees::Owner, field("digest", &Tally::digest), field("count", &Tally::count),
                     field("darts", &Tally::darts), field("darts_at_last", &Tally::darts_at_last),
                     field("dart_life_ticks", &Tally::dart_life_ticks),
                     field("is_jammed", &Tally::is_jammed));
  }
};

struct Dart {
  std::int32_t luck = 0;
  std::uint8_t life_ticks = 0;

  static constexpr auto describe() {
    return component("dart", Sees::Everyone, field("luck", &Dart::luck),
                     field("life_ticks", &Dart::life_ticks));
  }
};

struct Plan {
  std::int32_t code = 0;

  static constexpr auto describe() { return component("plan", Sees::Team, field("code", &Plan::code)); }
};

struct Medals {
  std::int32_t count = 0;

  static constexpr auto describe() {
    return component("medals", Sees::Everyone, field("count", &Medals::count)).kept();
  }
};

// A predicted command.
struct Count {
  std::int32_t number = 0;

  static constexpr auto describe() { return record("count", field("number", &Count::number)); }
};

// As a command, it sets the player's plan, plants a flag, and tells the team.
struct Whisper {
  std::int32_t code = 0;

  static constexpr auto describe() { return event("whisper", Audience::Team, field("code", &Whisper::code)); }
};

// As a command, it becomes an event for everyone who sees the player.
struct Shout {
  static constexpr auto describe() { return event("shout", Audience::Everyone); }
};

struct Poof {
  static constexpr auto describe() { return event("poof", Audience::Nearby); }
};

// The server's own command, by which a test sets the scene.
struct Arrange {
  static constexpr auto describe() { return record("arrange"); }
};

extern const Archetype fighter;         // predicted by its owner
extern const Archetype shared_fighter;  // predicted by everyone
extern const Archetype dart;
extern const Archetype puck;  // predicted by everyone; it spins in circles
extern const Archetype pole;  // a part of the flag
extern const Archetype flag;  // only its team is sent it

GameDefinition definition(const Archetype& player = fighter);
// Two teams of two, from whom walls hide the other team.
GameDefinition team_definition(const Archetype& player = shared_fighter);

// A round trip of 150 ms, with 30 ms of jitter and 5% loss.
inline LinkConditions bad_link() { return LinkConditions::from_flags(150, 30, 5); }

// A room on an open floor of 640 x 320 px, with a wall from (320, 0) down to (336, 224).
class Brawl {
 public:
  explicit Brawl(GameDefinition definition, const LinkConditions& link = bad_link());

  // Returns when the player has settled in, at that place.
  Client& join(Vec2 place = {40, 300});
  // Takes a tick.
  void arrange(const std::function<void(ServerContext)>& change);
  template <class Event>
  int times_told(const Client& client) const {
    return static_cast<int>(std::ranges::count_if(
        client.events, [&](const WorldEvent& event) { return game.read<Event>(event).has_value(); }));
  }

  const Game game;
  Harness harness;
};

std::vector<EntityId> all_of(const WorldState& world, const Archetype& archetype);

}  // namespace mastaba::test::brawl
