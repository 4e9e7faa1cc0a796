#pragma once

#include <chrono>
#include <map>
#include <memory>

#include "server/database/connection.hpp"

struct sqlite3;
struct sqlite3_backup;
struct sqlite3_stmt;

namespace mastaba {

// It never moves its write-ahead log into the file by itself, also not when it closes.
class SqliteConnection final : public Connection {
 public:
  // The file must exist, and may be empty. Without a path, the database is in memory.
  explicit SqliteConnection(const std::filesystem::path& file);

  using Connection::run;
  SqlRows run(std::string_view sql, const SqlRow& parameters) override;
  void roll_back() override;
  Dialect dialect() const override { return {"INTEGER PRIMARY KEY", "WITHOUT ROWID"}; }

  void set_lock_timeout(std::chrono::milliseconds timeout);
  // Whether its path no longer leads to the file that it has open.
  bool has_moved() const;

 private:
  friend class SqliteCopy;

  [[noreturn]] void fail(int status) const;
  sqlite3_stmt* prepared(std::string_view sql);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>> statements_;
};

// Copies a database piece by piece. What the source's connection writes meanwhile is copied too.
class SqliteCopy {
 public:
  // The source must outlive it. The file must exist, and is not synced.
  SqliteCopy(SqliteConnection& source, const std::filesystem::path& file);

  // True once the copy is whole.
  bool advance(int pages);

 private:
  SqliteConnection target_;
  std::unique_ptr<sqlite3_backup, int (*)(sqlite3_backup*)> backup_;
};

}  // namespace mastaba
