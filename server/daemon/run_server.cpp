#include "mastaba/programs.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <filesystem>

#include "net/secure/key_files.hpp"
#include "net/transport/enet/resolver.hpp"
#include "platform/clock.hpp"
#include "platform/process.hpp"
#include "platform/sockets.hpp"
#include "platform/threads/exit_deadline.hpp"
#include "platform/threads/tick_loop.hpp"
#include "server/admin/admin.hpp"
#include "server/agones/agones.hpp"
#include "server/backend/couriers.hpp"
#include "server/daemon/console_log.hpp"
#include "server/daemon/fleet_settings.hpp"
#include "server/daemon/options.hpp"
#include "server/daemon/web_settings.hpp"
#include "server/web/site.hpp"
#include "server/web/web_transport.hpp"

namespace mastaba {
namespace {

// A client needs a connection even to be told that the server is full.
constexpr std::size_t spare_connections = 32;
// A disk that hangs, or a request that waits for one, must not keep the process from ending.
constexpr std::chrono::seconds time_to_store_state{60};
// Docker and Kubernetes allow a stop 30 s as they are set up here.
constexpr std::chrono::seconds time_to_move_rooms{22};
constexpr std::chrono::seconds time_to_end_threads{8};

Address game_address(const LayeredSettings& server) {
  return resolve_address(server.text("bind"), static_cast<std::uint16_t>(server.number("port")));
}

std::optional<Address> http_address(const LayeredSettings& server) {
  const std::string chosen = server.text("http");
  if (same_name(chosen, "off")) return std::nullopt;
  return resolve_address(chosen.empty() ? default_http_address : chosen, default_http_port);
}

std::optional<Key> matchmaker_key(const LayeredSettings& server) {
  if (!server.has("token_key")) return std::nullopt;
  return key_from_option("--token-key", server.text("token_key"));
}

HostOptions host_options(const LayeredSettings& server) {
  HostOptions host{
      .folder = data_folder_of(server.text("data_dir")),
      .storage = {server.is_on("record"), {.budget_bytes = server.number("recordings_mb") << 20}},
      .key = {server.text("key_file"), server.is_on("new_key")},
      .access = {.matchmaker = matchmaker_key(server), .unix_time_s = unix_time_s},
      .addresses = {game_address(server)},
      .limits = {.max_peers = server.number("max_connections"), .evicts_pending_peers = true}};
  if (const auto gateway = default_gateway()) host.access.gateway = Address::ipv4(*gateway, 0);
  host.limits.gateway = host.access.gateway;
  host.access.max_clients = host.limits.max_peers - spare_connections;
  if (server.has("max_per_address")) host.limits.max_peers_per_ip = server.number("max_per_address");
  host.access.max_seats_per_address = host.limits.max_peers_per_ip;
  host.limits.limit_loopback = server.has("max_per_address");
  host.access.limit_loopback = host.limits.limit_loopback;
  return host;
}

void open_http(Admin& admin, const LayeredSettings& server, const Log& log) {
  const std::optional<Address> address = http_address(server);
  if (!address) return;
  try {
    log(LogLevel::Info, fmt::format("the dashboard is at http://{}/", admin.listen(*address).text()));
  } catch (const InputError& error) {
    // If the operator chose no address, a second server on the machine starts without HTTP.
    if (server.configured.contains("http") && !server.text("http").empty()) throw;
    log(LogLevel::Warning,
        fmt::format("{}; this server has no admin API unless you give --http", error.what()));
  }
}

void welcome_browsers(WebTransport& web, Host& host, const LayeredSettings& server, const Log& log) {
  web.answer_queries(std::bind_front(&Server::answer_query, &host.server()));
  const std::string url = server.text("web_url");
  host.server().set_web_addresses({host.address().port, url});
  log(LogLevel::Info,
      fmt::format("browsers play at {} with WebRTC on UDP port {}",
                  url.empty() ? fmt::format("http://{}/", web.address().text()) : url, web.webrtc_port()));
}

Address agones_sidecar() {
  const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
  return resolve_address(fmt::format("127.0.0.1:{}", port != nullptr ? port : "9358"), 0);
}

int check_config(const Game& game, Configuration configuration, const Log& log) {
  LayeredSettings& server = configuration.server;
  // Each of these throws if its setting is bad.
  game_address(server);
  http_address(server);
  matchmaker_key(server);
  webhook_options_of(server, {});
  check_fleet_settings(server);
  if (const auto web = web_options_of(server, {}, log)) const Site checked(web->folder);
  if (server.has("key_file")) read_key_file(server.text("key_file"));
  StageLibrary library(game, log);
  RotationReader(library).check(configuration);
  server.configured["data_dir"] = data_folder_of(server.text("data_dir")).string();
  fmt::print("{}", configuration.text());
  return exit_success;
}

Configuration read_again(const ServerOptions& options) {
  // A pipe reads as empty the second time, which would drop every password in it.
  const std::string& file = options.config_file;
  if (!file.empty() && std::filesystem::exists(file) && !std::filesystem::is_regular_file(file))
    throw InputError(fmt::format("{} is no regular file, so it cannot be read again", file));
  return options.read_configuration();
}

void tick_until_stopped(TickLoop& loop, Host& host, Admin& admin, const Agones* agones,
                        const ServerOptions& options, const Log& log) {
  RateLimiter late_lines(/*per_second=*/1, /*burst=*/5);
  loop.run([&](const LoopTick& tick) {
    if (tick.skipped_ticks > 0) {
      const bool may_log = late_lines.take(static_cast<Tick>(host.server().stats().ticks));
      if (may_log) log(LogLevel::Warning, fmt::format("fell behind; ticks skipped: {}", tick.skipped_ticks));
    }
    if (tick.hung_up) admin.reload([&options] { return read_again(options); });
    if (agones != nullptr && agones->wants_drain()) host.server().drain(true);
    admin.tick(tick.now, tick.skipped_ticks);
    return !host.has_failed() && !(agones != nullptr && agones->wants_stop());
  });
}

void save_main_room(Host& host, const std::string& name, const Log& log) {
  const Room* room = host.server().room(main_room_name);
  if (room == nullptr) throw std::runtime_error("nothing is saved, since the room main has been closed");
  const std::filesystem::path file = host.data_folder().saves().write(room->checkpoint(), name);
  log(LogLevel::Info, fmt::format("saved the room as {:?}", file.string()));
}

// False if a signal has come first.
bool tick_until_rooms_open(TickLoop& loop, Admin& admin) {
  bool are_open = false;
  loop.run([&](const LoopTick& tick) {
    admin.tick(tick.now);
    are_open = admin.fleet()->has_opened_rooms();
    return !are_open;
  });
  return are_open;
}

// Those who have been sent here, and come meanwhile, are sent on to another server.
void leave_fleet(TickLoop& loop, Host& host, Admin& admin, const Agones* agones, const Log& log) {
  log(LogLevel::Info, "moving the rooms to the fleet's other servers");
  host.server().drain(true);
  admin.fleet()->begin_leaving();
  const Time deadline = monotonic_now() + time_to_move_rooms;
  // Another signal ends a run of the loop, but must not leave rooms behind.
  for (bool is_done = false; !is_done;) {
    loop.run([&](const LoopTick& tick) {
      admin.tick(tick.now);
      const bool is_awaited = agones != nullptr && agones->expects_players();
      is_done = (admin.fleet()->has_evacuated() && !is_awaited) || monotonic_now() > deadline;
      return !is_done;
    });
  }
}

int stop_serving(TickLoop& loop, Host& host, Admin& admin, const LayeredSettings& server, const Log& log) {
  exit_after(time_to_store_state, exit_failure);
  const bool has_failed = host.has_failed();
  log(has_failed ? LogLevel::Warning : LogLevel::Info,
      has_failed ? "shutting down, since no room is left" : "shutting down");
  host.shut_down();
  admin.stop(/*ends_drain=*/!has_failed);
  loop.run([&](const LoopTick& tick) {
    admin.tick(tick.now);
    return host.is_saying_farewell();
  });
  // Agones may kill the process once it is told of the stop, which a failed save also does. So store all else
  // first.
  host.wait_for_listeners();
  host.store().await_try();
  if (admin.fleet() != nullptr) admin.fleet()->release();
  if (server.has("save")) save_main_room(host, server.text("save"), log);
  const int status = has_failed ? exit_failure : exit_success;
  exit_after(time_to_end_threads, status);
  return status;
}

void log_start_of(Host& host, const Log& log) {
  log(LogLevel::Info, "the server's public key is " + key_text(host.public_key()));
  if (host.receive_buffer_bytes() >= wanted_receive_buffer_bytes) return;
  log(LogLevel::Warning,
      fmt::format("the receive buffer holds {} bytes; for hundreds of players, raise net.core.rmem_max to {}",
                  host.receive_buffer_bytes(), wanted_receive_buffer_bytes));
}

// Only a server that tells others its address has to wait for it.
std::optional<GameServerState> pod_of(const LayeredSettings& server) {
  const bool needs_address = server.has("web") || (is_in_fleet(server) && !server.has("public_address"));
  if (!server.is_on("agones") || !needs_address) return std::nullopt;
  return await_public_address(agones_sidecar());
}

int serve(const Game& game, const BotSupport& bots, const backend::Hooks& hooks, const ServerOptions& options,
          TickLoop& loop) {
  const Configuration configuration = options.read_configuration();
  const LayeredSettings& server = configuration.server;
  const Log log = make_console_log(static_cast<LogFormat>(server.choice("log_format")));
  if (options.check_config) return check_config(game, configuration, log);
  raise_descriptor_limit();
  HostOptions wanted = host_options(server);
  wanted.access.screen = screening_by(hooks, log);
  wanted.store.receivers = receivers_of(server, hooks);
  use_fleet_database(game, server, wanted);
  const Access access = wanted.access;
  const std::optional<GameServerState> pod = pod_of(server);
  std::optional<WebTransport> web;
  if (auto web_options = web_options_of(server, wanted.limits, log)) {
    if (pod) use_public_webrtc_address(*web_options, pod->public_webrtc_address);
    wanted.transport = &web.emplace(std::move(*web_options));
    wanted.addresses.front().port = web->address().port;
  }
  Host host(game, bots, std::move(wanted), log);
  if (web) welcome_browsers(*web, host, server, log);
  log_start_of(host, log);
  std::optional<FleetOptions> fleet;
  if (is_in_fleet(server)) fleet = fleet_options_of(server, host.address(), pod, access.max_clients, log);
  Admin admin(game, configuration, host, access.gateway, log, fleet);
  const std::list<Courier> couriers =
      start_couriers(server, hooks, host.store(), host.data_folder().folder(), log);
  const bool has_started = !fleet || tick_until_rooms_open(loop, admin);
  if (!has_started) return stop_serving(loop, host, admin, server, log);
  open_http(admin, server, log);
  const auto agones = server.is_on("agones") ? std::make_unique<Agones>(agones_sidecar(), admin.monitor(),
                                                                        key_text(host.public_key()), log)
                                             : nullptr;
  log(LogLevel::Info, "listening on " + host.address().text());

  tick_until_stopped(loop, host, admin, agones.get(), options, log);
  if (fleet) leave_fleet(loop, host, admin, agones.get(), log);
  return stop_serving(loop, host, admin, server, log);
}

}  // namespace

int run_server(int argc, const char* const* argv, const Game& game, const BotSupport& bots) {
  return run_server(argc, argv, game, bots, {});
}

int run_server(int argc, const char* const* argv, const Game& game, const BotSupport& bots,
               const backend::Hooks& hooks) {
  TickLoop loop(ticks_per_second, TickLoop::Hangup::Reported);
  CLI::App app(
      "Hosts matches over UDP. A flag wins over its variable, and that over its key in the --config file.",
      adopt_program_name(game, "-server"));
  ServerOptions options;
  add_server_options(app, options);
  app.get_option("--map")->default_str(std::string(game.definition().default_map));
  return run_program(app, argc, argv, [&] {
    try {
      return serve(game, bots, hooks, options, loop);
    } catch (const DatabaseError& error) {
      throw InputError(fmt::format("cannot read the database: {}; restore a backup of it", error.what()));
    }
  });
}

}  // namespace mastaba
