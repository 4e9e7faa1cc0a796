#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "mastaba/sim/components.hpp"

namespace mastaba {

// The bytes of a described struct.
struct Payload {
  static constexpr std::size_t capacity = 112;

  std::array<std::byte, capacity> bytes{};

  template <class T>
  static Payload of(const T& value) {
    static_assert(sizeof(T) <= capacity, "inputs, commands and events hold at most 112 bytes");
    Payload payload;
    std::memcpy(payload.bytes.data(), &value, sizeof value);
    return payload;
  }
  template <class T>
  T as() const {
    static_assert(sizeof(T) <= capacity, "inputs, commands and events hold at most 112 bytes");
    T value;
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    return value;
  }
};

// The only way to change a world from outside. Game::command makes one.
struct WorldCommand {
  // The game's input is its first command. It holds until the next, except for its one-shot fields.
  static constexpr std::uint8_t input_type = 0;

  std::uint8_t type = input_type;   // in Game::commands
  EntityId target = world_entity;   // the player who sent it, or whom it is about
  std::uint8_t view_lag_ticks = 0;  // of an input: its tick, less the tick at which its player saw the others
  Payload payload;
};

// The only output of a step. Game::read opens one.
struct WorldEvent {
  std::uint8_t type = 0;  // in Game::events, which names its audience
  EntityId subject;       // may be gone by the end of the step
  EntityId owner;         // the subject's player, if any
  Vec2 position;
  Payload payload;
  std::int8_t team = -1;  // the subject's, in an event for a team; only the server knows it
};

// What became of an entity that a client had spawned in its prediction.
struct SpawnOutcome {
  EntityId provisional;   // the id under which it has been drawn
  EntityId entity;        // its id from now on; none if it is gone
  bool rejected = false;  // the server never made it
};

// The engine's own commands. Only the server sends them.

// Adds a player. One who is already in the world is marked as connected, and keeps entity, name and score.
struct Join {
  PlayerId id;
  PlayerName name;
  bool server_bot = false;
  PlayerId account = {};  // shared by one person's seats; zero if the seat is an account of its own

  static constexpr auto describe() {
    return record("join", field("id", &Join::id), field("name", &Join::name),
                  field("server_bot", &Join::server_bot), field("account", &Join::account));
  }
};

// The player's entity stays, with neutral input, until Join or Leave.
struct Disconnect {
  static constexpr auto describe() { return record("disconnect"); }
};

// The server holds a world while it waits for players to return. The play clock stops and no system runs.
struct Hold {
  bool held = false;

  static constexpr auto describe() { return record("hold", field("held", &Hold::held)); }
};

struct Leave {
  static constexpr auto describe() { return record("leave"); }
};

// An admin's commands. A game answers one by listing it with Sender::Server.

// Unless the game answers it, it stops the play clock.
struct SetPaused {
  bool paused = true;

  static constexpr auto describe() { return record("set_paused", field("paused", &SetPaused::paused)); }
};

// Turns a player's god mode on or off. Unless the game answers it, the admin is told that it has none.
struct SetGod {
  bool granted = true;

  static constexpr auto describe() { return record("set_god", field("granted", &SetGod::granted)); }
};

}  // namespace mastaba
