#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// All that the server asks of a database. Its SQL is what SQLite and PostgreSQL have in common: parameters
// are $1, $2 and so on, and values are null, BIGINT, DOUBLE PRECISION or TEXT.

namespace mastaba {

struct DatabaseError : std::runtime_error {
  enum class Cause : std::uint8_t {
    Busy,     // another program holds a lock, or the database does not answer
    Disk,     // it is full, or fails
    Damaged,  // or it is no database
    Refused,  // the statement is at fault, so trying it again would not help
  };

  DatabaseError(Cause why, const std::string& message) : std::runtime_error(message), cause(why) {}

  Cause cause;
};

class SqlValue {
 public:
  using Content = std::variant<std::monostate, std::int64_t, double, std::string>;

  SqlValue() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  SqlValue(std::integral auto number) : content_(static_cast<std::int64_t>(number)) {}
  SqlValue(double number) : content_(number) {}
  SqlValue(std::string text) : content_(std::move(text)) {}
  SqlValue(std::string_view text) : content_(std::string(text)) {}
  SqlValue(const char* text) : content_(std::string(text)) {}
  template <class T>
  SqlValue(const std::optional<T>& value) : SqlValue(value ? SqlValue(*value) : SqlValue()) {}
  // NOLINTEND(google-explicit-constructor)

  const Content& content() const { return content_; }
  bool is_null() const { return std::holds_alternative<std::monostate>(content_); }
  // For a null, these three give 0 and "".
  std::int64_t number() const { return held<std::int64_t>(); }
  double real() const { return held<double>(); }
  std::string text() const { return held<std::string>(); }

 private:
  template <class T>
  T held() const {
    const T* value = std::get_if<T>(&content_);
    return value != nullptr ? *value : T{};
  }

  Content content_;
};

using SqlRow = std::vector<SqlValue>;
using SqlRows = std::vector<SqlRow>;

// A statement that is put together from fixed pieces. Whatever a user has typed goes in as a parameter.
struct SqlQuery {
  // Appends the piece, in which each ? stands for the value.
  SqlQuery& add(std::string_view piece, SqlValue value) {
    parameters.push_back(std::move(value));
    for (const char letter : piece)
      sql += letter == '?' ? "$" + std::to_string(parameters.size()) : std::string{letter};
    return *this;
  }

  std::string sql;
  SqlRow parameters;
};

// One thread uses it at a time. Everything throws DatabaseError.
class Connection {
 public:
  virtual ~Connection() = default;

  // Runs one statement, and returns its rows.
  virtual SqlRows run(std::string_view sql, const SqlRow& parameters) = 0;
  SqlRows run(std::string_view sql) { return run(sql, {}); }
  SqlRows run(const SqlQuery& query) { return run(query.sql, query.parameters); }
  // The first value that the statement returns, or null.
  SqlValue value(std::string_view sql, const SqlRow& parameters = {}) {
    const SqlRows rows = run(sql, parameters);
    return rows.empty() ? SqlValue() : rows[0].at(0);
  }

  // No other transaction, of any server, runs until this one ends.
  virtual void begin() { run("BEGIN"); }
  // Ends the transaction that is open, if any. It does not throw.
  virtual void roll_back() = 0;

  // How the schema differs between the databases.
  struct Dialect {
    std::string_view serial_key;   // the type of a primary key that counts up by itself
    std::string_view keyed_table;  // what follows a table that is always reached by its primary key
    bool is_shared = false;        // by a fleet, which needs more tables
  };
  virtual Dialect dialect() const = 0;
};

// Runs the job in a transaction, and leaves nothing of it if it throws.
template <class Job>
void run_in_transaction(Connection& connection, const Job& job) {
  try {
    connection.begin();
    job(connection);
    connection.run("COMMIT");
  } catch (...) {
    connection.roll_back();
    throw;
  }
}

// Where a database lives. Only the database's thread uses it, except where a function says otherwise.
class DatabaseBackend {
 public:
  virtual ~DatabaseBackend() = default;

  virtual Connection& connection() = 0;
  // Does a little of its housekeeping, outside any transaction. Returns whether more is due at once.
  virtual bool maintain() = 0;
  // Called after a write has failed for the disk, before it is tried again.
  virtual void make_space() = 0;
  // Asks that no file keep what has been deleted. `maintain` does the work.
  virtual void purge() = 0;

  // Any thread may call these three. The first is false while a commit would not outlast the process.
  virtual bool is_durable() const = 0;
  virtual std::uint64_t bytes() const = 0;
  // Writes a whole database of one moment into a file of its own, which the caller removes.
  virtual std::filesystem::path write_backup() = 0;
};

}  // namespace mastaba
