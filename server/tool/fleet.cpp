#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "platform/process.hpp"
#include "server/fleet/import.hpp"
#include "server/settings/settings_table.hpp"
#include "server/tool/commands.hpp"
#include "text/formats/json.hpp"

namespace mastaba {

int print_import(const Game& game, const ImportOptions& options, bool as_json) {
  std::map<std::string, std::int64_t> counts;
  if constexpr (has_dedicated_server) {
    counts = import_into_fleet(game, data_folder_of(options.data_dir), options.database);
  } else {
    throw InputError("a fleet's servers run on Linux, so import there");
  }
  if (as_json) {
    fmt::print("{}\n", json_text({{"copied", counts}}));
    return 0;
  }
  for (const auto& [table, rows] : counts) fmt::print("{:16}{}\n", table, rows);
  fmt::print("Give each server of the fleet this server's key, with --key-file.\n");
  return 0;
}

}  // namespace mastaba
