#pragma once

#include <atomic>

#include "net/secure/keys.hpp"
#include "server/fleet/postgres/postgres_connection.hpp"

namespace mastaba {

// A fleet's database. PostgreSQL does its own housekeeping.
class PostgresBackend final : public DatabaseBackend {
 public:
  // The database may be starting at the same time.
  static constexpr std::chrono::seconds longest_wait_at_start{10};

  // Migrates the database. The first server gives the fleet its game and its key. Throws InputError for
  // another game or key, and std::runtime_error if the database cannot be reached.
  PostgresBackend(const std::string& url, std::string_view game, const Key& public_key);

  Connection& connection() override { return connection_; }
  bool maintain() override;
  void make_space() override {}
  void purge() override {}
  bool is_durable() const override { return true; }
  std::uint64_t bytes() const override { return bytes_; }
  // Throws InputError.
  std::filesystem::path write_backup() override;

 private:
  void await_database();

  PostgresConnection connection_;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::chrono::steady_clock::time_point next_weighing_at_;
};

}  // namespace mastaba
