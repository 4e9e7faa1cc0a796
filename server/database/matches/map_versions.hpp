#pragma once

#include "server/database/connection.hpp"

// Records hold only for the map on which they were set, so each content under one name gets a number, from 1.

namespace mastaba {

// The number that it has, or would get next.
std::int64_t version_of_map(Connection& connection, const std::string& map, const std::string& hash);
// The same, and it keeps that number from now on.
std::int64_t note_map_version(Connection& connection, const std::string& map, const std::string& hash);
// How leaderboards name it: "crypt", "crypt~2" and so on.
std::string map_on_boards(const std::string& map, std::int64_t version);

}  // namespace mastaba
