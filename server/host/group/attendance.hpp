#pragma once

#include <algorithm>
#include <vector>

#include "mastaba/sim/stage.hpp"
#include "net/protocol/group.hpp"
#include "net/protocol/parts.hpp"
#include "platform/rate_limiter.hpp"
#include "server/access/person.hpp"

// What the server knows of a room's people only while they are connected. After a crash, clients bring it
// back.

namespace mastaba {

// Of one client.
struct Attendee {
  PersonTag tag = 0;
  PersonTag voice = 0;
  bool needs_lobby = false;
  Tick idle_ticks = 0;  // since it last acted, in which it should have
  RateLimiter orders{/*per_second=*/10, /*burst=*/20};

  bool wants_roster = false;
  std::uint64_t told_revision = 0;
  std::uint32_t told_epoch = 0;
  SharedMessage told_status;
  SharedMessage told_roster;
};

// Of one room.
struct Attendance {
  // Keeps a place for someone who has been told to connect again, as a player or as a spectator.
  struct Pass {
    Person person;
    std::string name;
    bool plays = false;
    Tick ticks_left = Tick{15} * ticks_per_second;
  };

  std::vector<PeerId> queue;  // spectators who want to play, the next first
  std::vector<Pass> passes;
  std::uint64_t revision = 1;  // rises with each change that the room itself does not see
  Tick age_ticks = 0;

  // Some client lacks its status, or wants the roster.
  bool has_untold = false;
  std::uint64_t told_revision = 0;
  SharedMessage roster;
  std::uint64_t roster_revision = 0;
  Tick roster_made_at = 0;

  // The modes that a stage allows, since finding them takes a while.
  std::shared_ptr<const Stage> checked_stage;
  std::vector<ModeId> playable_modes;

  RateLimiter new_matches{/*per_second=*/2, /*burst=*/8};
  RateLimiter searches{/*per_second=*/10, /*burst=*/20};  // for a person that an order names
  RateLimiter announcements{/*per_second=*/2, /*burst=*/10};

  const Pass* pass_of(PlayerId id, bool plays) const {
    const auto found = std::ranges::find_if(
        passes, [&](const Pass& pass) { return pass.person.id == id && pass.plays == plays; });
    return found == passes.end() ? nullptr : &*found;
  }
  int kept_places(bool plays) const {
    return static_cast<int>(std::ranges::count(passes, plays, &Pass::plays));
  }
  // From 1, or 0 if it does not wait.
  int queue_place(PeerId peer) const {
    const auto found = std::ranges::find(queue, peer);
    return found == queue.end() ? 0 : static_cast<int>(found - queue.begin()) + 1;
  }
};

}  // namespace mastaba
