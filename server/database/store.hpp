#pragma once

#include "net/secure/keys.hpp"
#include "server/database/matches/match_store.hpp"
#include "server/database/sqlite/sqlite_backend.hpp"

namespace mastaba {

struct StoreOptions {
  std::vector<std::string> receivers;  // of results, such as the webhook
  SqliteOptions sqlite;
  // A fleet's database, in place of the folder's. It is given the server's secret key.
  std::function<std::unique_ptr<DatabaseBackend>(const Key&)> open_shared = {};
};

// The database of a data folder, with the way into it for rooms. It must outlive the rooms.
class Store {
 public:
  // Throws InputError if the database cannot be used.
  Store(const Game& game, const std::filesystem::path& data_folder, const DiskReserve& reserve,
        Archive& archive, const StoreOptions& options, const Log& log, const Key& secret = {})
      : archive_(archive),
        database_(options.open_shared ? options.open_shared(secret)
                                      : std::make_unique<SqliteBackend>(data_folder / "database", reserve,
                                                                        log, options.sqlite),
                  log, data_folder / "database"),
        matches_(game, database_, archive, data_folder / "database" / "unstored.jsonl", options.receivers,
                 log) {}
  ~Store() {
    archive_.wait();
    database_.stop();
  }

  Database& database() { return database_; }
  MatchStore& matches() { return matches_; }

  // Waits a moment for all that has been reported or written so far to be stored.
  void await_try() {
    archive_.wait();
    database_.await_try();
  }

 private:
  Archive& archive_;
  Database database_;
  MatchStore matches_;
};

}  // namespace mastaba
