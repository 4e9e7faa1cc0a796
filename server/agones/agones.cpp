#include "server/agones/agones.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "platform/clock.hpp"
#include "text/formats/json.hpp"

namespace mastaba {
namespace {

std::optional<GameServerState> fetch_game_server(HttpClient& sidecar) {
  try {
    return GameServerState::parse(R"({"result":)" + sidecar.send("GET", "/gameserver").body + "}");
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace

bool GameServerState::is_starting() const {
  return state == "PortAllocation" || state == "Creating" || state == "Starting" || state == "Scheduled";
}

std::optional<GameServerState> GameServerState::parse(std::string_view line) {
  try {
    const Json server = Json::parse(line).at("result");
    const Json& status = server.at("status");
    GameServerState known{status.at("state")};
    known.told_to_drain =
        known.state == "Shutdown" || server.contains(Json::json_pointer("/object_meta/labels/mastaba-drain"));
    for (const Json& port : status.value("ports", Json::array())) {
      std::string& address =
          port.value("name", "") == "webrtc" ? known.public_webrtc_address : known.public_address;
      if (address.empty()) address = fmt::format("{}:{}", status.value("address", ""), port.value("port", 0));
    }
    known.shows_server_key =
        server.contains(Json::json_pointer("/object_meta/annotations/agones.dev~1sdk-server-key"));
    if (const Json counter = status.value(Json::json_pointer("/counters/players"), Json());
        counter.is_object())
      known.counter = {std::stoll(counter.value("count", "0")), std::stoll(counter.value("capacity", "0"))};
    known.allocated_at =
        server.value(Json::json_pointer("/object_meta/annotations/agones.dev~1last-allocated"), "");
    return known;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

GameServerState await_public_address(const Address& sidecar) {
  HttpClient client(sidecar, std::chrono::seconds{2});
  for (const Time deadline = monotonic_now() + std::chrono::minutes{1}; monotonic_now() < deadline;) {
    const std::optional<GameServerState> known = fetch_game_server(client);
    if (known && !known->public_address.empty() && !known->public_address.starts_with(':')) return *known;
    std::this_thread::sleep_for(std::chrono::milliseconds{250});
  }
  throw std::runtime_error("the Agones sidecar has not told this server its address");
}

// Allocations add to the count, so the server changes it only by differences, and lowers it only when nobody
// is on the way. A server that drains has no free place.
std::optional<std::string> AgonesPolicy::change_of_counter(const GameServerState& known,
                                                           const Census& census) const {
  if (!known.counter) return std::nullopt;
  const auto [count, capacity] = *known.counter;
  const std::int64_t players = census.players + census.absent_players;
  const std::int64_t wanted_count = expects_players_ ? count : players;
  const std::int64_t wanted_capacity =
      std::max<std::int64_t>(wanted_count, census.admits ? census.places : 0);
  // The count must never be over the capacity.
  if (count != wanted_count && wanted_count <= capacity)
    return fmt::format(R"({{"countDiff":"{}"}})", wanted_count - count);
  if (capacity != wanted_capacity) return fmt::format(R"({{"capacity":"{}"}})", wanted_capacity);
  return std::nullopt;
}

std::vector<AgonesPolicy::Request> AgonesPolicy::due(const GameServerState& known, const Telemetry& telemetry,
                                                     Time now) {
  std::vector<Request> requests;
  if (!telemetry.is_ticking(now)) return requests;
  const auto ask = [&](Request request, bool at_once = false) {
    const auto sent = sent_at_.find(request.path);
    if (!at_once && sent != sent_at_.end() && now - sent->second < repeat_interval) return;
    sent_at_[request.path] = now;
    requests.push_back(std::move(request));
  };
  ask({"POST", "/health"});

  const Census& census = telemetry.census;
  const int players = census.players + census.absent_players;
  const bool is_newly_allocated = !known.state.empty() && allocated_at_ != known.allocated_at;
  if (is_newly_allocated) {
    allocated_at_ = known.allocated_at;
    arrivals_end_at_ = now + time_to_arrive;
  }
  const bool has_reserved_places = known.counter && known.counter->first > players;
  expects_players_ = now < arrivals_end_at_ && (has_reserved_places || players == 0);

  // An allocation's answer has the annotation, so it must be there before the server is ready.
  if (!known.state.empty() && !known.shows_server_key)
    ask({"PUT", "/metadata/annotation", json_text({{"key", "server-key"}, {"value", server_key_}})});
  // A /ready from an allocated server would offer a match in play to be scaled down.
  if (known.is_starting() && known.shows_server_key && census.admits) ask({"POST", "/ready"});
  if (known.state == "Ready" && players > 0) ask({"POST", "/allocate"});
  if (const std::optional<std::string> change = change_of_counter(known, census)) {
    const std::size_t before = requests.size();
    // The same difference must not be sent again before it has had the time to show.
    ask({"PATCH", "/v1beta1/counters/players", *change}, /*at_once=*/known.counter != counter_at_change_);
    if (requests.size() > before) counter_at_change_ = known.counter;
  }

  // Someone who has just been sent here gets the whole time to arrive.
  if (players > 0 || is_newly_allocated) empty_since_.reset();
  if (players == 0 && known.state == "Allocated" && !empty_since_) empty_since_ = now;
  const bool is_abandoned = empty_since_ && now - *empty_since_ >= empty_time_to_stop;
  finished_ = players == 0 && !expects_players_ && (!census.admits || is_abandoned);
  return requests;
}

Agones::Agones(const Address& sidecar, const Monitor& monitor, std::string server_key, Log log)
    : monitor_(monitor),
      log_(std::move(log)),
      policy_(std::move(server_key)),
      watcher_(sidecar, std::chrono::minutes{10}),
      caller_(sidecar, std::chrono::seconds{2}) {
  watch_thread_ = std::thread([this] { watch(); });
  report_thread_ = std::thread([this] { report(); });
}

Agones::~Agones() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  woken_.notify_all();
  report_thread_.join();
  send({"POST", "/shutdown"});
  watcher_.interrupt();
  watch_thread_.join();
}

bool Agones::sleep_unless_stopping(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  return !woken_.wait_for(lock, time, [&] { return stopping_; });
}

void Agones::watch() {
  constexpr std::size_t max_line_bytes = std::size_t{1} << 20;
  do {
    // The first line is the present state. A failure is not logged here, since send() logs the sidecar's
    // silence.
    watcher_.read_lines("/watch/gameserver", max_line_bytes, [&](std::string_view line) {
      if (auto known = GameServerState::parse(line)) note_state(*known);
    });
    const std::scoped_lock lock(mutex_);
    known_.state.clear();
  } while (sleep_unless_stopping(std::chrono::milliseconds{500}));
}

void Agones::note_state(GameServerState fresh) {
  const std::string line = fmt::format("Agones has this server as {:?}, and players reach it at {:?}",
                                       fresh.state, fresh.public_address);
  if (line != logged_state_) log_(LogLevel::Info, line);
  logged_state_ = line;
  const std::scoped_lock lock(mutex_);
  known_ = std::move(fresh);
}

void Agones::report() {
  do {
    std::unique_lock lock(mutex_);
    GameServerState known = known_;
    lock.unlock();
    // The watch misses a change that comes just as it is opened, and a second /ready could undo an
    // allocation.
    if (known.is_starting()) known = fetch_game_server(caller_).value_or(GameServerState{});
    for (const AgonesPolicy::Request& request : policy_.due(known, monitor_.telemetry(), monotonic_now()))
      send(request);
    wants_stop_ = policy_.is_finished();
    expects_players_ = policy_.expects_players();
    // The label can come just after an allocation, whose players must still get in.
    if (known.told_to_drain && !expects_players_ && !wants_drain_) {
      log_(LogLevel::Info, "Agones wants this server drained");
      wants_drain_ = true;
    }
  } while (sleep_unless_stopping(std::chrono::milliseconds{250}));
}

void Agones::send(const AgonesPolicy::Request& request) {
  int status = 0;
  try {
    status = caller_.send(request.method, request.path, request.body).status;
  } catch (const std::runtime_error&) {
    // The sidecar may not have started yet.
  }
  const bool is_silent = status == 0;
  if (is_silent && !was_silent_) log_(LogLevel::Warning, "the Agones sidecar does not answer; trying on");
  if (!is_silent && was_silent_) log_(LogLevel::Info, "the Agones sidecar answers");
  was_silent_ = is_silent;
  if (status == 200) {
    refused_paths_.erase(request.path);
  } else if (!is_silent && !refused_paths_.contains(request.path)) {
    refused_paths_.insert(request.path);
    log_(LogLevel::Warning, fmt::format("the Agones sidecar answers {} with {}", request.path, status));
  }
}

}  // namespace mastaba
