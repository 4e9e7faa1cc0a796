#pragma once

#include <deque>
#include <map>
#include <string>

#include "net/protocol/events.hpp"
#include "net/session/session.hpp"
#include "net/transport/memory/simulated_network.hpp"
#include "server/host/server.hpp"
#include "tests/support/harness/tap.hpp"
#include "tomb/rules/control.hpp"

namespace mastaba::test {

// A built-in map of Tomb. A peaceful one has no objects but its spawns.
Level tomb_level(std::string_view name = "arena", bool peaceful = false);
// Adds random letters, which compress to about 60%, so that the level takes many parts to download.
Level with_noise(Level level, int kilobytes, std::uint64_t seed);
inline Level heavy_level(std::uint64_t seed) { return with_noise(tomb_level("arena", true), 160, seed); }
Round round_on(Level level, const std::map<std::string, std::int64_t>& tuning = {},
               const Game* variant = nullptr);
RoomOptions endless_room(Level level);

// Empty if both hold the same entities with the same components. Otherwise, the first difference.
std::string difference(const WorldState& got, const WorldState& expected);
std::string difference(const WorldState& got, const WorldState& expected, EntityId entity);

struct Client {
  Address address;
  std::unique_ptr<Tap> transport;
  std::unique_ptr<ClientSession> session;
  ClientSession::SampleInput input;  // neutral if empty
  int frame_ticks = 1;               // zero stops it
  double clock_rate = 1;
  Time now{};
  std::vector<WorldEvent> events;  // all that it has been told
  Tick checked_tick = 0;
  bool spectates = false;

  ClientSession* operator->() const { return session.get(); }
  bool playing() const { return session->status().state == SessionState::Playing; }
};

// A real server and real sessions on a simulated network and clock, from the test's seed. It fails the test
// when a client's decoded world is not what the server showed it at that tick.
class Harness {
 public:
  explicit Harness(RoomOptions room, const LinkConditions& link = {}, Access admits = {.secret = {2}});

  Client& join(SessionOptions options = {}, const Game* game = nullptr);
  // Gives it one of Tomb's brains.
  void let_play(Client& client, BrainKind kind);

  void tick();
  void run(int ticks);
  // False if it has not come true within the time.
  [[nodiscard]] bool run_until(const std::function<bool()>& done, int max_seconds = 20);
  [[nodiscard]] bool all_play(int max_seconds = 20);
  // As after a crash: the same address, and a new world.
  void restart_server();

  Room& room() { return *server->room("main"); }
  const WorldState& world() { return room().world(); }
  // One of the last five seconds.
  const WorldState& world_at(Tick tick) const { return past_.at(tick); }

  std::uint64_t seed;
  Access access;                                   // of the next server
  std::function<void(RoomOptions&)> prepare_room;  // for the next server, once the last is gone
  std::function<std::shared_ptr<Server>(Transport&)> start_server;  // in place of one with the harness's room
  std::map<std::string, std::string> second_windows;  // a player's name, and the name whose secret it has
  std::optional<Address> shared_ip;                   // of the clients that join from now on
  std::function<void(Time)> tick_server = [this](Time now) { server->tick(now); };
  SimulatedNetwork network;
  Address address;
  std::vector<std::string> log;
  std::vector<TimedEvent> events;  // all that the world has raised
  std::deque<Client> clients;
  bool check_views = true;
  bool keep_past = true;  // for world_at and the check of views; a long run is quicker without
  int views_checked = 0;

 private:
  void check_view(Client& client);

  RoomOptions options_;
  BotSupport bots_;
  std::unique_ptr<Transport> transport_;
  std::map<Tick, WorldState> past_;
  std::int64_t ticks_ = 0;

 public:
  std::shared_ptr<Server> server;
};

}  // namespace mastaba::test
