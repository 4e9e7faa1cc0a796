#pragma once

#include "server/replication/snapshot/baseline.hpp"

namespace mastaba {

// A client predicts from the entities with this priority or more, so they may overdraw the budget.
constexpr std::uint32_t essential_priority = 1U << 31;

// Call for each slot that waits for a mention, when not all fit a snapshot. `entry` is null if it is to be
// emptied. The priority of all but the essential grows each time, so that none starves.
void raise_priority(Baseline::Slot& slot, const WorldHistory::Entry* entry, const WorldState& world,
                    const Viewer& viewer);

inline bool is_shared(const Game& game, const WorldHistory::Entry& entry) {
  return entry.detail == Detail::Exact && game.kind(entry.archetype).shared;
}

}  // namespace mastaba
