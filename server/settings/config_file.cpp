#include "server/settings/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "mastaba/sim/level.hpp"
#include "platform/files.hpp"
#include "server/settings/json_input.hpp"
#include "text/formats/toml.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_config_bytes = std::size_t{1} << 20;

struct ConfigEntry {
  std::string typed_key;
  std::string key;
  const toml::node* node;
};

Json scalar_json(const toml::node& node, std::string_view key) {
  if (node.is_string()) return node.value_or(std::string());
  if (node.is_integer()) return node.value_or(std::int64_t{0});
  if (node.is_boolean()) return node.value_or(false);
  throw InputError(fmt::format("{} must be text in quotes, a whole number, true or false", key));
}

Json entry_json(const ConfigEntry& entry) {
  const toml::array* list = entry.node->as_array();
  if (list == nullptr) return scalar_json(*entry.node, entry.key);
  Json values = Json::array();
  for (const toml::node& one : *list) values.push_back(scalar_json(one, entry.key));
  return values;
}

class ConfigFile {
 public:
  explicit ConfigFile(const std::filesystem::path& file) : file_(file) {}

  Configuration read(const SettingsLayer& from_flags) && {
    const toml::table top = parse_toml(read_file(file_, max_config_bytes), file_.string());
    const std::vector<ConfigEntry> entries = entries_of(top);
    for (const ConfigEntry& entry : entries) {
      if (entry.key != "rooms") at(*entry.node, [&] { read_top_level(entry); });
    }
    for (const ConfigEntry& entry : entries) {
      if (entry.key == "rooms") read_rooms(*entry.node);
    }
    // A secret's file need not be there when a flag or a variable gives the secret.
    for (const auto& [name, value] : from_flags) top_level_.erase(name + "_file");
    at(top, [&] { read_secret_files(top_level_keys(), top_level_); });
    add_top_level(configuration_, top_level_);
    add_top_level(configuration_, from_flags);
    return std::move(configuration_);
  }

 private:
  // Puts the file and the node's line before any InputError from `work`.
  void at(const toml::node& node, const std::function<void()>& work) const {
    try {
      work();
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", file_.string(), node.source().begin.line, error.what()));
    }
  }

  std::vector<ConfigEntry> entries_of(const toml::table& table) const {
    std::vector<ConfigEntry> entries;
    for (const auto& [key, node] : table)
      entries.push_back({std::string(key.str()), plain_key(key.str()), &node});
    std::ranges::stable_sort(entries, {},
                             [](const ConfigEntry& entry) { return entry.node->source().begin.line; });
    std::set<std::string> seen;
    for (const ConfigEntry& entry : entries) {
      const bool is_new = seen.insert(entry.key).second;
      if (!is_new)
        at(*entry.node, [&] { throw InputError(fmt::format("{:?} is there twice", entry.typed_key)); });
    }
    return entries;
  }

  void read_top_level(const ConfigEntry& entry) {
    if (find_setting(top_level_keys(), entry.key) == nullptr) {
      std::vector<std::string_view> known{"rooms"};
      for (const Setting& setting : top_level_keys()) known.push_back(setting.name);
      refuse_unknown_key(entry.typed_key, known);
    }
    top_level_[entry.key] =
        setting_named(top_level_keys(), entry.key).read(entry_json(entry), file_.parent_path());
  }

  // As [rooms.NAME], or as [[rooms]] with a name in each.
  void read_rooms(const toml::node& rooms) {
    if (rooms.is_array_of_tables()) {
      for (const toml::node& room : *rooms.as_array())
        read_room(room, room.as_table()->at_path("name").value_or(std::string()));
    } else if (rooms.is_table()) {
      for (const ConfigEntry& room : entries_of(*rooms.as_table())) read_room(*room.node, room.typed_key);
    } else {
      read_room(rooms, "");
    }
  }

  void read_room(const toml::node& table, const std::string& name) {
    ConfiguredRoom room;
    at(table, [&] {
      if (!table.is_table() || name.empty())
        throw InputError("a room starts with a line such as [rooms.duel]");
      room.name = room_name_from(name);
      const bool is_new = room_name_keys_.insert(name_key(room.name)).second;
      if (!is_new) throw InputError(fmt::format("two rooms are named {:?}", room.name));
    });
    const bool is_main = same_name(room.name, main_room_name);
    for (const ConfigEntry& entry : entries_of(*table.as_table())) {
      at(*entry.node, [&] {
        if (entry.key == "name") {
          if (entry_json(entry) != name)
            throw InputError(fmt::format("this room's name is {:?} already", name));
          return;
        }
        const Setting& setting = setting_named(room_keys(), entry.typed_key);
        // A password at the top of the file is the server's, so it does not clash with the room's own.
        const bool is_own = entry.key.starts_with("password");
        if (is_main && !is_own && top_level_.contains(entry.key))
          throw InputError(fmt::format("{} stands at the top of the file too", entry.key));
        room.values[entry.key] = setting.read(entry_json(entry), file_.parent_path());
      });
    }
    at(table, [&] { read_secret_files(room_keys(), room.values); });
    if (is_main) {
      configuration_.rooms.at(0).values = std::move(room.values);
    } else {
      configuration_.rooms.push_back(std::move(room));
    }
    at(table, [&] { check_room_count(configuration_.rooms.size()); });
  }

  const std::filesystem::path& file_;
  SettingsLayer top_level_;
  std::set<std::string> room_name_keys_;
  Configuration configuration_;
};

}  // namespace

Configuration read_config_file(const std::filesystem::path& file, const SettingsLayer& from_flags) {
  return ConfigFile(file).read(from_flags);
}

}  // namespace mastaba
