#include "server/daemon/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "mastaba/sim/level.hpp"
#include "platform/files.hpp"
#include "server/admin/fields.hpp"
#include "server/room/room.hpp"
#include "text/toml.hpp"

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

class ConfigFile {
 public:
  ConfigFile(const std::filesystem::path& file, const ConfigReader& reader, RoomSpec& main)
      : file_(file), reader_(reader), main_(main) {}

  std::vector<RoomSpec> read() && {
    const toml::table top = parse_toml(read_file(file_, max_config_bytes), file_.string());
    std::vector<std::string_view> known = reader_.keys;
    known.emplace_back("rooms");
    for (const ConfigEntry& entry : entries_of(top)) {
      if (entry.key == "rooms") {
        read_rooms(*entry.node);
        continue;
      }
      at(*entry.node, [&] {
        if (std::ranges::find(known, entry.key) == known.end()) refuse_unknown_key(entry.typed_key, known);
        if (!is_overridden(entry.key)) reader_.set(entry.key, value_of(entry));
      });
      if (entry.key != "password") main_keys_.insert(entry.key);
    }
    return std::move(rooms_);
  }

 private:
  void at(const toml::node& node, const std::function<void()>& work) const {
    try {
      work();
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", file_.string(), node.source().begin.line, error.what()));
    }
  }

  bool is_overridden(std::string_view key) const {
    return std::ranges::find(reader_.overridden_keys, key) != reader_.overridden_keys.end();
  }

  std::vector<ConfigEntry> entries_of(const toml::table& table) const {
    std::vector<ConfigEntry> entries;
    for (const auto& [key, node] : table)
      entries.push_back({std::string(key.str()), plain_key(key.str()), &node});
    std::ranges::stable_sort(entries, {},
                             [](const ConfigEntry& entry) { return entry.node->source().begin.line; });
    std::set<std::string> seen;
    for (const ConfigEntry& entry : entries) {
      if (!seen.insert(entry.key).second)
        at(*entry.node, [&] { throw InputError(fmt::format("{:?} is there twice", entry.typed_key)); });
    }
    return entries;
  }

  Json value_of(const ConfigEntry& entry) const {
    Json values = Json::array();
    if (const toml::array* list = entry.node->as_array()) {
      for (const toml::node& one : *list) values.push_back(scalar_json(one, entry.key));
    } else {
      values.push_back(scalar_json(*entry.node, entry.key));
    }
    if (entry.key == "map" || entry.key == "player_room_maps") {
      std::vector<std::string> maps;
      for (const Json& one : values) maps.push_back(as_text(entry.key, one));
      return listed_maps(maps, file_.parent_path());
    }
    if (entry.node->is_array()) return values;
    const bool is_path = entry.key == "tuning" || entry.key == "data_dir" || entry.key == "key_file";
    if ((!is_path && entry.key != "load") || values[0] == "") return values[0];
    const std::filesystem::path typed = as_text(entry.key, values[0]);
    const std::filesystem::path path = file_.parent_path() / typed;
    std::error_code ignored;
    const bool names_a_save =
        !is_path && !typed.has_parent_path() && !std::filesystem::is_regular_file(path, ignored);
    return names_a_save ? values[0] : Json(whole_path(path.string()));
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

  void read_room(const toml::node& room, const std::string& name) {
    RoomSpec spec;
    at(room, [&] {
      if (!room.is_table() || name.empty())
        throw InputError("a room starts with a line such as [rooms.duel]");
      spec.set("name", name);
      if (!room_keys_.insert(name_key(spec.name)).second)
        throw InputError(fmt::format("two rooms are named {:?}", spec.name));
    });
    const bool is_main = same_name(spec.name, main_.name);
    for (const ConfigEntry& entry : entries_of(*room.as_table())) {
      at(*entry.node, [&] {
        if (entry.key == "name") {
          if (value_of(entry) != name)
            throw InputError(fmt::format("this room's name is {:?} already", name));
        } else if (is_main && main_keys_.contains(entry.key)) {
          throw InputError(fmt::format("{} stands at the top of the file too", entry.key));
        } else if (!is_main || !is_overridden(entry.key)) {
          (is_main ? main_ : spec).set(entry.typed_key, value_of(entry));
        }
      });
    }
    if (!is_main) rooms_.push_back(std::move(spec));
    at(room, [&] { check_room_count(rooms_.size() + 1); });
  }

  const std::filesystem::path& file_;
  const ConfigReader& reader_;
  RoomSpec& main_;
  std::set<std::string> main_keys_;
  std::set<std::string> room_keys_;
  std::vector<RoomSpec> rooms_;
};

}  // namespace

std::vector<RoomSpec> read_config_file(const std::filesystem::path& file, const ConfigReader& reader,
                                       RoomSpec& main) {
  return ConfigFile(file, reader, main).read();
}

}  // namespace mastaba
