#pragma once

#include "server/admin/player_lookup.hpp"
#include "server/admin/routes/routes.hpp"

// Finds whom an admin means, among those in the rooms and those in the database. Each of these notes the
// account that it finds for the admins' log.

namespace mastaba {

// As look_up_player. An empty `room` means all rooms.
std::vector<KnownPlayer> find_known_players(const Call& call, const std::string& typed,
                                            const std::string& room = "");
// The same, but it throws NotFound for an unknown name. So it is empty only for an id that the server has
// never seen.
std::vector<KnownPlayer> find_named_players(const Call& call, const std::string& typed,
                                            const std::string& room = "");
// Those in a room now. Throws NotFound if there are none.
std::vector<KnownPlayer> find_present_players(const Call& call, const std::string& typed,
                                              const std::string& room = "");
// The one seat of that player that is in a match. Throws NotFound or Conflict.
KnownPlayer find_player_in_match(const Call& call, const std::string& typed, const std::string& room);

// An id that the server has never seen is taken for an account's, as a matchmaker's ids are.
PlayerId find_account(const Call& call, const std::string& typed);
// For what cannot be undone. It throws Conflict if another account, present or not, has ever had that name.
PlayerId find_only_account(const Call& call, const std::string& typed);
// The account that the query's key "player" means, as the database spells it, or "" without that key.
std::string account_in_query(const Call& call);

void refuse_server_bot(const KnownPlayer& one);

}  // namespace mastaba
