#pragma once

#include <chrono>
#include <memory>

#include "server/database/connection.hpp"

struct pg_conn;

namespace mastaba {

// Throws InputError, which never quotes the URL, since that may hold a password.
void check_database_url(const std::string& url);

// It connects when it is first used, and again after a failure.
class PostgresConnection final : public Connection {
 public:
  static constexpr std::chrono::seconds answer_timeout{15};
  static constexpr std::chrono::milliseconds pause_after_failed_connect{250};

  explicit PostgresConnection(std::string url);

  using Connection::run;
  SqlRows run(std::string_view sql, const SqlRow& parameters) override;
  void begin() override;
  void roll_back() override;
  Dialect dialect() const override { return {"BIGSERIAL PRIMARY KEY", "", /*is_shared=*/true}; }

 private:
  void connect();
  void send(const std::string& sql, const SqlRow& parameters);
  void await_result(std::chrono::steady_clock::time_point deadline);
  SqlRows receive();
  [[noreturn]] void disconnect(std::string cause);

  const std::string url_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::chrono::steady_clock::time_point next_connect_at_;
  std::string last_failure_;
};

// Bytes go to the database and come from it as base64 text.
std::string base64_of(std::string_view bytes);
std::string bytes_of_base64(const std::string& text);

}  // namespace mastaba
