#pragma once

#include "server/agones/agones.hpp"
#include "server/fleet/fleet.hpp"

namespace mastaba {

inline bool is_in_fleet(const LayeredSettings& server) { return !server.text("database").empty(); }

// Throws InputError for settings that cannot go with a fleet.
void check_fleet_settings(const LayeredSettings& server);
// Has the host use the fleet's database, if there is one.
void use_fleet_database(const Game& game, const LayeredSettings& server, HostOptions& host);
// `bound` is the game's port, and `pod` what Agones says of it, if anything. Throws InputError.
FleetOptions fleet_options_of(const LayeredSettings& server, const Address& bound,
                              const std::optional<GameServerState>& pod, std::size_t max_clients,
                              const Log& log);

}  // namespace mastaba
