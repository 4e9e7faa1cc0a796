#pragma once

#include <cstdint>

#include "sim/spare_columns.hpp"

// The components by which a client lines its prediction up with what the server did.

namespace mastaba {

// On what a predicted rule spawned for a player. The player holds a copy of the latest.
struct SpawnMark {
  PlayTick tick;
  std::uint8_t order = 0;    // within that tick
  std::uint16_t serial = 0;  // counts all of that player's, and wraps

  SpawnMark next(PlayTick now) const {
    return {now, saturate<std::uint8_t>(now == tick ? order + 1 : 0), static_cast<std::uint16_t>(serial + 1)};
  }

  static constexpr auto describe() {
    return component("spawn_mark", Sees::Owner, field("tick", &SpawnMark::tick),
                     field("order", &SpawnMark::order), field("serial", &SpawnMark::serial));
  }
};

// A world that has gone back further was loaded on purpose, and the commands since then are meant to be lost.
constexpr Tick max_crash_loss_ticks = Tick{10} * ticks_per_second;

// On a player. It is in the world so that a recovery sets it back together with the commands' effects.
struct CommandCursor {
  Tick joined_tick = 0;       // commands that a client gave before it had seen this tick are dropped
  std::uint32_t applied = 0;  // the sequence number of its client's last command

  static constexpr auto describe() {
    return component("command_cursor", Sees::Server, field("joined_tick", &CommandCursor::joined_tick),
                     field("applied", &CommandCursor::applied))
        .unhashed();
  }
};

// The server gives this after each batch of a client's commands.
struct AdvanceCursor {
  std::uint32_t applied = 0;

  static constexpr auto describe() {
    return record("advance_command_cursor", field("applied", &AdvanceCursor::applied));
  }
};

// On an entity that a rule has teleported. It wraps.
struct TeleportCount {
  std::uint8_t count = 0;

  static constexpr auto describe() {
    return component("teleport_count", Sees::Everyone, field("count", &TeleportCount::count)).unhashed();
  }
};

inline std::uint8_t teleports_of(const WorldState& world, EntityId entity) {
  const auto* held = has_column<TeleportCount>(world.game()) ? world.find<TeleportCount>(entity) : nullptr;
  return held != nullptr ? held->count : 0;
}

}  // namespace mastaba
