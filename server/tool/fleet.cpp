#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "platform/files.hpp"
#include "platform/process.hpp"
#include "server/fleet/import.hpp"
#include "server/settings/settings_table.hpp"
#include "server/tool/commands.hpp"
#include "text/formats/json.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

[[maybe_unused]] std::string database_url_of(const ImportOptions& options) {
  constexpr std::size_t max_file_bytes = 8192;
  if (options.database.empty() == options.database_file.empty())
    throw InputError("give either --database-file or --database");
  if (options.database_file.empty()) return options.database;
  return std::string(trimmed(decode_text(read_file(options.database_file, max_file_bytes))));
}

}  // namespace

int print_import(const Game& game, const ImportOptions& options, bool as_json) {
  std::map<std::string, std::int64_t> counts;
  if constexpr (has_dedicated_server) {
    counts = import_into_fleet(game, data_folder_of(options.data_dir), database_url_of(options));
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
