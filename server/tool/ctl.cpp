#include <fmt/format.h>

#include <CLI/App.hpp>
#include <nlohmann/json.hpp>

#include "net/transport/enet/resolver.hpp"
#include "server/admin/http/http_client.hpp"
#include "server/settings/admin_token.hpp"
#include "server/settings/json_input.hpp"
#include "server/settings/settings_table.hpp"
#include "server/tool/commands.hpp"
#include "server/tool/ctl_actions.hpp"
#include "server/tool/ctl_files.hpp"
#include "server/tool/ctl_output.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

using ctl::Action;
using ctl::Parameter;
using ctl::Value;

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
    command.add_option(name, call.target, parameter.help)->required(required);
  } else if (parameter.value == Value::Text) {
    command.add_option_function<std::string>(name, store, parameter.help)->required(required);
  } else if (parameter.value == Value::Number) {
    command.add_option_function<std::int64_t>(name, store, parameter.help)->required(required);
  } else if (parameter.value == Value::JsonObject) {
    const auto parse = [store, name](const std::string& text) {
      try {
        store(parse_object(text));
      } catch (const InputError& error) {
        throw CLI::ValidationError(name, error.what());
      }
    };
    command.add_option_function<std::string>(name, parse, parameter.help)->required(required);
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

HttpResponse send_action(HttpClient& client, const CtlCall& call) {
  const Action& action = call.action.value();
  if (std::string_view(action.name) == "backup") return fetch_backup(client, action.path, call.target);
  std::string path = fmt::format(fmt::runtime(action.path), percent_encoded(call.target));
  if (std::string_view(action.method) != "GET")
    return client.send(action.method, path, call.body.empty() ? "" : json_text(call.body));
  char separator = '?';
  for (const auto& entry : call.body.items()) {
    path += fmt::format("{}{}={}", separator, entry.key(), percent_encoded(entry.value().get<std::string>()));
    separator = '&';
  }
  return client.send(action.method, path);
}

int run_ctl(CtlCall& call) {
  if (!call.action) throw InputError("ctl needs an action; --help lists them");
  const Action& action = *call.action;
  const bool is_api = std::string_view(action.path).starts_with("/api/");
  if (call.http.starts_with("http://")) call.http = call.http.substr(7, call.http.find('/', 7) - 7);
  HttpClient client(resolve_address(call.http, default_http_port), std::chrono::seconds{is_api ? 120 : 3},
                    is_api ? token_for(call) : "");
  call.body.update(Json::parse(action.body));
  const HttpResponse response = send_action(client, call);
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
  for (const Action& action : ctl::all_actions()) {
    CLI::App& command = *ctl.add_subcommand(action.name, action.help);
    command.callback([call, action] { call->action = action; });
    for (const Parameter& parameter : action.parameters) add_parameter(command, parameter, *call);
  }
  return [call] { return run_ctl(*call); };
}

}  // namespace mastaba
