#include "server/tool/ctl.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <nlohmann/json.hpp>

#include "platform/files.hpp"
#include "server/admin/access_point.hpp"
#include "server/admin/http_client.hpp"
#include "server/tool/ctl_output.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

enum class Value : std::uint8_t { Text, Number, Switch };

// An argument, or a flag if its name starts with dashes. It fills the path's {} if it has no key.
struct Parameter {
  const char* name;
  const char* key;
  const char* help;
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

constexpr Parameter mode_parameter{"--mode", "mode", "By default each map's own"};

std::vector<Parameter> with_settings(const Parameter& first) {
  return {first,
          {"--map", "map", "Maps, with commas between them"},
          mode_parameter,
          {"--tuning", "tuning", "A file on the server"},
          {"--password", "password", "Its own password"},
          {"--max-players", "max_players", "Places", Value::Number},
          {"--bots", "bots", "Bots that are always there", Value::Number},
          {"--bot-fill", "bot_fill", "Bots make up this many players", Value::Number},
          {"--bot-skill", "bot_skill", "easy, normal or hard"},
          {"--seed", "seed", "Of its worlds", Value::Number},
          {"--endless", "endless", "The match never ends", Value::Switch},
          {"--unlisted", "unlisted", "Only its name finds it", Value::Switch}};
}

std::vector<Action> ctl_actions() {
  const Parameter room{"ROOM", nullptr, "Its name"};
  const Parameter in_room{"--room", "room", "Only in this room"};
  const Parameter player{"PLAYER", "player", "A name or an id"};
  const Parameter reason{"--reason", "reason", "Why"};
  const Parameter save{"SAVE", "name", "The save's name"};
  const Parameter lifted{"TARGET", nullptr, "Its number, or the player's name, id or address"};
  const std::vector<Parameter> sanction{
      {"[PLAYER]", "player", "A name or an id"},
      {"--address", "address", "In place of a player: 192.0.2.7 or 192.0.2.0/24"},
      {"--seconds", "seconds", "By default for ever", Value::Number},
      in_room,
      reason};
  return {
      {"health", "Exit with 0 if the ticks advance; needs no token", "GET", "/healthz", {}},
      {"rooms", "List the rooms and their players", "GET", "/api/rooms", {}},
      {"create", "Open a room", "POST", "/api/rooms", with_settings({"ROOM", "name", "Its name"})},
      {"set", "Change a room; maps, mode and tuning count from the next match", "PATCH", "/api/rooms/{}",
       with_settings(room)},
      {"close", "Close a room", "DELETE", "/api/rooms/{}", {room}},
      {"map",
       "Start a new match on another map",
       "POST",
       "/api/rooms/{}/map",
       {room, {"MAP", "map", "Built in, or a file on the server"}, mode_parameter}},
      {"bots",
       "Set the number of a room's bots",
       "PATCH",
       "/api/rooms/{}",
       {room, {"COUNT", "bots", "In all", Value::Number}}},
      {"pause", "Pause a room's match", "POST", "/api/rooms/{}/pause", {room}},
      {"resume", "End a pause", "POST", "/api/rooms/{}/pause", {room}, R"({"paused":false})"},
      {"announce",
       "Say something in the chat",
       "POST",
       "/api/announce",
       {{"TEXT", "text", "One line"}, in_room}},
      {"kick", "Remove a player, who may come back", "POST", "/api/kick", {player, in_room, reason}},
      {"god", "Grant God", "POST", "/api/god", {player, in_room}},
      {"ungod", "Take God away", "POST", "/api/god", {player, in_room}, R"({"granted":false})"},
      {"ban", "Ban a player or addresses from all rooms", "POST", "/api/bans", sanction},
      {"unban", "Lift a ban", "DELETE", "/api/bans/{}", {lifted}},
      {"bans", "List the bans", "GET", "/api/bans", {}},
      {"mute", "Keep a player or addresses out of the chat", "POST", "/api/mutes", sanction},
      {"unmute", "Lift a mute", "DELETE", "/api/mutes/{}", {lifted}},
      {"mutes", "List the mutes", "GET", "/api/mutes", {}},
      {"save", "Save a room", "POST", "/api/rooms/{}/save", {room, save}},
      {"load", "Go on from a save", "POST", "/api/rooms/{}/load", {room, save}},
      {"saves", "List the saves", "GET", "/api/saves", {}},
      {"recordings", "List the recordings", "GET", "/api/recordings", {}},
      {"download",
       "Copy a recording into this folder",
       "GET",
       "/api/recordings/{}",
       {{"NAME", nullptr, "As listed"}}},
      {"drain", "Admit no new players", "POST", "/api/drain", {}},
      {"undrain", "Admit them again", "DELETE", "/api/drain", {}},
  };
}

struct CtlCall {
  std::string http{default_http_address};
  std::string token;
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
  if (parameter.key == nullptr) {
    command.add_option(name, call.target, parameter.help)->required();
  } else if (parameter.value == Value::Text) {
    command.add_option_function<std::string>(name, store, parameter.help)->required(required);
  } else if (parameter.value == Value::Number) {
    command.add_option_function<std::int64_t>(name, store, parameter.help)->required(required);
  } else {
    command.add_flag_function(
        name, [store](std::int64_t count) { store(count > 0); }, parameter.help);
  }
}

std::string token_for(const CtlCall& call) {
  if (!call.token.empty()) return admin_token_from(call.token, "--admin-token");
  try {
    return read_admin_token(data_folder(call.data_dir));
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
  if (response.status == 401 && call.token.empty()) {
    throw InputError(fmt::format("{}: it is the one in {}. Give the server's --data-dir", cause,
                                 data_folder(call.data_dir).string()));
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
  ctl.add_option("--data-dir", call->data_dir, "The server's data folder")->envname("MASTABA_DATA_DIR");
  ctl.add_flag("--json", call->as_json, "Print the answer as one JSON object");
  for (const Action& action : ctl_actions()) {
    CLI::App& command = *ctl.add_subcommand(action.name, action.help);
    command.callback([call, action] { call->action = action; });
    for (const Parameter& parameter : action.parameters) add_parameter(command, parameter, *call);
  }
  return [call] { return run_ctl(*call); };
}

}  // namespace mastaba
