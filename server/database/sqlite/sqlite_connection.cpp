#include "server/database/sqlite/sqlite_connection.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

namespace mastaba {
namespace {

DatabaseError::Cause cause_of_status(int status) {
  switch (status & 0xFF) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL:
    case SQLITE_NOMEM:
      return DatabaseError::Cause::Busy;
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
    case SQLITE_PERM:
      return DatabaseError::Cause::Disk;
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH:
    case SQLITE_RANGE:
    case SQLITE_TOOBIG:
      return DatabaseError::Cause::Refused;
    default:  // A missing table counts as damage too, and someone may put it back.
      return DatabaseError::Cause::Damaged;
  }
}

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  const SqlValue::Content& content = value.content();
  if (const auto* number = std::get_if<std::int64_t>(&content))
    return sqlite3_bind_int64(statement, index, *number);
  if (const auto* real = std::get_if<double>(&content)) return sqlite3_bind_double(statement, index, *real);
  if (const auto* text = std::get_if<std::string>(&content))
    return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
  return sqlite3_bind_null(statement, index);
}

SqlValue column_value(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return sqlite3_column_int64(statement, column);
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, column);
    default: {
      const auto* text = static_cast<const char*>(sqlite3_column_blob(statement, column));
      return std::string_view(text, sqlite3_column_bytes(statement, column));
    }
  }
}

}  // namespace

SqliteConnection::SqliteConnection(const std::filesystem::path& file) : database_(nullptr, sqlite3_close_v2) {
  // An absolute path cannot be taken for a URI.
  const std::string name = file.empty() ? ":memory:" : std::filesystem::absolute(file).string();
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(name.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  if (status != SQLITE_OK) fail(status);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  sqlite3_wal_autocheckpoint(opened, 0);
}

void SqliteConnection::fail(int status) const {
  const bool has_message = sqlite3_errcode(database_.get()) == (status & 0xFF);
  throw DatabaseError(cause_of_status(status),
                      has_message ? sqlite3_errmsg(database_.get()) : sqlite3_errstr(status));
}

// The server's statements are made of fixed pieces, so there is a bounded number of them.
sqlite3_stmt* SqliteConnection::prepared(std::string_view sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second.get();
  sqlite3_stmt* statement = nullptr;
  const int status =
      sqlite3_prepare_v2(database_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr);
  if (status != SQLITE_OK) fail(status);
  statements_.try_emplace(std::string(sql), statement, sqlite3_finalize);
  return statement;
}

SqlRows SqliteConnection::run(std::string_view sql, const SqlRow& parameters) {
  sqlite3_stmt* statement = prepared(sql);
  const auto reset = [](sqlite3_stmt* used) {
    sqlite3_reset(used);
    sqlite3_clear_bindings(used);
  };
  const std::unique_ptr<sqlite3_stmt, decltype(reset)> in_use(statement, reset);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    // To SQLite, $1 is a name, and its index goes by where it first stands.
    const int index = sqlite3_bind_parameter_index(statement, fmt::format("${}", i + 1).c_str());
    const int status = bind_value(statement, index, parameters[i]);
    if (status != SQLITE_OK) fail(status);
  }
  SqlRows rows;
  for (int status = sqlite3_step(statement); status != SQLITE_DONE; status = sqlite3_step(statement)) {
    if (status != SQLITE_ROW) fail(status);
    SqlRow& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(statement); ++column)
      row.push_back(column_value(statement, column));
  }
  return rows;
}

void SqliteConnection::roll_back() {
  if (sqlite3_get_autocommit(database_.get()) == 0)
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void SqliteConnection::set_lock_timeout(std::chrono::milliseconds timeout) {
  sqlite3_busy_timeout(database_.get(), static_cast<int>(timeout.count()));
}

bool SqliteConnection::has_moved() const {
  int moved = 0;
  sqlite3_file_control(database_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

SqliteCopy::SqliteCopy(SqliteConnection& source, const std::filesystem::path& file)
    : target_(file), backup_(nullptr, sqlite3_backup_finish) {
  target_.run("PRAGMA journal_mode = OFF");
  target_.run("PRAGMA synchronous = OFF");
  backup_.reset(sqlite3_backup_init(target_.database_.get(), "main", source.database_.get(), "main"));
  if (!backup_) target_.fail(sqlite3_errcode(target_.database_.get()));
}

bool SqliteCopy::advance(int pages) {
  const int status = sqlite3_backup_step(backup_.get(), pages);
  if (status != SQLITE_OK && status != SQLITE_DONE) target_.fail(status);
  return status == SQLITE_DONE;
}

}  // namespace mastaba
