#include "server/fleet/agones.hpp"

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
    if (const Json port = status.value(Json::json_pointer("/ports/0/port"), Json()); port.is_number())
      known.public_address = fmt::format("{}:{}", status.value("address", ""), port.get<int>());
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

std::vector<AgonesPolicy::Request> AgonesPolicy::due(const GameServerState& known, const Vitals& vitals,
                                                     Time now) {
  std::vector<Request> requests;
  if (!vitals.is_ticking(now)) return requests;
  const auto ask = [&](Request request, bool at_once = false) {
    const auto [sent, is_first] = sent_at_.try_emplace(request.path, now);
    if (!is_first && !at_once && now - sent->second < repeat_interval) return;
    sent->second = now;
    requests.push_back(std::move(request));
  };
  ask({"POST", "/health"});

  const Census& census = vitals.census;
  const int players = census.players + census.absent_players;
  // Said while it is allocated, it would offer a match in play to be scaled down.
  if (known.is_starting() && census.admits) ask({"POST", "/ready"});
  if (known.state == "Ready" && players > 0) ask({"POST", "/allocate"});

  // No place is free on a server that drains.
  const std::pair<std::int64_t, std::int64_t> counter{
      players, census.admits ? std::max(census.places, players) : players};
  if (known.counter && *known.counter != counter) {
    const std::string body =
        fmt::format(R"({{"count":"{}","capacity":"{}"}})", counter.first, counter.second);
    ask({"PATCH", "/v1beta1/counters/players", body}, std::exchange(sent_counter_, body) != body);
  }

  // Someone who has just been sent here gets the whole time to arrive.
  const bool allocated_anew = std::exchange(allocated_at_, known.allocated_at) != known.allocated_at;
  if (players > 0 || allocated_anew) empty_since_.reset();
  if (players == 0 && known.state == "Allocated" && !empty_since_) empty_since_ = now;
  finished_ = players == 0 && (!census.admits || (empty_since_ && now - *empty_since_ >= empty_time_to_stop));
  return requests;
}

Agones::Agones(const Address& sidecar, const Monitor& monitor, Log log)
    : monitor_(monitor),
      log_(std::move(log)),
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

bool Agones::rest(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  return !woken_.wait_for(lock, time, [&] { return stopping_; });
}

void Agones::watch() {
  constexpr std::size_t max_line_bytes = std::size_t{1} << 20;
  do {
    // Its first line is the present state. That it fails is for the reports to say.
    watcher_.read_lines("/watch/gameserver", max_line_bytes, [&](std::string_view line) {
      if (auto known = GameServerState::parse(line)) take(*known);
      return true;
    });
    const std::scoped_lock lock(mutex_);
    known_.state.clear();
  } while (rest(std::chrono::milliseconds{500}));
}

void Agones::take(GameServerState fresh) {
  const std::string line = fmt::format("Agones has this server as {:?}, and players reach it at {:?}",
                                       fresh.state, fresh.public_address);
  if (std::exchange(logged_state_, line) != line) log_(LogLevel::Info, line);
  if (fresh.told_to_drain && !wants_drain_.exchange(true))
    log_(LogLevel::Info, "Agones wants this server drained");
  const std::scoped_lock lock(mutex_);
  known_ = std::move(fresh);
}

void Agones::report() {
  AgonesPolicy policy;
  do {
    std::unique_lock lock(mutex_);
    GameServerState known = known_;
    lock.unlock();
    // The watch misses a change that comes just as it is opened, and a second /ready could undo an
    // allocation.
    if (known.is_starting()) known = fetch_game_server(caller_).value_or(GameServerState{});
    for (const AgonesPolicy::Request& request : policy.due(known, monitor_.vitals(), monotonic_now()))
      send(request);
    wants_stop_ = policy.is_finished();
  } while (rest(std::chrono::milliseconds{250}));
}

void Agones::send(const AgonesPolicy::Request& request) {
  int status = 0;
  try {
    status = caller_.send(request.method, request.path, request.body).status;
  } catch (const std::runtime_error&) {
    // It may not have started yet.
  }
  if (const bool silent = status == 0; std::exchange(is_silent_, silent) != silent) {
    log_(silent ? LogLevel::Warning : LogLevel::Info,
         silent ? "the Agones sidecar does not answer; trying on" : "the Agones sidecar answers");
  }
  if (status == 200) refused_paths_.erase(request.path);
  if (status != 0 && status != 200 && refused_paths_.insert(request.path).second)
    log_(LogLevel::Warning, fmt::format("the Agones sidecar answers {} with {}", request.path, status));
}

}  // namespace mastaba
