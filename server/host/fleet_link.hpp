#pragma once

#include "net/protocol/query.hpp"
#include "server/access/admission.hpp"

// All that a server's tick knows of its fleet, and tells it.

namespace mastaba {

// What a newcomer wants, who has no seat on this server.
struct RoomWish {
  std::string room;          // empty for any
  std::string private_room;  // which that name opens, if it is an invitation
  PlayerId id;
  bool opens_room = false;
  bool has_lost_server = false;
  bool has_place_here = false;  // in a room that this server has, or would open
};

// Asks the fleet, without waiting. The answer is nothing if this server is to look among its own rooms.
using FindRoom = std::function<std::future<std::optional<Refusal>>(RoomWish)>;

struct FleetView {
  std::vector<ServerPlace> others;  // that this server's clients turn to if it falls silent
  std::vector<RoomListing> rooms;   // of all other servers
};

struct Spectator {
  PlayerId id;
  PlayerId account;
  std::string name;

  friend bool operator==(const Spectator&, const Spectator&) = default;
};

struct RoomState {
  RoomListing listing;
  bool is_listed = false;
  int free_places = 0;
  std::vector<PlayerId> seats;
  std::vector<Spectator> spectators;
  bool keeps_match = false;  // also while it is empty

  friend bool operator==(const RoomState&, const RoomState&) = default;
};

struct RoomActivity {
  RoomState state;
  std::string file_id;
  bool is_occupied = false;  // by a player or a spectator
  PlayTick now;
};

}  // namespace mastaba
