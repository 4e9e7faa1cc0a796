#include "server/daemon/options.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <nlohmann/json.hpp>

#include "cli/options.hpp"
#include "server/admin/access_point.hpp"
#include "server/admin/fields.hpp"
#include "server/daemon/config_file.hpp"
#include "server/storage/file_names.hpp"

namespace mastaba {
namespace {

std::string variable_for(const CLI::Option& option) {
  std::string name = "MASTABA_";
  for (const char letter : option.get_single_name()) {
    name += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  }
  return name;
}

void add_network_options(CLI::App& app, ServerOptions::Fixed& options) {
  app.option_defaults()->group("Network");
  app.add_option("--bind", options.bind, "IPv4 address to listen on")->capture_default_str();
  app.add_option("--port", options.port, "UDP port; 0 picks a free one")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
  app.add_option("--http", options.http, "ADDR:PORT of the admin API, the dashboard and the metrics; or off")
      ->default_str(std::string(default_http_address));
  app.add_option("--admin-token", options.admin_token,
                 "By default admin.token in the data folder, made if missing");
  app.add_option("--max-per-address", options.max_per_address,
                 "Connections from one IP address; by default 64, and any number from loopback")
      ->check(CLI::Range(1, 4095));
  app.add_option("--max-connections", options.max_connections,
                 "By default enough for all rooms, and 256 more")
      ->check(CLI::Range(64, 4095));
  app.add_option("--key-file", options.key_file,
                 "The server's secret key; by default server.key in the data folder, made if missing");
  app.add_option("--token-key", options.token_key,
                 "Public key of the matchmaker whose connect tokens admit players");
  app.add_flag("--agones", options.agones, "Report to the Agones sidecar");
}

void add_room_options(CLI::App& app, RoomPlan& plan) {
  RoomSpec& room = plan.rooms.at(0);
  app.option_defaults()->group("The room main");
  app.add_option("--map", room.maps, "Built-in map or Tiled file; several make a rotation");
  app.add_option("--mode", room.mode, "Mode of play; by default each map's own");
  app.add_option("--tuning", room.tuning_file, "TOML file that overrides the game's numbers");
  app.add_option("--max-players", room.max_players, "Places for players, besides the server's bots")
      ->check(CLI::Range(1, max_players_or_bots))
      ->capture_default_str();
  app.add_option("--bots", room.bots, "Bots that the server always runs")
      ->check(CLI::Range(0, max_players_or_bots))
      ->capture_default_str();
  app.add_option("--bot-fill", room.bot_fill, "While anyone plays, bots make up this many players")
      ->check(CLI::Range(0, max_players_or_bots))
      ->capture_default_str();
  add_choice_option(app, "--bot-skill", room.bot_skill, {skill_names.begin(), skill_names.end()},
                    "How well they play");
  add_seed_option(app, room.seed, "Seed of the world and the bots; by default a random one");
  app.add_flag("--endless", room.endless, "Start the match at once and never end it");
  app.add_flag("--unlisted", room.unlisted, "Leave the room out of the list that anyone may ask for");

  app.option_defaults()->group("All rooms");
  app.add_option("--password", plan.password,
                 "What players must give to join a room that has none of its own");
  app.add_option("--player-rooms", plan.player_rooms, "Private rooms that players may open")
      ->check(CLI::Range(0, 1000))
      ->capture_default_str();
  app.add_option("--player-room-maps", plan.player_room_maps,
                 "What they may choose from; by default all built-in maps");
}

void add_storage_options(CLI::App& app, ServerOptions& options) {
  app.option_defaults()->group("Storage");
  app.add_option("--data-dir", options.fixed.data_dir,
                 "Folder for the server's own files; by default ~/.local/share/mastaba/server");
  app.add_flag("--record,!--no-record", options.fixed.record,
               "Record each room, so that it survives a crash; on by default");
  app.add_option("--recordings-mb", options.fixed.recordings_mb,
                 "Disk budget; past it the oldest recordings are removed")
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  app.add_flag("--fresh", options.fresh, "Start anew, and not where the last matches stopped");
  app.add_option("--load", options.load, "The room main goes on from a save of this name, or from a file");
  app.add_option("--save", options.save, "On stopping, save the room main under this name");
}

// The file's keys go through the same options as flags do, so that both are checked alike.
void apply_config_file(CLI::App& app, ServerOptions& options) {
  std::map<std::string, CLI::Option*> by_key;
  for (CLI::Option* option : app.get_options()) by_key[plain_key(option->get_single_name())] = option;
  for (const char* only_a_flag : {"help", "version", "config", "check_config"}) by_key.erase(only_a_flag);
  ConfigReader reader;
  for (const auto& [key, option] : by_key) {
    reader.keys.emplace_back(key);
    if (option->count() > 0) reader.overridden_keys.emplace_back(key);
  }
  reader.set = [&](const std::string& key, const Json& value) {
    CLI::Option& option = *by_key.at(key);
    const bool is_switch = option.get_expected_min() == 0;
    if (is_switch) as_switch(key, value);
    if (value.is_array() && (option.get_expected_max() <= 1 || value.empty()))
      throw InputError(key + " takes one value");
    try {
      for (const Json& one : value.is_array() ? value : Json::array({value}))
        option.add_result(one.is_string() ? one.get<std::string>() : one.dump());
      option.run_callback();
    } catch (const CLI::Error& error) {
      throw InputError(error.what());
    }
  };
  const std::vector<RoomSpec> others =
      read_config_file(options.config_file, reader, options.plan.rooms.at(0));
  options.plan.rooms.insert(options.plan.rooms.end(), others.begin(), others.end());
}

void add_settings_lines(std::string& text, const Json& settings) {
  for (const auto& entry : settings.items()) {
    if (entry.value().is_null() || (entry.value() == "" && entry.key() != "password")) continue;
    const bool secret = (entry.key() == "password" || entry.key() == "admin_token") && entry.value() != "";
    text += secret ? fmt::format("# {} is set\n", entry.key())
                   : fmt::format("{} = {}\n", entry.key(), json_text(entry.value()));
  }
}

}  // namespace

void add_server_options(CLI::App& app, ServerOptions& options) {
  app.add_option("--config", options.config_file, "TOML file with any of these options, and more rooms");
  app.add_flag("--check-config", options.check_config,
               "Check the settings, print them without secrets, and exit");
  add_choice_option(app, "--log-format", options.fixed.log_format, {"text", "json"},
                    "Format of the log on standard error");
  add_network_options(app, options.fixed);
  add_room_options(app, options.plan);
  add_storage_options(app, options);
  app.option_defaults()->group("Options");
  for (CLI::Option* option : app.get_options()) {
    if (option != app.get_help_ptr()) option->envname(variable_for(*option));
  }
}

void complete_server_options(CLI::App& app, ServerOptions& options) {
  if (!options.config_file.empty()) apply_config_file(app, options);
  RoomPlan& plan = options.plan;
  for (std::vector<std::string>* maps : {&plan.rooms[0].maps, &plan.player_room_maps}) {
    if (!maps->empty()) *maps = listed_maps(*maps);
  }
  plan.rooms[0].tuning_file = whole_path(plan.rooms[0].tuning_file);
  if (plan.password.size() > max_password_bytes)
    throw InputError(fmt::format("--password has at most {} bytes", max_password_bytes));
  if (!options.save.empty()) options.save = save_name(options.save);
  if (!options.fixed.admin_token.empty())
    options.fixed.admin_token = admin_token_from(options.fixed.admin_token, "--admin-token");
}

ServerOptions read_server_options(int argc, const char* const* argv) {
  CLI::App app;
  ServerOptions options;
  add_server_options(app, options);
  app.parse(argc, argv);
  complete_server_options(app, options);
  return options;
}

std::string settings_text(const ServerOptions& options) {
  const ServerOptions::Fixed& fixed = options.fixed;
  const RoomPlan& plan = options.plan;
  const auto if_set = [](const auto& value) { return value ? Json(*value) : Json(); };
  std::string text;
  add_settings_lines(
      text, {{"bind", fixed.bind},
             {"port", fixed.port},
             {"http", fixed.http.empty() ? std::string(default_http_address) : fixed.http},
             {"admin_token", fixed.admin_token},
             {"max_per_address", if_set(fixed.max_per_address)},
             {"max_connections", if_set(fixed.max_connections)},
             {"key_file", fixed.key_file},
             {"token_key", fixed.token_key},
             {"agones", fixed.agones},
             {"log_format", fixed.log_format == LogFormat::JsonLines ? "json" : "text"},
             {"data_dir", data_folder(fixed.data_dir).string()},
             {"record", fixed.record},
             {"recordings_mb", fixed.recordings_mb},
             {"fresh", options.fresh},
             {"load", options.load},
             {"save", options.save},
             {"password", plan.password},
             {"player_rooms", plan.player_rooms},
             {"player_room_maps", plan.player_room_maps.empty() ? Json() : Json(plan.player_room_maps)}});
  for (const RoomSpec& room : plan.rooms) {
    Json settings = room.json();
    settings.erase("name");
    text += fmt::format("\n[rooms.{}]\n", room.name);
    add_settings_lines(text, settings);
  }
  return text;
}

}  // namespace mastaba
