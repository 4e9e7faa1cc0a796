#include "server/database/matches/map_versions.hpp"

namespace mastaba {

std::int64_t version_of_map(Connection& connection, const std::string& map, const std::string& hash) {
  const SqlValue known =
      connection.value("SELECT version FROM map_versions WHERE map = $1 AND hash = $2", {map, hash});
  if (!known.is_null()) return known.number();
  return connection.value("SELECT count(*) FROM map_versions WHERE map = $1", {map}).number() + 1;
}

std::int64_t note_map_version(Connection& connection, const std::string& map, const std::string& hash) {
  const std::int64_t version = version_of_map(connection, map, hash);
  connection.run("INSERT INTO map_versions (map, hash, version) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                 {map, hash, version});
  return version;
}

std::string map_on_boards(const std::string& map, std::int64_t version) {
  return version == 1 ? map : map + "~" + std::to_string(version);
}

}  // namespace mastaba
