#include <fmt/format.h>

#include <CLI/App.hpp>
#include <nlohmann/json.hpp>

#include "net/transport/enet/resolver.hpp"
#include "platform/files.hpp"
#include "server/admin/http/http_client.hpp"
#include "server/settings/admin_token.hpp"
#include "server/settings/settings_table.hpp"
#include "server/tool/commands.hpp"
#include "server/tool/ctl_output.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

enum class Value : std::uint8_t { Text, Number, Switch, Cleared };

// An argument: optional if its name is in brackets, and a flag if it starts with dashes. It fills that key of
// the request's body, or the path's {} if it has no key.
struct Parameter {
  std::string name;
  std::string key;
  std::string help;
  Value value = Value::Text;
};

struct Action {
  const char* name;
  const char* help;
  const char* method;
  const char* path;
  std::vector<Parameter> parameters;
  const char* body = "{}";
};

// Settings are sent as they are typed, since only the server can resolve its paths and maps.
std::vector<Parameter> with_settings(std::vector<Parameter> parameters) {
  for (const Setting& setting : room_settings()) {
    parameters.push_back({setting.flag(), std::string(setting.name),
                          fmt::format("{}. {}", setting.help, setting.applies_text()),
                          setting.type == Setting::Type::Switch ? Value::Switch : Value::Text});
  }
  return parameters;
}

// An entry here or in player_actions makes an action of `ctl`, which sends one request to the admin API.
std::vector<Action> server_and_room_actions() {
  const Parameter room{"ROOM", "", "Its name"};
  const Parameter cleared{"--clear", "clear",
                          "Settings that go back to the configuration's value, or the default",
                          Value::Cleared};
  const Parameter save{"SAVE", "name", "The save's name"};
  const Parameter map{"MAP", "map",
                      "Built in, or a file on the server; several, with commas, replace the rotation"};
  const Parameter mode{"--mode", "mode", "By default the map's own"};
  const Parameter bots{"COUNT", "bots", "In all", Value::Number};
  const Parameter text{"TEXT", "text", "One line"};
  const Parameter audience{"--room", "room", "Only in this room"};
  const Parameter recording{"NAME", "", "As listed"};
  return {
      {"health", "Exit with 0 if the ticks advance; needs no token", "GET", "/healthz"},
      {"rooms", "List the rooms, their players and their spectators", "GET", "/api/rooms"},
      {"room",
       "Show a room, and each of its settings with where it comes from",
       "GET",
       "/api/rooms/{}",
       {room}},
      {"settings", "Show the server's settings, and where each comes from", "GET", "/api/settings"},
      {"create", "Open a room", "POST", "/api/rooms", with_settings({{"ROOM", "name", "Its name"}})},
      {"set", "Change some of a room's settings", "PATCH", "/api/rooms/{}", with_settings({room, cleared})},
      {"close", "Close a room", "DELETE", "/api/rooms/{}", {room}},
      {"map", "Play that map now; then the rotation goes on", "POST", "/api/rooms/{}/map", {room, map, mode}},
      {"bots", "Set the number of a room's bots", "PATCH", "/api/rooms/{}", {room, bots}},
      {"pause", "Pause a room's match", "POST", "/api/rooms/{}/pause", {room}},
      {"resume", "End a pause", "POST", "/api/rooms/{}/pause", {room}, R"({"paused":false})"},
      {"announce", "Say something in the chat", "POST", "/api/announce", {text, audience}},
      {"save", "Save a room", "POST", "/api/rooms/{}/save", {room, save}},
      {"load", "Go on from a save", "POST", "/api/rooms/{}/load", {room, save}},
      {"saves", "List the saves", "GET", "/api/saves"},
      {"recordings", "List the recordings", "GET", "/api/recordings"},
      {"download", "Copy a recording into this folder", "GET", "/api/recordings/{}", {recording}},
      {"drain", "Admit no new players", "POST", "/api/drain"},
      {"undrain", "Admit them again", "DELETE", "/api/drain"},
  };
}

std::vector<Action> player_actions() {
  const Parameter in_room{"--room", "room", "Where to look for the player"};
  const Parameter player{"PLAYER", "player", "A name or an id"};
  const Parameter reason{"--reason", "reason", "Why"};
  const Parameter lifted{"TARGET", "", "Its number, or the player's name, id or address"};
  const std::vector<Parameter> sanction{
      {"[PLAYER]", "player", "A name or an id, of someone present or recent"},
      {"--with-address", "with_address", "The player's last address too", Value::Switch},
      {"--address", "address", "In place of a player: 192.0.2.7 or 192.0.2.0/24"},
      {"--seconds", "seconds", "By default for ever", Value::Number},
      {"--room", "room", "Where to look for the player; it holds in all rooms"},
      reason};
  return {
      {"players", "List the present and recent players and spectators", "GET", "/api/players"},
      {"kick",
       "Remove a player or a spectator, who may come back",
       "POST",
       "/api/kick",
       {player, in_room, reason}},
      {"god", "Turn god mode on for a player", "POST", "/api/god", {player, in_room}},
      {"ungod", "Turn god mode off", "POST", "/api/god", {player, in_room}, R"({"granted":false})"},
      {"ban", "Ban an account or addresses from all rooms", "POST", "/api/bans", sanction},
      {"unban", "Lift a ban", "DELETE", "/api/bans/{}", {lifted}},
      {"bans", "List the bans", "GET", "/api/bans"},
      {"mute", "Keep an account or addresses out of the chat of all rooms", "POST", "/api/mutes", sanction},
      {"unmute", "Lift a mute", "DELETE", "/api/mutes/{}", {lifted}},
      {"mutes", "List the mutes", "GET", "/api/mutes"},
  };
}

struct CtlCall {
  std::string http{default_http_address};
  std::string token;
  std::string token_file;
  std::string data_dir;
  bool as_json = false;
  std::optional<Action> action;
  std::string target;
  Json body = Json::object();
};

void add_parameter(CLI::App& command, const Parameter& parameter, CtlCall& call) {
  const auto store = [&call, key = parameter.key](const auto& value) { call.body[key] = value; };
  std::string name = parameter.name;
  const bool required = !name.starts_with('-') && !name.starts_with('[');
  if (name.starts_with('[')) name = name.substr(1, name.size() - 2);
  if (parameter.key.empty()) {
    command.add_option(name, call.target, parameter.help)->required();
  } else if (parameter.value == Value::Text) {
    command.add_option_function<std::string>(name, store, parameter.help)->required(required);
  } else if (parameter.value == Value::Number) {
    command.add_option_function<std::int64_t>(name, store, parameter.help)->required(required);
  } else if (parameter.value == Value::Cleared) {
    const auto clear = [&call](const std::vector<std::string>& keys) {
      for (const std::string& key : keys) call.body[key] = nullptr;
    };
    command.add_option_function<std::vector<std::string>>(name, clear, parameter.help)->delimiter(',');
  } else {
    command.add_flag_function(
        name, [store](std::int64_t count) { store(count > 0); }, parameter.help);
  }
}

std::string token_for(const CtlCall& call) {
  if (!call.token.empty()) return admin_token_from(call.token, "--admin-token");
  if (!call.token_file.empty()) return read_admin_token_file(call.token_file);
  try {
    return read_admin_token(data_folder_of(call.data_dir));
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}; set MASTABA_ADMIN_TOKEN, or give the server's --data-dir", error.what()));
  }
}

Json save_download(const std::string& name, const std::string& bytes) {
  const std::filesystem::path file = std::filesystem::path(name).filename();
  if (std::filesystem::exists(file) && !bytes.starts_with(read_file(file, bytes.size())))
    throw InputError(fmt::format("{} is here already, with other content", file.string()));
  write_file_atomically(file, bytes);
  return {{"file", file.string()}, {"bytes", bytes.size()}};
}

int run_ctl(CtlCall& call) {
  if (!call.action) throw InputError("ctl needs an action; --help lists them");
  const Action& action = *call.action;
  const bool is_api = std::string_view(action.path).starts_with("/api/");
  if (call.http.starts_with("http://")) call.http = call.http.substr(7, call.http.find('/', 7) - 7);
  HttpClient client(resolve_address(call.http, default_http_port), std::chrono::seconds{is_api ? 120 : 3},
                    is_api ? token_for(call) : "");
  call.body.update(Json::parse(action.body));
  const HttpResponse response =
      client.send(action.method, fmt::format(fmt::runtime(action.path), percent_encoded(call.target)),
                  call.body.empty() ? "" : json_text(call.body));
  const bool succeeded = response.status / 100 == 2;
  Json answer =
      response.content_type == "application/json" ? Json::parse(response.body, nullptr, false) : Json();
  if (!is_api) answer = {{"healthy", succeeded}};
  if (succeeded && std::string_view(action.name) == "download")
    answer = save_download(call.target, response.body);
  if (!answer.is_object())
    throw std::runtime_error(
        fmt::format("{} answers with {}, and not as a Mastaba server does", call.http, response.status));
  if (succeeded || !is_api) {
    fmt::print("{}", call.as_json ? json_text(answer) + "\n" : ctl_text(answer));
    return succeeded ? exit_success : exit_failure;
  }
  const std::string cause = answer.value("error", std::to_string(response.status));
  if (response.status == 401 && call.token.empty() && call.token_file.empty()) {
    throw InputError(fmt::format("{}: it is the one in {}. Give the server's --data-dir", cause,
                                 data_folder_of(call.data_dir).string()));
  }
  if (response.status < 500) throw InputError(cause);
  throw std::runtime_error(cause);
}

}  // namespace

std::function<int()> add_ctl_commands(CLI::App& ctl) {
  const auto call = std::make_shared<CtlCall>();
  ctl.fallthrough();
  ctl.add_option("--http", call->http, "The server's HTTP address")
      ->envname("MASTABA_HTTP")
      ->capture_default_str();
  ctl.add_option("--admin-token", call->token, "By default the one in the data folder")
      ->envname("MASTABA_ADMIN_TOKEN");
  ctl.add_option("--admin-token-file", call->token_file, "A file that holds it")
      ->envname("MASTABA_ADMIN_TOKEN_FILE");
  ctl.add_option("--data-dir", call->data_dir, "The server's data folder")->envname("MASTABA_DATA_DIR");
  ctl.add_flag("--json", call->as_json, "Print the answer as one JSON object");
  for (const std::vector<Action>& actions : {server_and_room_actions(), player_actions()}) {
    for (const Action& action : actions) {
      CLI::App& command = *ctl.add_subcommand(action.name, action.help);
      command.callback([call, action] { call->action = action; });
      for (const Parameter& parameter : action.parameters) add_parameter(command, parameter, *call);
    }
  }
  return [call] { return run_ctl(*call); };
}

}  // namespace mastaba
