#include "server/settings/stored_settings.hpp"

#include <nlohmann/json.hpp>

#include "net/transport/enet/resolver.hpp"
#include "server/settings/configuration.hpp"
#include "server/settings/json_input.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_rooms_file_bytes = std::size_t{64} << 20;
constexpr std::array<std::string_view, 3> origin_names{"configuration", "admin", "player"};

SettingValue stored_value(const Setting& setting, const Json& value) {
  if (value.is_null()) return setting.default_value;
  if (setting.type != Setting::Type::Maps || !value.is_array() || value.empty()) return setting.read(value);
  // Stored maps are split and resolved already. Doing that again could change them.
  std::vector<std::string> maps;
  for (const Json& map : value) maps.push_back(as_text(setting.name, map));
  return maps;
}

SettingsLayer stored_layer(const Json& json) {
  if (!json.is_object()) throw InputError("a room's settings must be an object");
  SettingsLayer layer;
  for (const auto& entry : json.items()) {
    if (entry.key() == "name") continue;
    const Setting& setting = setting_named(room_settings(), entry.key());
    layer[std::string(setting.name)] = stored_value(setting, entry.value());
  }
  return layer;
}

// Version 1 has a room's whole `settings`, and beside them what was `configured` if an admin had changed any.
void read_first_version(const Json& json, StoredRoom& room) {
  const Json& stored = value_in(json, "settings");
  const LayeredSettings present{room_settings(), stored_layer(stored)};
  room.name = room_name_from(text_in(stored, "name"));
  if (room.origin != StoredRoom::Origin::Admin)
    room.settings.configured = stored_layer(json.value("configured", stored));
  for (const Setting& setting : room_settings()) {
    const SettingValue& value = present.value(setting.name);
    if (value != room.settings.value(setting.name))
      room.settings.overrides[std::string(setting.name)] = value;
  }
}

StoredRoom stored_room(const Json& json) {
  const auto* origin = std::ranges::find(origin_names, text_in(json, "origin"));
  if (origin == origin_names.end()) throw InputError("a room has an unknown origin");
  StoredRoom room{static_cast<StoredRoom::Origin>(origin - origin_names.begin())};
  if (json.contains("settings")) {
    read_first_version(json, room);
    return room;
  }
  room.name = room_name_from(text_in(json, "name"));
  room.settings.configured = stored_layer(value_in(json, "configured"));
  room.settings.overrides = stored_layer(value_in(json, "overrides"));
  if (json.contains("opener")) room.opener = parse_ip(text_in(json, "opener"));
  return room;
}

Json layer_json(const SettingsLayer& layer) {
  Json json = Json::object();
  for (const auto& [name, value] : layer) json[name] = Setting::json(value);
  return json;
}

}  // namespace

StoredSettings read_stored_settings(const std::filesystem::path& file) {
  StoredSettings stored;
  read_json_file(file, max_rooms_file_bytes, [&](const Json& json) {
    for (const Json& room : value_in(json, "rooms")) stored.rooms.push_back(stored_room(room));
    stored.draining = switch_in(json, "draining", false);
  });
  return stored;
}

std::string stored_settings_text(const StoredSettings& stored) {
  Json rooms = Json::array();
  for (const StoredRoom& room : stored.rooms) {
    rooms.push_back({{"name", room.name},
                     {"origin", origin_names.at(static_cast<std::size_t>(room.origin))},
                     {"configured", layer_json(room.settings.configured)},
                     {"overrides", layer_json(room.settings.overrides)}});
    if (room.opener) rooms.back()["opener"] = room.opener->ip_text();
  }
  return json_text({{"rooms", std::move(rooms)}, {"draining", stored.draining}}) + "\n";
}

}  // namespace mastaba
