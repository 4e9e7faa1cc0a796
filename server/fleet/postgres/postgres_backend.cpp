#include "server/fleet/postgres/postgres_backend.hpp"

#include <fmt/core.h>

#include <thread>

#include "server/database/facts.hpp"
#include "server/database/migrations.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

void agree_on(Connection& connection, std::string_view fact, std::string_view own, std::string_view advice) {
  const std::string fleets = read_fact(connection, fact);
  if (fleets.empty()) {
    write_fact(connection, fact, own);
  } else if (fleets != own) {
    throw InputError(
        fmt::format("the fleet's {} is {}, and this server's is {}: {}", fact, fleets, own, advice));
  }
}

}  // namespace

PostgresBackend::PostgresBackend(const std::string& url, std::string_view game, const Key& public_key)
    : connection_(url) {
  await_database();
  // Servers that start together must not both migrate.
  connection_.run("SELECT pg_advisory_lock(27601)");
  migrate(connection_);
  connection_.run("SELECT pg_advisory_unlock(27601)");
  run_in_transaction(connection_, [&](Connection& connection) {
    agree_on(connection, "game", game, "give each game a database of its own");
    agree_on(connection, "public key", key_text(public_key), "give all its servers the same --key-file");
  });
}

void PostgresBackend::await_database() {
  const auto deadline = std::chrono::steady_clock::now() + longest_wait_at_start;
  while (true) {
    try {
      connection_.run("SELECT 1");
      return;
    } catch (const DatabaseError& error) {
      if (std::chrono::steady_clock::now() > deadline)
        throw std::runtime_error(fmt::format("cannot reach the fleet's database: {}", error.what()));
      std::this_thread::sleep_for(PostgresConnection::pause_after_failed_connect);
    }
  }
}

bool PostgresBackend::maintain() try {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_weighing_at_) return false;
  next_weighing_at_ = now + std::chrono::minutes{1};
  bytes_ = connection_.value("SELECT pg_database_size(current_database())").number();
  return false;
} catch (const DatabaseError&) {
  return false;  // The last figure stands.
}

std::filesystem::path PostgresBackend::write_backup() {
  throw InputError("a fleet's database is backed up with PostgreSQL's pg_dump");
}

}  // namespace mastaba
