#include "client/lobby/local_host.hpp"

#include <fmt/core.h>

#include <random>

#include "level/load.hpp"
#include "net/secure/key_files.hpp"
#include "net/session.hpp"
#include "net/transport/enet_transport.hpp"
#include "net/transport/udp_socket.hpp"
#include "platform/clock.hpp"
#include "platform/tick_schedule.hpp"
#include "server/host/server.hpp"
#include "server/storage/storage.hpp"
#include "sim/input_error.hpp"
#include "sim/placement.hpp"

namespace mastaba {
namespace {

constexpr int ticks_to_repeat_farewell = 6;

std::filesystem::path folder_of_window(const std::filesystem::path& folder, int window) {
  return folder / std::to_string(window);
}

struct ClaimedFolder {
  std::filesystem::path path;
  std::shared_ptr<void> lock;
};

// A Storage has its folder to itself, so each window takes the first that is free.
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
  const GameDefinition& definition = game.definition();
  const std::string map = options.map.empty() ? std::string(definition.default_map) : options.map;
  const auto warn = [&](const std::string& line) { log(LogLevel::Warning, line); };
  auto stage = std::make_shared<const Stage>(game, load_level(map, definition.maps, warn), Tuning(game));
  const ModeId mode = choose_mode(*stage, options.mode);
  require_playable(*stage, mode);
  std::random_device entropy;
  const std::uint64_t seed = std::uniform_int_distribution<std::uint64_t>()(entropy);
  return {.rotation = {{std::move(stage), mode}},
          .seed = seed,
          .max_players = options.max_players,
          .bots = {.count = options.bots, .brain = {.skill = options.bot_skill, .seed = seed}},
          .unlisted = !options.guests};
}

EnetServer open_host_port(const std::optional<Lan>& guests, const RoomOptions& room) {
  // Those who are to be refused need a slot too, and so does a player whose old connection still lives.
  const int peers = 2 * room.max_players + room.max_spectators;
  const ListenLimits limits{.max_peers = static_cast<std::size_t>(peers), .strangers_give_way = true};
  if (!guests) return listen_enet(any_loopback_port, limits);
  std::string cause;
  for (const Address& address : Lan::with_each_port(guests->host)) {
    try {
      return listen_enet(address, limits);
    } catch (const InputError& error) {
      cause = error.what();
    }
  }
  throw InputError(
      fmt::format("none of the {} ports from {} on can be used ({})", Lan::ports, guests->host.port, cause));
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
    if (level == LogLevel::Warning) change_status([&](LocalHostStatus& status) { status.message = line; });
  };
  check_host_options(options);
  RoomOptions wanted = room_to_host(game, options, log);
  const Key secret = read_or_make_key_file(options.folder / "server.key");
  const ClaimedFolder folder = claim_folder(options.folder);
  Storage storage(game, folder.path, {.archive = {.budget_bytes = recordings_budget_bytes}}, log);
  storage.prepare(wanted, {.fresh = true});
  const EnetServer port = open_host_port(options.guests, wanted);
  Server server(game, bots, *port.transport, log, {.secret = secret, .password = options.password});
  port.answer_queries(std::bind_front(&Server::answer_query, &server));
  Room& room = server.add_room(std::move(wanted));
  change_status([&](LocalHostStatus& status) {
    status.state = LocalHostStatus::State::Running;
    status.address = server_destination(port.address);
    status.key = ExchangeKeys::from_secret(secret).public_key;
  });

  TickSchedule schedule(monotonic_now(), ticks_per_second);
  const auto tick = [&] {
    std::this_thread::sleep_for(schedule.deadline() - monotonic_now());
    schedule.advance(monotonic_now());
    server.tick(monotonic_now());
  };
  while (!stopping_) {
    room.hold(wants_pause_ && server.connections() <= 1);
    tick();
    change_status([&](LocalHostStatus& status) { status.connections = server.connections(); });
  }
  int ticks_left = server.connections() > 0 ? ticks_to_repeat_farewell : 0;
  server.shut_down();
  while (ticks_left-- > 0) tick();
}

}  // namespace mastaba
