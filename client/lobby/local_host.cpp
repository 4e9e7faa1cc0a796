#include "client/lobby/local_host.hpp"

#include <fmt/core.h>

#include "client/lobby/match_watcher.hpp"
#include "client/lobby/own_room.hpp"
#include "net/secure/key_files.hpp"
#include "net/transport/enet/udp_socket.hpp"
#include "platform/tick_schedule.hpp"
#include "server/host/host.hpp"
#include "sim/input_error.hpp"
#include "text/formats/tuning_file.hpp"

namespace mastaba {
namespace {

std::filesystem::path folder_of_window(const std::filesystem::path& folder, int window) {
  return folder / std::to_string(window);
}

struct ClaimedFolder {
  std::filesystem::path path;
  std::shared_ptr<void> lock;
};

// A DataFolder has its folder to itself, so each window takes the first that is free.
ClaimedFolder claim_folder(const std::filesystem::path& folder) {
  for (int window = 1; window <= LocalHost::max_windows; ++window) {
    const std::filesystem::path path = folder_of_window(folder, window);
    std::filesystem::create_directories(path);
    if (std::shared_ptr<void> lock = try_lock_file(path / "claim")) return {path, std::move(lock)};
  }
  throw InputError(fmt::format("{} windows are hosting already: close one", LocalHost::max_windows));
}

void check_host_options(const OwnServerOptions& options) {
  constexpr int most = LocalHost::max_players_or_bots;
  if (options.bots < 0 || options.bots > most)
    throw InputError(fmt::format("there can be from 0 to {} bots", most));
  if (options.max_players < 1 || options.max_players > most)
    throw InputError(fmt::format("there can be from 1 to {} players", most));
  if (options.password.size() > max_password_bytes)
    throw InputError(fmt::format("a password has at most {} bytes", max_password_bytes));
}

RoomOptions room_to_host(const Game& game, const OwnServerOptions& options, const Log& log) {
  std::error_code missing;
  if (std::filesystem::is_other(options.tuning, missing))
    throw InputError(fmt::format("{} is no regular file, and each match reads it again", options.tuning));
  return own_room(game, options, read_tuning_file(game, options.tuning), log);
}

HostOptions host_options(const OwnServerOptions& options, const RoomOptions& room, Transport& own_link) {
  // Those who are to be refused need a slot too, and so does a player whose old connection still lives.
  const int peers = 2 * room.max_players + room.spectator_places();
  return {.storage = {.archive = {.budget_bytes = LocalHost::recordings_budget_bytes}},
          .access = {.password = options.password},
          .addresses = options.guests ? Lan::with_each_port(options.guests->host) : std::vector<Address>{},
          .limits = {.max_peers = static_cast<std::size_t>(peers), .evicts_pending_peers = true},
          .transport = &own_link};
}

std::string failure_text(const RoomNews& news) {
  const std::string text = fmt::format("The game's rules failed at tick {}: {}.", news.tick, news.cause);
  if (news.bug_report.empty()) return text + " No bug report could be kept.";
  return fmt::format("{} The bug report is {}", text, news.bug_report.string());
}

}  // namespace

struct LocalHost::Running {
  explicit Running(Time start) : schedule(start, ticks_per_second) {}

  TickSchedule schedule;
  std::string room_name;
  std::shared_ptr<void> folder_lock;
  std::optional<Host> host;
  std::optional<MatchWatcher> watcher;
};

LocalHost::LocalHost(const Game& game, const BotSupport& bots, OwnServerOptions options,
                     std::filesystem::path folder)
    : game_(game), bots_(bots), options_(std::move(options)), folder_(std::move(folder)) {}

LocalHost::~LocalHost() {
  stop();
  if (phase_ == Phase::Serving) update(next_tick_at());
}

void LocalHost::update(Time now) try {
  if (phase_ == Phase::NotStarted) start(now);
  while (running_ && next_tick_at() <= now) tick(now);
} catch (const std::exception& error) {
  close();
  fail(error.what());
}

Time LocalHost::next_tick_at() const { return running_ ? running_->schedule.deadline() : Time{}; }

void LocalHost::start(Time now) {
  const Log log = std::bind_front(&LocalHost::note_log_line, this);
  check_host_options(options_);
  RoomOptions room = room_to_host(game_, options_, log);
  HostOptions wanted = host_options(options_, room, link_.server_end());
  running_ = std::make_unique<Running>(now);
  running_->room_name = room.name;
  if (!folder_.empty()) {
    const ClaimedFolder claimed = claim_folder(folder_);
    running_->folder_lock = claimed.lock;
    wanted.folder = claimed.path;
    // All windows share one key. It may change, since no match outlasts its window.
    wanted.key = {.file = folder_ / "server.key", .starts_over = true};
    read_or_make_key_file(wanted.key.file);
  }
  Host& host = running_->host.emplace(game_, bots_, std::move(wanted), log);
  host.set_listeners({.room_news = [this](const RoomNews& news) { fail(failure_text(news)); }});
  if (options_.owner_secret) room.host = account_with(*options_.owner_secret, host.public_key());
  host.server().set_face({options_.server_name});
  if (!folder_.empty()) host.data_folder().prepare(room, {.fresh = true});
  host.server().add_room(std::move(room));
  if (!folder_.empty()) host.data_folder().finish_start();
  if (options_.watch) {
    running_->watcher.emplace(game_,
                              RotationFiles{{map_to_host(game_, options_)}, options_.mode, options_.tuning},
                              folder_.empty() ? std::launch::deferred : std::launch::async);
  }
  phase_ = Phase::Serving;

  const std::scoped_lock lock(status_mutex_);
  status_.state = OwnServerStatus::State::Running;
  if (options_.guests) status_.guest_address = server_destination(host.address());
  status_.key = host.public_key();
}

void LocalHost::tick(Time now) {
  Host& host = *running_->host;
  if (phase_ == Phase::Serving && (wants_stop_ || host.has_failed())) {
    host.shut_down({wire::Reason::HostLeft, "the host ended the match"});
    phase_ = Phase::SayingFarewell;
  }
  if (phase_ == Phase::SayingFarewell && !host.is_saying_farewell()) {
    close();
    return;
  }
  Server& server = host.server();
  if (phase_ == Phase::Serving)
    server.room(running_->room_name)->hold(wants_pause_ && server.connections() <= 1);
  if (phase_ == Phase::Serving && running_->watcher) {
    const std::string notice = running_->watcher->update(server, running_->room_name, now);
    if (!notice.empty()) note_log_line(LogLevel::Warning, notice);
  }
  running_->schedule.advance(now);
  host.tick(now);
  const std::scoped_lock lock(status_mutex_);
  status_.connections = server.connections();
  if (const Room* room = server.room(running_->room_name)) status_.seats = room->seats();
}

void LocalHost::close() {
  running_.reset();
  phase_ = Phase::Stopped;
}

void LocalHost::note_log_line(LogLevel level, std::string_view line) {
  // A tick that hangs ends the process, and then this line is all that is left of it.
  if (level == LogLevel::Error) fmt::print(stderr, "{}\n", line);
  const std::scoped_lock lock(status_mutex_);
  if (level == LogLevel::Warning && status_.state != OwnServerStatus::State::Failed) status_.message = line;
}

void LocalHost::fail(std::string cause) {
  const std::scoped_lock lock(status_mutex_);
  status_ = {OwnServerStatus::State::Failed, std::move(cause)};
}

OwnServerStatus LocalHost::status() const {
  const std::scoped_lock lock(status_mutex_);
  return status_;
}

void LocalHost::check_files(const Game& game, const OwnServerOptions& options) {
  room_to_host(game, options, [](LogLevel /*level*/, std::string_view /*line*/) {});
}

std::vector<std::filesystem::path> LocalHost::recording_folders(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> folders;
  for (int window = 1; window <= max_windows; ++window) {
    std::filesystem::path path = folder_of_window(folder, window) / "recordings";
    std::error_code unreadable;
    if (std::filesystem::is_directory(path, unreadable)) folders.push_back(std::move(path));
  }
  return folders;
}

}  // namespace mastaba
