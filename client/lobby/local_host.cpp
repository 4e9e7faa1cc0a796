#include "client/lobby/local_host.hpp"

#include <fmt/core.h>

#include <random>

#include "net/protocol/constants.hpp"
#include "net/secure/key_files.hpp"
#include "net/transport/enet/udp_socket.hpp"
#include "platform/clock.hpp"
#include "platform/tick_schedule.hpp"
#include "server/host/host.hpp"
#include "server/replication/stage_library.hpp"
#include "sim/input_error.hpp"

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

void check_host_options(const LocalHostOptions& options) {
  constexpr int most = LocalHost::max_players_or_bots;
  if (options.bots < 0 || options.bots > most)
    throw InputError(fmt::format("there can be from 0 to {} bots", most));
  if (options.max_players < 1 || options.max_players > most)
    throw InputError(fmt::format("there can be from 1 to {} players", most));
  if (options.password.size() > max_password_bytes)
    throw InputError(fmt::format("a password has at most {} bytes", max_password_bytes));
}

RoomOptions room_to_host(const Game& game, const LocalHostOptions& options, const Log& log) {
  const std::string map = options.map.empty() ? std::string(game.definition().default_map) : options.map;
  StageLibrary library(game, log);
  std::random_device entropy;
  const std::uint64_t seed = std::uniform_int_distribution<std::uint64_t>()(entropy);
  return {.rotation = {library.make_round(library.read_level(map), options.mode, Tuning(game))},
          .seed = seed,
          .max_players = options.max_players,
          .bots = {.count = options.bots, .brain = {.skill = options.bot_skill, .seed = seed}},
          .unlisted = !options.guests};
}

HostOptions host_options(const LocalHostOptions& options, const std::filesystem::path& folder,
                         const RoomOptions& room) {
  // All windows share one key, and no match of theirs outlasts its window.
  const std::filesystem::path key_file = options.folder / "server.key";
  read_or_make_key_file(key_file);
  // Those who are to be refused need a slot too, and so does a player whose old connection still lives.
  const int peers = 2 * room.max_players + room.max_spectators;
  return {.folder = folder,
          .storage = {.archive = {.budget_bytes = LocalHost::recordings_budget_bytes}},
          .key = {.file = key_file, .starts_over = true},
          .access = {.password = options.password},
          .addresses =
              options.guests ? Lan::with_each_port(options.guests->host) : std::vector{any_loopback_port},
          .limits = {.max_peers = static_cast<std::size_t>(peers), .strangers_give_way = true}};
}

std::string failure_text(const RoomNews& news) {
  const std::string text = fmt::format("The game's rules failed at tick {}: {}.", news.tick, news.cause);
  if (news.bug_report.empty()) return text + " No bug report could be kept.";
  return fmt::format("{} The bug report is {}", text, news.bug_report.string());
}

}  // namespace

template <class Change>
void LocalHost::change_status(Change change) {
  const std::scoped_lock lock(mutex_);
  change(status_);
}

LocalHost::LocalHost(const Game& game, const BotSupport& bots, LocalHostOptions options)
    : thread_([this, &game, &bots, options = std::move(options)] {
        try {
          serve(game, bots, options);
        } catch (const std::exception& error) {
          change_status([&](LocalHostStatus& status) {
            status = {LocalHostStatus::State::Failed, error.what()};
          });
        }
      }) {}

LocalHost::~LocalHost() {
  stopping_ = true;
  thread_.join();
}

LocalHostStatus LocalHost::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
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

void LocalHost::serve(const Game& game, const BotSupport& bots, const LocalHostOptions& options) {
  const Log log = [this](LogLevel level, std::string_view line) {
    // A tick that hangs ends the process, and then this line is all that is left of it.
    if (level == LogLevel::Error) fmt::print(stderr, "{}\n", line);
    if (level != LogLevel::Warning) return;
    change_status([&](LocalHostStatus& status) {
      if (status.state != LocalHostStatus::State::Failed) status.message = line;
    });
  };
  check_host_options(options);
  RoomOptions wanted = room_to_host(game, options, log);
  const ClaimedFolder folder = claim_folder(options.folder);
  Host host(game, bots, host_options(options, folder.path, wanted), log);
  host.set_listeners({.room_news = [this](const RoomNews& news) {
    change_status([&](LocalHostStatus& status) {
      status = {LocalHostStatus::State::Failed, failure_text(news)};
    });
  }});
  Server& server = host.server();
  const std::string name = wanted.name;
  host.data_folder().prepare(wanted, {.fresh = true});
  server.add_room(std::move(wanted));
  host.data_folder().finish_start();
  change_status([&](LocalHostStatus& status) {
    status.state = LocalHostStatus::State::Running;
    status.address = server_destination(host.address());
    status.key = host.public_key();
  });

  TickSchedule schedule(monotonic_now(), ticks_per_second);
  const auto tick = [&] {
    std::this_thread::sleep_for(schedule.deadline() - monotonic_now());
    schedule.advance(monotonic_now());
    host.tick(monotonic_now());
  };
  while (!stopping_ && !host.has_failed()) {
    server.room(name)->hold(wants_pause_ && server.connections() <= 1);
    tick();
    change_status([&](LocalHostStatus& status) { status.connections = server.connections(); });
  }
  host.shut_down({wire::Reason::HostLeft, "the host ended the match"});
  while (host.is_saying_farewell()) tick();
}

}  // namespace mastaba
