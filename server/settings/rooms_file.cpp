#include "server/settings/rooms_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "net/transport/enet/resolver.hpp"
#include "platform/files.hpp"
#include "server/settings/configuration.hpp"
#include "server/settings/fields.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_rooms_file_bytes = std::size_t{64} << 20;
constexpr std::array<std::string_view, 3> origin_names{"configuration", "admin", "player"};

SettingValue stored_value(const Setting& setting, const Json& value) {
  if (value.is_null()) return setting.default_value;
  if (setting.type != Setting::Type::Maps || !value.is_array() || value.empty()) return setting.read(value);
  // They were split and looked for when they were given, and their files may be gone now.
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
void read_first_version(const Json& json, KeptRoom& room) {
  const Json& stored = needed(json, "settings");
  const LayeredSettings present{room_settings(), stored_layer(stored)};
  room.name = room_name_from(as_text("name", needed(stored, "name")));
  if (room.origin != KeptRoom::Origin::Admin)
    room.settings.configured = stored_layer(json.value("configured", stored));
  for (const Setting& setting : room_settings()) {
    const SettingValue& value = present.value(setting.name);
    if (value != room.settings.value(setting.name))
      room.settings.overrides[std::string(setting.name)] = value;
  }
}

KeptRoom stored_room(const Json& json) {
  const auto* origin = std::ranges::find(origin_names, as_text("origin", needed(json, "origin")));
  if (origin == origin_names.end()) throw InputError("a room has an unknown origin");
  KeptRoom room{static_cast<KeptRoom::Origin>(origin - origin_names.begin())};
  if (json.contains("settings")) {
    read_first_version(json, room);
    return room;
  }
  room.name = room_name_from(as_text("name", needed(json, "name")));
  room.settings.configured = stored_layer(needed(json, "configured"));
  room.settings.overrides = stored_layer(needed(json, "overrides"));
  if (json.contains("opener")) room.opener = parse_ip(as_text("opener", json["opener"]));
  return room;
}

Json layer_json(const SettingsLayer& layer) {
  Json json = Json::object();
  for (const auto& [name, value] : layer) json[name] = Setting::json(value);
  return json;
}

}  // namespace

KeptRooms read_rooms_file(const std::filesystem::path& file) {
  KeptRooms kept;
  if (!std::filesystem::exists(file)) return kept;
  const std::string text = read_file(file, max_rooms_file_bytes);
  try {
    const Json stored = parse_object(text);
    for (const Json& room : needed(stored, "rooms")) kept.rooms.push_back(stored_room(room));
    kept.draining = as_switch("draining", stored.value("draining", Json(false)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}; mend it or move it away", file.string(), error.what()));
  }
  return kept;
}

std::string rooms_file_text(const KeptRooms& kept) {
  Json rooms = Json::array();
  for (const KeptRoom& room : kept.rooms) {
    rooms.push_back({{"name", room.name},
                     {"origin", origin_names.at(static_cast<std::size_t>(room.origin))},
                     {"configured", layer_json(room.settings.configured)},
                     {"overrides", layer_json(room.settings.overrides)}});
    if (room.opener) rooms.back()["opener"] = room.opener->ip_text();
  }
  return json_text({{"rooms", std::move(rooms)}, {"draining", kept.draining}}) + "\n";
}

}  // namespace mastaba
