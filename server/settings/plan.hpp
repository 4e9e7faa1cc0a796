#pragma once

#include "server/host/reports.hpp"
#include "server/settings/registry.hpp"
#include "server/settings/rotation_reader.hpp"

// Works out what a room's entry is to become. Nothing here changes the registry or the server, so an
// InputError from these leaves all as it was.

namespace mastaba {

// Gives the entry new configured values, and logs the overrides that this ends. A player's room keeps its
// map.
void reconfigure_entry(RoomEntry& entry, SettingsLayer configured, const Log& log);

// `edits` is an object of settings, in which null clears an override.
RoomEntry after_edits(RoomEntry entry, const Json& edits, RotationReader& reader);
// The entries of all rooms that are to be open under a new configuration.
std::vector<RoomEntry> after_reload(Registry& registry, const Configuration& configuration,
                                    RotationReader& reader, const Log& log);

// The same in a fleet, where it opens nothing. A room that has come from a server with other rooms stays as
// it is.
std::vector<RoomEntry> after_reload_in_fleet(Registry& registry, const Configuration& before,
                                             const Configuration& now, RotationReader& reader,
                                             const Log& log);

// A configured room that was closed gets its configuration again, and what admins had set.
RoomEntry opened_by_admin(const std::string& name, Registry& registry, const Configuration& configuration);
RoomEntry opened_by_player(const RoomNews& news, const Configuration& configuration);

}  // namespace mastaba
