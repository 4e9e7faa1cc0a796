#include "server/daemon/options.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <nlohmann/json.hpp>

#include "server/settings/admin_token.hpp"
#include "server/settings/config_file.hpp"
#include "server/storage/saves.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

CLI::Option* add_setting_option(CLI::App& app, const Setting& setting, SettingsLayer& given) {
  const auto store = [&setting, &given](const Json& value) {
    try {
      given[std::string(setting.name)] = setting.read(value);
    } catch (const InputError& error) {
      throw CLI::ValidationError(setting.flag(), error.what());
    }
  };
  std::string help(setting.help);
  if (!setting.choices.empty()) help += fmt::format(": {}", fmt::join(setting.choices, ", "));
  if (setting.type == Setting::Type::Switch) {
    const bool is_on = setting.default_value == SettingValue(true);
    const std::string flags =
        is_on ? fmt::format("{},!--no-{}", setting.flag(), setting.flag().substr(2)) : setting.flag();
    return app.add_flag_function(
        flags, [store](std::int64_t count) { store(count > 0); }, is_on ? help + "; on by default" : help);
  }
  if (setting.type == Setting::Type::Maps) {
    return app.add_option_function<std::vector<std::string>>(
        setting.flag(), [store](const std::vector<std::string>& maps) { store(maps); }, help);
  }
  CLI::Option* option = app.add_option_function<std::string>(
      setting.flag(), [store](const std::string& text) { store(text); }, help);
  if (setting.type == Setting::Type::Integer)
    option->type_name(fmt::format("{}..{}", setting.least, setting.most));
  if (setting.type == Setting::Type::Seed) option->type_name("NUMBER");
  if (setting.type == Setting::Type::Path) option->type_name("PATH");
  return setting.secret ? option : option->default_str(setting.text(setting.default_value));
}

// CLI11 lets a flag win over its own variable. This does the same between a secret and its file.
void drop_variables_beside_flags(const CLI::App& app, SettingsLayer& given) {
  const auto is_flag = [&](const std::string& flag) {
    return std::ranges::count(app.parse_order(), app.get_option(flag)) > 0;
  };
  for (const Setting& setting : server_settings()) {
    if (!setting.secret) continue;
    const bool secret_is_flag = is_flag(setting.flag());
    const bool file_is_flag = is_flag(setting.flag() + "-file");
    if (secret_is_flag && !file_is_flag) given.erase(std::string(setting.name) + "_file");
    if (file_is_flag && !secret_is_flag) given.erase(std::string(setting.name));
  }
}

}  // namespace

void add_server_options(CLI::App& app, ServerOptions& options) {
  app.add_option("--config", options.config_file, "TOML file with any of these options, and more rooms")
      ->envname("MASTABA_CONFIG");
  app.add_flag("--check-config", options.check_config,
               "Check the settings, print them without secrets, and exit")
      ->envname("MASTABA_CHECK_CONFIG");
  for (const Setting& setting : top_level_keys()) {
    const bool is_rooms = find_setting(room_settings(), setting.name) != nullptr &&
                          find_setting(server_settings(), setting.name) == nullptr;
    add_setting_option(app, setting, options.given)
        ->envname(setting.variable())
        ->group(is_rooms ? "The room main" : "The server");
  }
  app.final_callback([&app, &options] { drop_variables_beside_flags(app, options.given); });
}

Configuration ServerOptions::read_configuration() const {
  SettingsLayer values = given;
  read_secret_files(top_level_keys(), values);
  Configuration configuration;
  if (config_file.empty()) {
    add_top_level(configuration, values);
  } else {
    configuration = read_config_file(config_file, values);
  }
  const LayeredSettings& server = configuration.server;
  // These two throw for a bad value, which should show at the start.
  if (server.has("save")) Saves::name_to_write(server.text("save"));
  if (!server.text("admin_token").empty()) admin_token_from(server.text("admin_token"), "--admin-token");
  return configuration;
}

}  // namespace mastaba
