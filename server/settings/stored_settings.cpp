#include "server/settings/stored_settings.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "mastaba/sim/level.hpp"
#include "server/database/facts.hpp"
#include "server/database/file_import.hpp"
#include "server/settings/configuration.hpp"
#include "server/settings/json_input.hpp"

namespace mastaba {
namespace {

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

// rooms.json has a room's whole `settings`, and beside them what was `configured` if an admin had changed
// any.
void read_room_of_file(const Json& json, StoredRoom& room) {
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
    read_room_of_file(json, room);
    return room;
  }
  room.name = room_name_from(text_in(json, "name"));
  room.settings.configured = stored_layer(value_in(json, "configured"));
  room.settings.overrides = stored_layer(value_in(json, "overrides"));
  room.opener = text_in(json, "opener", "");
  room.copy_of = text_in(json, "copy_of", "");
  return room;
}

Json layer_json(const SettingsLayer& layer) {
  Json json = Json::object();
  for (const auto& [name, value] : layer) json[name] = Setting::json(value);
  return json;
}

// It writes only the rows that differ, so that a start which changes nothing needs no space on the disk.
// It writes only what has changed, and everything if its queries come back empty, as they do for a spool.
void write_stored_settings(Connection& connection, const StoredSettings& stored) {
  std::map<std::string, SqlRow> unclaimed;
  for (const SqlRow& row : connection.run("SELECT name, place, settings FROM rooms"))
    unclaimed[row[0].text()] = row;
  if (unclaimed.empty()) connection.run("DELETE FROM rooms");
  std::int64_t place = 0;
  for (const StoredRoom& room : stored.rooms) {
    const auto old = unclaimed.extract(room.name);
    const std::string text = stored_room_text(room);
    place = std::max(place + 1, old ? old.mapped()[1].number() : 0);
    if (old && old.mapped()[1].number() == place && old.mapped()[2].text() == text) continue;
    connection.run(
        "INSERT INTO rooms (name, place, settings) VALUES ($1, $2, $3) "
        "ON CONFLICT (name) DO UPDATE SET place = excluded.place, settings = excluded.settings",
        {room.name, place, text});
  }
  for (const auto& [name, row] : unclaimed) connection.run("DELETE FROM rooms WHERE name = $1", {name});
  const std::string draining = stored.draining ? "true" : "false";
  if (read_fact(connection, "draining") != draining) write_fact(connection, "draining", draining);
}

StoredSettings read_stored_settings(Connection& connection) {
  StoredSettings stored{.draining = read_fact(connection, "draining") == "true"};
  for (const SqlRow& row : connection.run("SELECT name, settings FROM rooms ORDER BY place")) {
    try {
      stored.rooms.push_back(parse_stored_room(row[1].text()));
    } catch (const InputError& error) {
      throw InputError(fmt::format("the database's table rooms, at {:?}: {}", row[0].text(), error.what()));
    }
  }
  return stored;
}

// The file's rooms take the place of any of the same name.
void import_rooms_file(Connection& connection, const std::string& text) {
  if (text.empty()) throw InputError("it is empty");
  const Json json = parse_object(text);
  StoredSettings stored = read_stored_settings(connection);
  for (const Json& entry : value_in(json, "rooms")) {
    StoredRoom room = stored_room(entry);
    std::erase_if(stored.rooms, [&](const StoredRoom& old) { return same_name(old.name, room.name); });
    stored.rooms.push_back(std::move(room));
  }
  stored.draining = switch_in(json, "draining", false);
  write_stored_settings(connection, stored);
}

}  // namespace

std::string stored_room_text(const StoredRoom& room) {
  Json json{{"name", room.name},
            {"origin", origin_names.at(static_cast<std::size_t>(room.origin))},
            {"configured", layer_json(room.settings.configured)},
            {"overrides", layer_json(room.settings.overrides)},
            {"opener", room.opener}};
  if (!room.copy_of.empty()) json["copy_of"] = room.copy_of;
  return json_text(json);
}

StoredRoom parse_stored_room(const std::string& text) { return stored_room(parse_object(text)); }

struct SettingsStore::Latest {
  std::mutex mutex;
  std::shared_ptr<const StoredSettings> settings;
  bool is_queued = false;  // a write has yet to look at them
};

SettingsStore::SettingsStore(Database& database, const std::filesystem::path& former_file, const Log& log)
    : database_(database), latest_(std::make_shared<Latest>()) {
  import_file_once(database, former_file, log, import_rooms_file);
  at_start_ = database.call(read_stored_settings);
}

void SettingsStore::store(StoredSettings settings) {
  const std::scoped_lock lock(latest_->mutex);
  latest_->settings = std::make_shared<const StoredSettings>(std::move(settings));
  if (latest_->is_queued) return;
  latest_->is_queued = database_.write(Database::Lane::Rooms, [latest = latest_](Connection& connection) {
    std::unique_lock held(latest->mutex);
    const std::shared_ptr<const StoredSettings> written = latest->settings;
    latest->is_queued = false;
    held.unlock();
    write_stored_settings(connection, *written);
  });
}

}  // namespace mastaba
