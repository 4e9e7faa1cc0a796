#include "tests/server/admin/operated.hpp"

#include <future>

#include "platform/files.hpp"
#include "server/database/sqlite/generations.hpp"
#include "server/settings/config_file.hpp"
#include "tomb/bots/bots.hpp"

namespace mastaba::test {

Operated::Operated(const Game& played)
    : game(played),
      bots_(tomb::bots()),
      harness({.rotation = {round_on(tomb_level(), {}, &game)}}, {}, {.unix_time_s = unix_time_s}) {
  write_file_atomically(folder / "server.key", key_text({2}));
  write_file_atomically(folder / "admin.token", token);
  harness.check_views = harness.keep_past = false;
  harness.tick_server = [this](Time now) {
    admin->tick(now);
    // The simulated clock would run through a player's whole wait for its profile in a moment.
    MatchStore& matches = game_host->store().matches();
    if (matches.stats().waiting_requests == 0 || matches.is_stalled()) return;
    matches.wait_until_queued();
    game_host->store().database().await_try();
  };
  harness.start_server = [this](Transport& transport) { return start_host(transport); };
  restart();
}

std::filesystem::path Operated::write(const std::string& name, std::string_view text) {
  write_file_atomically(etc / name, text);
  return etc / name;
}

Configuration Operated::configuration() {
  Configuration read = read_config_file(write("server.toml", toml), {});
  read.rooms[0].values.emplace("seed", harness.seed);
  return read;
}

std::shared_ptr<Server> Operated::start_host(Transport& transport) {
  const Log keep = [this](LogLevel /*level*/, std::string_view line) {
    const std::scoped_lock lock(log_mutex_);
    log_.append(line).append("\n");
    logged_.notify_all();
  };
  game_host.emplace(game, bots_,
                    HostOptions{.folder = folder.path(),
                                .key = key_choice,
                                .access = harness.access,
                                .transport = &transport,
                                .store = store_options},
                    keep);
  admin.emplace(game, configuration(), *game_host, Address::ipv4({192, 0, 2, 1}, 0), keep);
  http = admin->listen(Address::ipv4({127, 0, 0, 1}, 0));
  // The host owns it.
  return {std::shared_ptr<void>(), &game_host->server()};
}

void Operated::restart(const std::function<void()>& while_stopped) {
  if (admin) {
    game_host->shut_down();
    admin->stop(/*ends_drain=*/true);
  }
  admin.reset();
  game_host.reset();
  if (while_stopped) while_stopped();
  harness.restart_server();
  harness.tick();
}

void Operated::restart_with(std::string new_toml) {
  toml = std::move(new_toml);
  restart();
}

void Operated::kill_and_restart() {
  tick_until_done([&] { game_host->wait_for_listeners(); });
  game_host->store().await_try();
  const TempFolder frozen;
  std::filesystem::copy(folder.path(), frozen.path(), std::filesystem::copy_options::recursive);
  restart([&] {
    std::filesystem::remove_all(folder.path());
    std::filesystem::copy(frozen.path(), folder.path(), std::filesystem::copy_options::recursive);
  });
}

void Operated::reload(const std::optional<std::string>& new_toml) {
  toml = new_toml.value_or(toml);
  const std::size_t logged_bytes = log().size();
  admin->reload([this] { return configuration(); });
  const auto has_ended = [&] {
    return log_.find("are reloaded", logged_bytes) != std::string::npos ||
           log_.find("stay in force", logged_bytes) != std::string::npos;
  };
  tick_until_done([&] {
    std::unique_lock lock(log_mutex_);
    logged_.wait(lock, has_ended);
  });
  harness.run(20);
}

void Operated::tick_until_done(const std::function<void()>& work) {
  std::future<void> done = std::async(std::launch::async, work);
  while (done.wait_for(std::chrono::milliseconds{4}) != std::future_status::ready) harness.tick();
  done.get();
}

HttpResponse Operated::request(const std::string& method, const std::string& path, const std::string& body,
                               const std::string& bearer) {
  HttpResponse response;
  tick_until_done(
      [&] { response = HttpClient(http, std::chrono::seconds{60}, bearer).send(method, path, body); });
  return response;
}

Json Operated::act(const std::string& method, const std::string& path, const std::string& body) {
  const HttpResponse response = request(method, path, body);
  EXPECT_EQ(response.status / 100, 2) << path << ": " << response.body;
  harness.run(20);
  return Json::parse(response.body);
}

Client& Operated::arrive(const SessionOptions& options) {
  Client& client = harness.join(options);
  EXPECT_TRUE(
      harness.run_until([&] { return client.playing() || client->status().state == SessionState::Failed; }));
  harness.run(10);
  tick_until_done([&] { game_host->wait_for_listeners(); });
  return client;
}

void Operated::settle() {
  harness.run(10);
  tick_until_done([&] { game_host->wait_for_listeners(); });
  game_host->store().await_try();
}

std::filesystem::path Operated::database_file() const {
  std::filesystem::path newest;
  for (int number = 1; number < 20; ++number) {
    const std::filesystem::path file = generation_file(folder / "database", number);
    if (std::filesystem::exists(file)) newest = file;
  }
  return newest;
}

std::unique_ptr<SqliteConnection> Operated::lock_database() {
  auto other_program = std::make_unique<SqliteConnection>(database_file());
  other_program->set_lock_timeout(std::chrono::seconds{30});
  other_program->run("BEGIN IMMEDIATE");
  return other_program;
}

SqlRows Operated::query(std::string_view sql) {
  return game_host->store().database().call([&](Connection& connection) { return connection.run(sql); });
}

std::string Operated::database_bytes() {
  // The first call ends after the purge is asked for, and each of the others after a step of its copy.
  for (int step = 0; step < 3; ++step) query("SELECT 1");
  std::string bytes;
  for (const auto& file : std::filesystem::directory_iterator(folder / "database")) {
    // Closing another descriptor of this file would drop the locks that SQLite holds on it.
    if (file.path().extension() != ".db-shm") bytes += read_file(file.path(), std::size_t{64} << 20);
  }
  return bytes;
}

void Operated::end_match() {
  const_cast<WorldState&>(harness.world()).get<Progress>(world_entity).wants_next_level = true;
  harness.run(20);
}

std::vector<std::string> Operated::chat_of(const Client& client) {
  harness.run(10);
  std::vector<ChatLine> lines;
  client->take_chat(lines);
  std::vector<std::string> texts;
  for (const ChatLine& line : lines) texts.push_back(line.name + ": " + line.text);
  return texts;
}

double Operated::metric(const std::string& name) {
  const std::string text = request("GET", "/metrics", "", "").body;
  const std::size_t found = text.find("\n" + name + " ");
  EXPECT_NE(found, std::string::npos) << name;
  return found == std::string::npos ? -1 : std::stod(text.substr(found + name.size() + 2));
}

std::string Operated::log() {
  const std::scoped_lock lock(log_mutex_);
  return log_;
}

}  // namespace mastaba::test
