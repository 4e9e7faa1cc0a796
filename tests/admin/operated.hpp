#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "server/admin/admin.hpp"
#include "server/admin/http_client.hpp"
#include "tests/harness/harness.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/tomb.hpp"

namespace mastaba::test {

// A server with its admin's side. HTTP is real, on loopback; the game's network and clock are simulated.
class Operated : public testing::Test {
 protected:
  static constexpr const char* token = "right token";

  explicit Operated(const Game& played = tomb::game());
  ~Operated() override;

  // On the same data folder.
  void restart();
  // The server ticks while the answer is awaited.
  HttpResponse request(const std::string& method, const std::string& path, const std::string& body = "",
                       const std::string& bearer = token);
  // Expects success, and lets its effect reach the clients.
  Json act(const std::string& method, const std::string& path, const std::string& body = "");
  void tick_until_done(const std::function<void()>& work);
  // Returns when it plays or has failed.
  Client& arrive(const SessionOptions& options);
  // As "name: text".
  std::vector<std::string> chat_of(const Client& client);
  double metric(const std::string& name);
  std::string log();

  const Game& game;
  TempFolder folder;
  RoomPlan plan{.rooms = {{.endless = true}}};
  Address http;

 private:
  std::mutex log_mutex_;
  std::string log_;
  std::optional<Storage> storage_;

 protected:
  std::optional<Admin> admin;
  Harness harness;
};

}  // namespace mastaba::test
