#pragma once

#include "server/replication/room_feed.hpp"
#include "server/replication/stats.hpp"

namespace mastaba {

// What all the links of one room work with.
struct LinkServices {
  Transport& transport;
  MessageWriter& writer;
  std::vector<TickInput>& fresh_inputs;  // memory to reuse
  ServerStats& stats;
  Room& room;
  RoomFeed& feed;

  const WorldState& world() const { return room.world(); }
};

// What a ClientLink hands to each of its parts.
struct LinkContext : LinkServices {
  PeerId peer{};
  Viewer viewer;
};

}  // namespace mastaba
