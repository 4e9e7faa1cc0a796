#pragma once

#include "server/host/group/group_context.hpp"

// Who plays, who watches and who waits. The first two throw InputError with words for the client.

namespace mastaba {

constexpr Tick max_idle_ticks = Tick{60} * ticks_per_second;
constexpr Tick idle_warning_ticks = Tick{10} * ticks_per_second;

inline bool is_idle(const PeerConnection& client) {
  return client.attendee.idle_ticks >= max_idle_ticks - idle_warning_ticks;
}

// It ends the client's connection.
void begin_watching(const GroupContext& context, PeerConnection& client);
void join_queue(const GroupContext& context, const PeerConnection& client);
void leave_queue(const PeerConnection& client);

// Gives the free places to those who wait. Takes the ticks since its last call.
void serve_queue(const GroupContext& context, HostedRoom& hosted, Tick passed_ticks);
// Call once a second. While someone waits, an idle player is warned, and then made a spectator.
void watch_for_idlers(const GroupContext& context, HostedRoom& hosted);
// At its end, or where the client stood before its connection dropped.
void take_place_in_queue(const ConnectionTable& connections, const PeerConnection& client);

}  // namespace mastaba
