#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace mastaba {

class SnapshotCosts;

// Totals since the server started.
struct ServerStats {
  std::uint64_t ticks = 0;
  std::uint64_t malformed_messages = 0;
  std::uint64_t refused_clients = 0;
  std::array<std::uint64_t, 32> refusals{};  // the same, by wire::Reason
  std::uint64_t failed_rooms = 0;
  std::uint64_t dropped_commands = 0;  // past a player's rate limit
  std::uint64_t dropped_chat_lines = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t snapshot_bytes = 0;
  std::uint64_t deferred_entities = 0;
  std::uint64_t carried_players = 0;   // changed players in view that a snapshot held
  std::uint64_t deferred_players = 0;  // those that it had no room for
  std::uint64_t dropped_cosmetic_events = 0;
  // An estimate from a sample, and null before the first. Copies share it, since the stats are copied each
  // tick.
  std::shared_ptr<SnapshotCosts> snapshot_costs = {};
};

}  // namespace mastaba
