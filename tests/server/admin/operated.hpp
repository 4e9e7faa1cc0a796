#pragma once

#include <gmock/gmock.h>

#include <condition_variable>
#include <nlohmann/json.hpp>

#include "server/admin/admin.hpp"
#include "server/admin/http/http_client.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {

using testing::AllOf, testing::Each, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::Not,
    testing::SizeIs, testing::ThrowsMessage;

// A server with its admin's side. HTTP is real, on loopback; the game's network and clock are simulated.
class Operated : public testing::Test {
 protected:
  static constexpr const char* token = "right token";

  explicit Operated(const Game& played = tomb::game());

  // On the same data folder, with `toml` as its configuration file.
  void restart(const std::function<void()>& while_stopped = {});
  void restart_with(std::string new_toml);
  // Like restart, but the next start finds the folder as a kill would leave it.
  void kill_and_restart();
  // As SIGHUP does. Returns when it has been followed or refused.
  void reload(const std::optional<std::string>& new_toml = {});
  // The server ticks while the answer is awaited.
  HttpResponse request(const std::string& method, const std::string& path, const std::string& body = "",
                       const std::string& bearer = token);
  // Expects success, and lets its effect reach the clients.
  Json act(const std::string& method, const std::string& path, const std::string& body = "");
  void tick_until_done(const std::function<void()>& work);
  // Returns when it plays or has failed.
  Client& arrive(const SessionOptions& options);
  Json get_room(const std::string& name = "main") { return act("GET", "/api/rooms/" + name); }
  std::string map() { return harness.room().stage()->level().name; }
  void save_as(const std::string& name) { act("POST", "/api/rooms/main/save", Json{{"name", name}}.dump()); }
  // Lets a few ticks pass, and waits until all that has come of them is stored.
  void settle();
  // As another program that is writing would, for as long as the result is kept.
  std::unique_ptr<SqliteConnection> lock_database();
  std::filesystem::path database_file() const;
  SqlRows query(std::string_view sql);
  // All that its files hold, deleted rows too.
  std::string database_bytes();
  // As if the rules of the room main had asked for the next.
  void end_match();
  // As "name: text".
  std::vector<std::string> chat_of(const Client& client);
  double metric(const std::string& name);
  std::string log();
  std::filesystem::path write(const std::string& name, std::string_view text);

  const Game& game;
  TempFolder folder;  // the data folder
  TempFolder etc;     // the configuration's
  std::string toml = "endless = true\n";
  KeyChoice key_choice;
  StoreOptions store_options{.sqlite = {.former_generation_kept = {}}};
  Address http;

 private:
  Configuration configuration();
  std::shared_ptr<Server> start_host(Transport& transport);

  std::mutex log_mutex_;
  std::condition_variable logged_;
  std::string log_;
  BotSupport bots_;

 protected:
  Harness harness;
  std::optional<Host> game_host;
  std::optional<Admin> admin;
};

}  // namespace mastaba::test
