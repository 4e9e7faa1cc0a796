#include "server/settings/configuration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include <nlohmann/json.hpp>
#include "mastaba/sim/level.hpp"
#include "platform/files.hpp"
#include "text/unicode/user_text.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

constexpr std::string_view secret_file_suffix = "_file";
constexpr std::size_t max_secret_file_bytes = 8192;

// A table of settings, plus a NAME_file entry for each secret. It owns the texts that those entries point to.
struct KeysWithFiles {
  explicit KeysWithFiles(const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) {
      keys.push_back(setting);
      if (!setting.secret) continue;
      const std::string& name = texts.emplace_back(fmt::format("{}{}", setting.name, secret_file_suffix));
      const std::string& help = texts.emplace_back(
          fmt::format("A file that holds {}, and that a reload reads again", setting.name));
      keys.push_back({.name = name, .type = Setting::Type::Path, .help = help});
    }
  }

  std::list<std::string> texts;
  std::vector<Setting> keys;
};

std::vector<Setting> top_level_settings() {
  std::vector<Setting> all(server_settings().begin(), server_settings().end());
  for (const Setting& setting : room_settings()) {
    if (find_setting(server_settings(), setting.name) == nullptr) all.push_back(setting);
  }
  return all;
}

void add_settings_lines(std::string& text, const LayeredSettings& settings) {
  for (const Setting& setting : settings.table) {
    const SettingValue& value = settings.value(setting.name);
    if (!settings.has(setting.name)) continue;
    if (setting.secret && !settings.text(setting.name).empty()) {
      text += fmt::format("# {} is set\n", setting.name);
    } else if (!setting.secret || setting.name == "password") {
      text += fmt::format("{} = {}\n", setting.name, json_text(Setting::json(value)));
    }
  }
}

}  // namespace

SettingsLayer Configuration::player_room_values(const Game& game) const {
  SettingsLayer values{{"max_players", places_in_player_room}, {"unlisted", true}};
  const std::vector<std::string> maps =
      server.has("player_room_maps") ? server.list("player_room_maps") : built_in_maps(game);
  // A game need have no maps built in.
  if (!maps.empty()) values["map"] = maps;
  for (const auto& [name, value] : rooms.at(0).values) {
    if (setting_named(room_settings(), name).for_player_rooms) values[name] = value;
  }
  return values;
}

const ConfiguredRoom* Configuration::find_room(std::string_view name) const {
  const auto found =
      std::ranges::find_if(rooms, [&](const ConfiguredRoom& room) { return same_name(room.name, name); });
  return found != rooms.end() ? &*found : nullptr;
}

std::string Configuration::text() const {
  std::string toml;
  add_settings_lines(toml, server);
  for (const ConfiguredRoom& room : rooms) {
    toml += fmt::format("\n[rooms.{}]\n", room.name);
    add_settings_lines(toml, {room_settings(), room.values});
  }
  return toml;
}

std::string room_name_from(std::string_view typed) {
  constexpr std::size_t max_name_bytes = 32;
  std::string name = clean_text(typed, 2 * max_name_bytes);
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
  };
  if (name_key(name).empty() || name.size() > max_name_bytes || !std::ranges::all_of(name, is_plain))
    throw InputError(fmt::format("{} cannot name a room: it takes 1 to {} of a-z, A-Z, 0-9, - and _",
                                 quoted_text(typed), max_name_bytes));
  return name;
}

SettingsTable top_level_keys() {
  static const KeysWithFiles all(top_level_settings());
  return all.keys;
}

SettingsTable room_keys() {
  static const KeysWithFiles all({room_settings().begin(), room_settings().end()});
  return all.keys;
}

void read_secret_files(SettingsTable keys, SettingsLayer& values) {
  for (const Setting& setting : keys) {
    if (!setting.secret) continue;
    const std::string name(setting.name);
    const auto given = values.extract(name + std::string(secret_file_suffix));
    const auto* file = given ? std::get_if<std::string>(&given.mapped()) : nullptr;
    if (file == nullptr) continue;
    if (values.contains(name)) throw InputError(fmt::format("give either {} or {}", name, given.key()));
    const std::string secret(trimmed(decode_text(read_file(*file, max_secret_file_bytes))));
    // A file that an editor or a full disk has emptied must not open the server to all.
    if (secret.empty()) throw InputError(fmt::format("{} {:?} is empty", given.key(), *file));
    values[name] = setting.read(secret);
  }
}

void add_top_level(Configuration& configuration, const SettingsLayer& values) {
  for (const auto& [name, value] : values) {
    const bool is_servers = find_setting(server_settings(), name) != nullptr;
    SettingsLayer& layer = is_servers ? configuration.server.configured : configuration.rooms.at(0).values;
    layer[name] = value;
  }
}

}  // namespace mastaba
