#pragma once

#include "server/database/database.hpp"

namespace mastaba {

// Takes over a file in which data folder 1 kept what the database now holds, if that file is there. `import`
// gets its text, in the transaction that also notes the import, so a kill at any moment imports it exactly
// once. The file then moves into the folder `imported`. Throws InputError, naming the file, which then stays.
void import_file_once(Database& database, const std::filesystem::path& file, const Log& log,
                      const std::function<void(Connection&, const std::string&)>& import);

}  // namespace mastaba
