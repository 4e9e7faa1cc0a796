#include "tests/admin/operated.hpp"

#include <future>

namespace mastaba::test {

Operated::Operated(const Game& played)
    : game(played),
      harness({.rotation = {round_on(tomb_level(), {}, &game)}}, {},
              {.secret = {2}, .unix_time_s = unix_time_s}) {
  harness.check_views = harness.keep_past = false;
  harness.tick_server = [this](Time now) { admin->tick(*harness.server, now); };
  plan.rooms[0].seed = harness.seed;
  restart();
}

Operated::~Operated() { admin->stop(); }

void Operated::restart() {
  std::vector<RoomOptions> rooms;
  harness.server->shut_down();
  harness.prepare_room = [&](RoomOptions& main) {
    const Log keep = [this](LogLevel /*level*/, std::string_view line) {
      const std::scoped_lock lock(log_mutex_);
      log_.append(line).append("\n");
    };
    admin.reset();
    storage_.reset();
    storage_.emplace(game, folder.path(), StorageOptions(), keep);
    rooms =
        admin.emplace(game, *storage_, token, Address::ipv4({192, 0, 2, 1}, 0), keep).prepare_rooms(plan, {});
    main = rooms.at(0);
  };
  harness.restart_server();
  for (std::size_t i = 1; i < rooms.size(); ++i) harness.server->add_room(rooms[i]);
  admin->take_charge_of(*harness.server);
  http = admin->listen(Address::ipv4({127, 0, 0, 1}, 0));
  harness.tick();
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
  return client;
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
