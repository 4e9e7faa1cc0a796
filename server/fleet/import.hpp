#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "mastaba/sim/game.hpp"

namespace mastaba {

// Copies the database and the saves of a server that is stopped into a fleet's database, which must be
// unused. It copies all or nothing, and changes nothing in the folder. Returns the rows of each table. Throws
// InputError.
std::map<std::string, std::int64_t> import_into_fleet(const Game& game,
                                                      const std::filesystem::path& data_folder,
                                                      const std::string& database_url);

}  // namespace mastaba
