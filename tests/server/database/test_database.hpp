#pragma once

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "server/database/database.hpp"
#include "server/database/migrations.hpp"
#include "server/database/sqlite/sqlite_backend.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::Not,
    testing::SizeIs, testing::ThrowsMessage;

// A database in a folder, which can be opened again and again.
class DatabaseTest : public testing::Test {
 protected:
  DatabaseTest() { std::signal(SIGXFSZ, SIG_IGN); }

  Database& open(const SqliteOptions& options = {}) { return open(files, options); }
  Database& open(const std::filesystem::path& in, const SqliteOptions& options = {}) {
    database.reset();
    return database.emplace(std::make_unique<SqliteBackend>(in, reserve, log.log(), options), log.log());
  }
  SqlValue value(std::string_view sql) {
    return database->call([&](Connection& connection) { return connection.value(sql); });
  }

  TempFolder folder;
  const std::filesystem::path files = folder / "database";
  DiskReserve reserve{folder / "reserve"};
  SharedLog log;
  std::optional<Database> database;
};

// The schema, in memory.
inline std::unique_ptr<SqliteConnection> new_connection() {
  auto connection = std::make_unique<SqliteConnection>("");
  migrate(*connection);
  return connection;
}

// While it lives, no file of this process can grow past that size.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limited{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limited);
  }
  ~FileSizeLimit() { ::setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

}  // namespace mastaba::test
