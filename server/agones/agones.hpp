#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "server/admin/http/http_client.hpp"
#include "server/admin/monitor.hpp"

namespace mastaba {

// What the sidecar last said of this server.
struct GameServerState {
  std::string state;  // empty while the watch is down
  bool told_to_drain = false;
  std::string public_address;
  std::string public_webrtc_address;  // if the manifest has a port named webrtc
  bool shows_server_key = false;
  std::optional<std::pair<std::int64_t, std::int64_t>> counter;  // count and capacity, if the manifest has it
  std::string allocated_at;                                      // changes with each allocation

  bool is_starting() const;
  // From a line of the watch. Nothing if it holds no game server.
  static std::optional<GameServerState> parse(std::string_view line);
};

// Waits up to a minute until the sidecar knows the server's address. Throws std::runtime_error if it does
// not.
GameServerState await_public_address(const Address& sidecar);

// What to tell the sidecar, and when to stop. It is handed the time.
class AgonesPolicy {
 public:
  static constexpr Time repeat_interval = std::chrono::seconds{2};
  // An allocation that nobody uses would otherwise keep the server for ever.
  static constexpr Time empty_time_to_stop = std::chrono::minutes{2};
  // How long an allocation keeps its places.
  static constexpr Time time_to_arrive = std::chrono::seconds{20};

  explicit AgonesPolicy(std::string server_key) : server_key_(std::move(server_key)) {}

  struct Request {
    std::string method;
    std::string path;
    std::string body = "{}";
  };

  // A request is repeated until the watch shows its effect.
  std::vector<Request> due(const GameServerState& known, const Telemetry& telemetry, Time now);
  bool is_finished() const { return finished_; }
  // Whether an allocation has reserved places for players who may still be on their way.
  bool expects_players() const { return expects_players_; }

 private:
  std::optional<std::string> change_of_counter(const GameServerState& known, const Census& census) const;

  const std::string server_key_;
  std::map<std::string, Time> sent_at_;  // by path
  Time arrivals_end_at_{};
  bool expects_players_ = false;
  std::optional<std::pair<std::int64_t, std::int64_t>> counter_at_change_;
  std::string allocated_at_;
  std::optional<Time> empty_since_;
  bool finished_ = false;
};

// Talks to the sidecar on threads of its own, so that no tick waits for it.
class Agones {
 public:
  // The monitor must outlive it.
  Agones(const Address& sidecar, const Monitor& monitor, std::string server_key, Log log);
  // Tells the sidecar that the server has stopped.
  ~Agones();

  bool wants_drain() const { return wants_drain_; }
  bool wants_stop() const { return wants_stop_; }
  bool expects_players() const { return expects_players_; }

 private:
  void watch();
  void note_state(GameServerState fresh);
  void report();
  void send(const AgonesPolicy::Request& request);
  // Returns false once this is being destroyed.
  bool sleep_unless_stopping(std::chrono::milliseconds time);

  const Monitor& monitor_;
  Log log_;
  AgonesPolicy policy_;  // only for the reports' thread
  HttpClient watcher_;
  HttpClient caller_;
  std::mutex mutex_;
  std::condition_variable woken_;
  GameServerState known_;
  bool stopping_ = false;
  std::string logged_state_;             // only for the watch's thread
  std::set<std::string> refused_paths_;  // only for the reports' thread, as is the next
  bool was_silent_ = false;
  std::atomic<bool> wants_drain_ = false;
  std::atomic<bool> wants_stop_ = false;
  std::atomic<bool> expects_players_ = false;
  std::thread watch_thread_;
  std::thread report_thread_;
};

}  // namespace mastaba
