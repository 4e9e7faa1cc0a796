#include "server/fleet/postgres/postgres_connection.hpp"

#include <fmt/core.h>
#include <libpq-fe.h>
#include <sodium.h>

#include <algorithm>
#include <array>

#include "platform/sockets.hpp"
#include "sim/input_error.hpp"
#include "text/numbers.hpp"

namespace mastaba {
namespace {

using PostgresResult = std::unique_ptr<PGresult, void (*)(PGresult*)>;

// PostgreSQL's numbers for its types.
enum TypeOid : Oid {
  AnyType = 0,
  BoolType = 16,
  Int8Type = 20,
  Int4Type = 23,
  TextType = 25,
  Float8Type = 701
};

SqlValue value_in_result(const PGresult* result, int row, int column) {
  if (PQgetisnull(result, row, column) != 0) return {};
  const std::string_view text(PQgetvalue(result, row, column), PQgetlength(result, row, column));
  switch (PQftype(result, column)) {
    case BoolType:
      return text == "t";
    case Int8Type:
    case Int4Type:
      return parse_number<std::int64_t>(text);
    case Float8Type:
      return parse_number<double>(text);
    default:
      return text;
  }
}

// By the classes of SQLSTATE. A table or a right that is missing may come back.
DatabaseError::Cause cause_of_state(std::string_view state) {
  if (state == "42P01" || state == "42501") return DatabaseError::Cause::Damaged;
  for (const char* at_fault : {"21", "22", "23", "42", "54"}) {
    if (state.starts_with(at_fault)) return DatabaseError::Cause::Refused;
  }
  return DatabaseError::Cause::Busy;
}

std::string_view field_of_error(const PGresult* result, int field) {
  const char* text = PQresultErrorField(result, field);
  return text != nullptr ? text : "";
}

}  // namespace

void check_database_url(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> parsed(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://"))
    throw InputError("database must be a URL that begins with postgresql://");
  // libpq would take a part of such a password for the host, and name it in its errors.
  const std::size_t at = url.rfind('@');
  const bool has_bare_mark = at != std::string::npos && url.find_first_of("@/", url.find("//") + 2) < at;
  if (!parsed || has_bare_mark)
    throw InputError("database is a malformed URL; in a password, write @ as %40, / as %2F and % as %25");
}

PostgresConnection::PostgresConnection(std::string url)
    : url_(std::move(url)), connection_(nullptr, PQfinish) {
  check_database_url(url_);
}

void PostgresConnection::connect() {
  if (std::chrono::steady_clock::now() < next_connect_at_)
    throw DatabaseError(DatabaseError::Cause::Busy, last_failure_);
  // The URL overrides what stands before it. These notice a cut link within about three seconds.
  const std::array keys{
      "connect_timeout",  "tcp_user_timeout", "keepalives_idle", "keepalives_interval",
      "application_name", "dbname",           "client_encoding", static_cast<const char*>(nullptr)};
  const std::array values{"2",       "3000",       "2",    "1",
                          "mastaba", url_.c_str(), "UTF8", static_cast<const char*>(nullptr)};
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) {
    next_connect_at_ = std::chrono::steady_clock::now() + pause_after_failed_connect;
    disconnect(PQerrorMessage(connection_.get()));
  }
  PQsetNoticeProcessor(
      connection_.get(), [](void* /*none*/, const char* /*notice*/) {}, nullptr);
  PQsetnonblocking(connection_.get(), 1);
  // The first ends the transaction of a server that is frozen or cut off, and so frees its locks.
  send(
      "SET idle_in_transaction_session_timeout = '2s'; SET statement_timeout = '12s'; "
      "SET default_transaction_isolation = 'read committed'; SET tcp_keepalives_idle = 10; SET "
      "tcp_keepalives_interval = 2",
      {});
  receive();
}

void PostgresConnection::disconnect(std::string cause) {
  connection_.reset();
  cause.resize(std::min(cause.size(), cause.find('\n')));
  last_failure_ = std::move(cause);
  throw DatabaseError(DatabaseError::Cause::Busy, last_failure_);
}

SqlRows PostgresConnection::run(std::string_view sql, const SqlRow& parameters) {
  if (!connection_) connect();
  send(std::string(sql), parameters);
  return receive();
}

void PostgresConnection::send(const std::string& sql, const SqlRow& parameters) {
  std::vector<std::string> numbers(parameters.size());
  std::vector<Oid> types(parameters.size(), AnyType);
  std::vector<const char*> values(parameters.size(), nullptr);
  for (std::size_t place = 0; place < parameters.size(); ++place) {
    const SqlValue& value = parameters[place];
    if (const auto* text = std::get_if<std::string>(&value.content())) {
      if (text->find('\0') != std::string::npos)
        throw DatabaseError(DatabaseError::Cause::Refused, "a text holds a zero byte");
      types[place] = TextType;
      values[place] = text->c_str();
    } else if (!value.is_null()) {
      const bool is_real = std::holds_alternative<double>(value.content());
      numbers[place] = is_real ? fmt::format("{}", value.real()) : std::to_string(value.number());
      types[place] = is_real ? Float8Type : Int8Type;
      values[place] = numbers[place].c_str();
    }
  }
  const int was_sent =
      parameters.empty() ? PQsendQuery(connection_.get(), sql.c_str())
                         : PQsendQueryParams(connection_.get(), sql.c_str(), static_cast<int>(values.size()),
                                             types.data(), values.data(), nullptr, nullptr, 0);
  if (was_sent == 0) disconnect(PQerrorMessage(connection_.get()));
}

void PostgresConnection::await_result(std::chrono::steady_clock::time_point deadline) {
  PGconn* const connection = connection_.get();
  for (int unsent = PQflush(connection); PQisBusy(connection) != 0; unsent = PQflush(connection)) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (unsent < 0) disconnect(PQerrorMessage(connection));
    if (left.count() <= 0) disconnect("the database does not answer");
    wait_for_socket(PQsocket(connection), unsent > 0, left);
    if (PQconsumeInput(connection) == 0) disconnect(PQerrorMessage(connection));
  }
}

// Of several statements, the rows are the last one's.
SqlRows PostgresConnection::receive() {
  const auto deadline = std::chrono::steady_clock::now() + answer_timeout;
  PostgresResult last(nullptr, PQclear);
  while (true) {
    await_result(deadline);
    PostgresResult next(PQgetResult(connection_.get()), PQclear);
    if (!next) break;
    last = std::move(next);
  }
  if (PQresultStatus(last.get()) == PGRES_FATAL_ERROR) {
    const std::string message(field_of_error(last.get(), PG_DIAG_MESSAGE_PRIMARY));
    const DatabaseError::Cause cause = cause_of_state(field_of_error(last.get(), PG_DIAG_SQLSTATE));
    // A new connection also finds the new primary, if this one has become a standby.
    if (cause == DatabaseError::Cause::Busy)
      disconnect(message.empty() ? PQerrorMessage(connection_.get()) : message);
    throw DatabaseError(cause, message);
  }
  SqlRows rows(PQntuples(last.get()));
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < PQnfields(last.get()); ++column)
      rows[row].push_back(value_in_result(last.get(), row, column));
  }
  return rows;
}

// The jobs were written for one writer. With this lock they take turns across the fleet.
void PostgresConnection::begin() {
  constexpr std::string_view statements = "BEGIN; SELECT pg_advisory_xact_lock(27600)";
  const bool was_connected = connection_ != nullptr;
  try {
    run(statements);
  } catch (const DatabaseError&) {
    // A connection that has ended while it was idle shows that only now.
    if (!was_connected || connection_) throw;
    run(statements);
  }
}

void PostgresConnection::roll_back() try {
  if (connection_) run("ROLLBACK");
} catch (const DatabaseError&) {
  connection_.reset();
}

std::string base64_of(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::string bytes_of_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                    "\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL);
  bytes.resize(size);
  return bytes;
}

}  // namespace mastaba
