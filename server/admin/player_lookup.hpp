#pragma once

#include <vector>

#include "server/admin/moderation/visits.hpp"

namespace mastaba {

// A player, a spectator or one of the server's bots, present or gone.
struct KnownPlayer : PastVisitor {
  EntityId entity;
  bool is_present = false;  // in its room, if only by a seat that is kept
  bool is_server_bot = false;
};

// The players in the rooms, followed by the recent players who are in none, the latest first.
std::vector<KnownPlayer> known_players(const std::vector<RoomReport>& rooms,
                                       const std::vector<PastVisitor>& recent, std::int64_t now_unix_s);

// The seats that an admin means by a seat's id, an account's id or a name: all of one account, or none. An
// exact name wins over one that is the same by same_player_name, and then someone present over someone who
// has gone. Throws Conflict if that leaves several accounts.
std::vector<KnownPlayer> look_up_player(const std::vector<KnownPlayer>& players, std::string_view typed);

}  // namespace mastaba
