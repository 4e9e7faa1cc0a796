#include "server/fleet/import.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "net/secure/key_files.hpp"
#include "platform/files.hpp"
#include "server/database/sqlite/generations.hpp"
#include "server/database/sqlite/sqlite_connection.hpp"
#include "server/database/statement_log.hpp"
#include "server/fleet/directory.hpp"
#include "server/fleet/postgres/postgres_backend.hpp"
#include "server/fleet/shared_saves.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::size_t rows_in_batch = 2000;

// It goes along the primary key, so that no table has to fit in memory.
std::int64_t copy_table(Connection& from, Connection& to, const std::string& table) {
  std::vector<std::string> columns;
  for (const SqlRow& row : from.run("SELECT name FROM pragma_table_info($1) ORDER BY pk = 0, pk", {table}))
    columns.push_back(row[0].text());
  const std::ptrdiff_t key_size = from.value("SELECT max(pk) FROM pragma_table_info($1)", {table}).number();
  const std::string key = fmt::to_string(fmt::join(columns.begin(), columns.begin() + key_size, ", "));
  std::int64_t count = 0;
  for (SqlRow last;;) {
    SqlQuery query{fmt::format("SELECT {} FROM {}", fmt::join(columns, ", "), table)};
    for (std::ptrdiff_t part = 0; part < key_size && !last.empty(); ++part)
      query.add(part == 0 ? fmt::format(" WHERE ({}) > (?", key) : ", ?", last[part]);
    query.add(fmt::format("{} ORDER BY {} LIMIT ?", last.empty() ? "" : ")", key), rows_in_batch);
    const SqlRows rows = from.run(query);
    if (rows.empty()) break;
    Json batch = Json::array();
    for (const SqlRow& row : rows) {
      Json& object = batch.emplace_back(Json::object());
      for (std::size_t column = 0; column < columns.size(); ++column)
        object[columns[column]] = json_of_value(row[column]);
    }
    to.run(fmt::format("INSERT INTO {0} SELECT * FROM json_populate_recordset(NULL::{0}, $1::json)", table),
           {json_text(batch)});
    count += std::ssize(rows);
    last = rows.back();
  }
  const bool counts_by_itself =
      key == "serial" && !to.value("SELECT pg_get_serial_sequence($1, $2)", {table, key}).is_null();
  if (counts_by_itself)
    to.run(
        fmt::format("SELECT setval(pg_get_serial_sequence('{0}', 'serial'), max(serial)) FROM {0}", table));
  return count;
}

// They have no server, so the first that starts takes them.
std::int64_t copy_rooms(Connection& from, Connection& to) {
  const SqlRows rows = from.run("SELECT settings FROM rooms ORDER BY place");
  for (const SqlRow& row : rows) directory::add_room(to, parse_stored_room(row[0].text()), std::nullopt);
  return std::ssize(rows);
}

std::filesystem::path database_file_in(const std::filesystem::path& data_folder) {
  const std::uint64_t generation = find_generation(data_folder / "database");
  if (generation == 0)
    throw InputError(fmt::format(
        "{:?} holds no database; if it is of an earlier release, start this release's server on it once",
        data_folder.string()));
  return generation_file(data_folder / "database", generation);
}

}  // namespace

std::map<std::string, std::int64_t> import_into_fleet(const Game& game,
                                                      const std::filesystem::path& data_folder,
                                                      const std::string& database_url) {
  const Key public_key = read_key_file(data_folder / "server.pub");
  const std::shared_ptr<void> lock = try_lock_file(data_folder / "lock");
  if (!lock) throw InputError("stop the server first: it would go on writing to its own database");
  SqliteConnection source(database_file_in(data_folder));
  Connection& from = source;
  for (const auto& file : std::filesystem::directory_iterator(data_folder / "database")) {
    if (file.path().extension() == ".jsonl" && file.file_size() > 0)
      throw InputError(
          "the server has left changes that are not in its database: start it once more, and stop it");
  }
  Saves saves(game, data_folder / "saves");
  const std::vector<SaveListing> save_list = saves.list();
  PostgresBackend fleet(database_url, game.definition().name, public_key);

  std::map<std::string, std::int64_t> counts;
  constexpr std::string_view last_migration = "SELECT max(number) FROM migrations";
  run_in_transaction(fleet.connection(), [&](Connection& to) {
    to.run("SET LOCAL idle_in_transaction_session_timeout = '1min'");
    if (from.value(last_migration).number() != to.value(last_migration).number())
      throw InputError(
          "the two databases are of different releases: start this release's server on the folder once");
    if (to.value("SELECT is_called FROM fences").number() != 0 ||
        !to.run("SELECT 1 FROM servers LIMIT 1").empty())
      throw InputError(
          "the fleet's database has been used: import into a new one, before any server has joined it");
    for (const SqlRow& row : from.run("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE "
                                      "'sqlite%' AND name NOT IN ('migrations', 'rooms')"))
      counts[row[0].text()] = copy_table(from, to, row[0].text());
    counts["rooms"] = copy_rooms(from, to);
    for (const SaveListing& save : save_list)
      insert_save(to, save, read_file(data_folder / "saves" / (save.name + ".mrec"), max_recording_bytes));
    counts["saves"] = std::ssize(save_list);
  });
  return counts;
}

}  // namespace mastaba
