#include "mastaba/programs.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <filesystem>

#include "net/secure/key_files.hpp"
#include "net/transport/enet_transport.hpp"
#include "platform/clock.hpp"
#include "platform/process.hpp"
#include "platform/sockets.hpp"
#include "platform/tick_loop.hpp"
#include "server/admin/access_point.hpp"
#include "server/admin/admin.hpp"
#include "server/admin/agones.hpp"
#include "server/daemon/options.hpp"

namespace mastaba {
namespace {

constexpr int goodbye_ticks = 15;  // time to repeat a farewell that was lost
// Those who are to be refused need a slot too.
constexpr std::size_t spare_connections = 32;

Access load_access(const ServerOptions& options, const std::filesystem::path& folder, const Log& log) {
  const ServerOptions::Fixed& fixed = options.fixed;
  Access access{.secret = fixed.key_file.empty() ? read_or_make_key_file(folder / "server.key")
                                                 : read_key_file(fixed.key_file),
                .password = options.plan.password,
                .unix_time_s = unix_time_s};
  if (!fixed.token_key.empty()) {
    access.matchmaker = key_from_option("--token-key", fixed.token_key);
    access.used_tokens = std::make_shared<TokenLedger>(folder / "used-tokens", log);
  }
  if (const auto gateway = default_gateway()) access.gateway = Address::ipv4(*gateway, 0);
  log(LogLevel::Info,
      "the server's public key is " + key_text(ExchangeKeys::from_secret(access.secret).public_key));
  return access;
}

std::size_t connections_for(const std::vector<RoomOptions>& rooms, const RoomPlan& plan) {
  // For spectators, and for rooms that are opened later.
  std::size_t connections = 256 + static_cast<std::size_t>(plan.player_rooms) * places_in_player_room;
  for (const RoomOptions& room : rooms) {
    int returning_players = 0;
    if (room.resumed) room.resumed->world.each<Player>([&](EntityId, const Player&) { ++returning_players; });
    // A player whose old connection still lives has two.
    connections += std::max(room.max_players, returning_players) * 5 / 4;
  }
  return std::min<std::size_t>(connections, 4095);
}

EnetServer open_port(const ServerOptions::Fixed& options, std::size_t connections, const Access& access,
                     const Log& log) {
  ListenLimits limits{.max_peers = connections, .strangers_give_way = true, .gateway = access.gateway};
  limits.max_peers_per_ip = options.max_per_address.value_or(limits.max_peers_per_ip);
  limits.limit_loopback = options.max_per_address.has_value();
  EnetServer port = listen_enet(resolve_address(options.bind, options.port), limits);
  if (port.receive_buffer_bytes < wanted_receive_buffer_bytes) {
    log(LogLevel::Warning,
        fmt::format(
            "the receive buffer holds {} bytes; for hundreds of players, raise net.core.rmem_max to {}",
            port.receive_buffer_bytes, wanted_receive_buffer_bytes));
  }
  return port;
}

std::optional<Address> http_address(const std::string& chosen) {
  if (same_name(chosen, "off")) return std::nullopt;
  return resolve_address(chosen.empty() ? default_http_address : chosen, default_http_port);
}

void open_http(Admin& admin, const std::string& chosen, const Log& log) {
  const std::optional<Address> address = http_address(chosen);
  if (!address) return;
  try {
    log(LogLevel::Info, fmt::format("the dashboard is at http://{}/", admin.listen(*address).text()));
  } catch (const InputError& error) {
    // A second server on one machine should start without more ado.
    if (!chosen.empty()) throw;
    log(LogLevel::Warning,
        fmt::format("{}; this server has no admin API unless you give --http", error.what()));
  }
}

Address agones_sidecar() {
  const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
  return resolve_address(fmt::format("127.0.0.1:{}", port != nullptr ? port : "9358"), 0);
}

void open_rooms(Server& server, std::vector<RoomOptions> rooms, const Log& log) {
  for (RoomOptions& options : rooms) {
    const std::string seed = options.resumed ? "" : fmt::format(", with seed {}", options.seed);
    const Room& room = server.add_room(std::move(options));
    const RoomReport report = server.report(room);
    log(LogLevel::Info,
        fmt::format("room {:?} plays {} on the map {:?}{}", report.name, report.mode, report.map, seed));
  }
}

int check_config(const Game& game, const ServerOptions& options, const Log& log) {
  const ServerOptions::Fixed& fixed = options.fixed;
  resolve_address(fixed.bind, fixed.port);
  http_address(fixed.http);
  if (!fixed.key_file.empty()) read_key_file(fixed.key_file);
  if (!fixed.token_key.empty()) key_from_option("--token-key", fixed.token_key);
  RoomBuilder(game, log).check(options.plan);
  fmt::print("{}", settings_text(options));
  return exit_success;
}

using ReadOptions = std::function<ServerOptions()>;

// False if it ended because the last room has failed.
bool tick_until_stopped(TickLoop& loop, Server& server, Admin& admin, const Agones* agones,
                        const std::function<RoomPlan()>& read_plan, const Log& log) {
  bool has_rooms = true;
  std::uint64_t failed_rooms = 0;
  Allowance late_lines(/*per_second=*/1, /*burst=*/5);
  loop.run([&](const LoopTick& tick) {
    if (tick.skipped_ticks > 0 && late_lines.take(static_cast<Tick>(server.stats().ticks)))
      log(LogLevel::Warning, fmt::format("fell behind; ticks skipped: {}", tick.skipped_ticks));
    if (tick.hung_up) admin.reload(read_plan);
    if (agones != nullptr && agones->wants_drain()) server.drain(true);
    admin.tick(server, tick.now, tick.skipped_ticks);
    if (std::exchange(failed_rooms, server.stats().failed_rooms) != server.stats().failed_rooms)
      has_rooms = server.census().rooms > 0;
    return has_rooms && !(agones != nullptr && agones->wants_stop());
  });
  return has_rooms;
}

void say_goodbye(TickLoop& loop, Server& server, Admin& admin) {
  int ticks_left = server.connections() > 0 || server.stats().failed_rooms > 0 ? goodbye_ticks : 0;
  server.shut_down();
  admin.stop();
  loop.run([&](const LoopTick& tick) {
    admin.tick(server, tick.now);
    return --ticks_left > 0;
  });
}

int serve(const Game& game, const BotSupport& bots, const ServerOptions& options,
          const ReadOptions& read_again, TickLoop& loop) {
  const ServerOptions::Fixed& fixed = options.fixed;
  const Log log = make_console_log(fixed.log_format);
  if (options.check_config) return check_config(game, options, log);
  raise_descriptor_limit();
  Storage storage(game, data_folder(fixed.data_dir),
                  {fixed.record, {.budget_bytes = fixed.recordings_mb << 20}}, log);
  Access access = load_access(options, storage.folder(), log);
  Admin admin(game, storage,
              fixed.admin_token.empty() ? read_or_make_admin_token(storage.folder()) : fixed.admin_token,
              access.gateway, log);
  const RoomSpec& main = options.plan.rooms.at(0);
  const bool any_match = main.maps.empty() && main.mode.empty() && !main.endless;
  std::vector<RoomOptions> rooms =
      admin.prepare_rooms(options.plan, {options.fresh, any_match, options.load});

  const std::size_t connections = fixed.max_connections.value_or(connections_for(rooms, options.plan));
  access.max_clients = connections - spare_connections;
  const EnetServer port = open_port(fixed, connections, access, log);
  open_http(admin, fixed.http, log);
  Server server(game, bots, *port.transport, log, std::move(access));
  port.answer_queries(std::bind_front(&Server::answer_query, &server));
  open_rooms(server, std::move(rooms), log);
  admin.take_charge_of(server);
  storage.finish_start();
  const auto agones =
      fixed.agones ? std::make_unique<Agones>(agones_sidecar(), admin.monitor(), log) : nullptr;
  log(LogLevel::Info, "listening on " + port.address.text());

  const auto read_plan = [&] {
    ServerOptions now = read_again();
    if (now.fixed != fixed)
      log(LogLevel::Warning, "only the rooms' settings and the password change without a restart");
    return std::move(now.plan);
  };
  const bool stopped_on_request = tick_until_stopped(loop, server, admin, agones.get(), read_plan, log);
  log(stopped_on_request ? LogLevel::Info : LogLevel::Warning,
      stopped_on_request ? "shutting down" : "shutting down, since no room is left");
  say_goodbye(loop, server, admin);
  // Agones may kill the process as soon as it is told, which it is also after a failed save.
  storage.archive().wait();
  if (!options.save.empty()) {
    const Room* room = server.room(main.name);
    if (room == nullptr) throw std::runtime_error("nothing is saved, since the room main has been closed");
    log(LogLevel::Info,
        fmt::format("saved the room as {:?}", storage.save(room->checkpoint(), options.save).string()));
  }
  return stopped_on_request ? exit_success : exit_failure;
}

}  // namespace

int run_server(int argc, const char* const* argv, const Game& game, const BotSupport& bots) {
  TickLoop loop(ticks_per_second, TickLoop::Hangup::Reported);
  CLI::App app(
      "Hosts matches over UDP. A flag wins over its variable, and that over its key in the --config file.",
      adopt_program_name(game, "-server"));
  ServerOptions options;
  add_server_options(app, options);
  app.get_option("--map")->default_str(std::string(game.definition().default_map));
  return run_program(app, argc, argv, [&] {
    complete_server_options(app, options);
    return serve(
        game, bots, options, [&] { return read_server_options(argc, argv); }, loop);
  });
}

}  // namespace mastaba
