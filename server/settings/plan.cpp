#include "server/settings/plan.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

bool names_same_files(const LayeredSettings& a, const LayeredSettings& b) {
  return a.value("map") == b.value("map") && a.value("mode") == b.value("mode") &&
         a.value("tuning") == b.value("tuning");
}

RoomEntry reloaded(RoomEntry entry, SettingsLayer configured, RotationReader& reader, const Log& log) {
  reconfigure_entry(entry, std::move(configured), log);
  try {
    entry.rotation = reader.rotation(entry.settings);
    entry.loaded = entry.settings;
  } catch (const InputError& error) {
    // The configuration's own files have been checked, so the one that fails was named by an admin.
    log(LogLevel::Warning,
        fmt::format("room {:?} keeps the maps and tuning that it has: {}", entry.name, error.what()));
    if (!entry.rotation.empty() || entry.origin != StoredRoom::Origin::Configuration) return entry;
    entry.loaded = {room_settings(), entry.settings.configured};
    entry.rotation = reader.rotation(entry.loaded);
  }
  return entry;
}

}  // namespace

void reconfigure_entry(RoomEntry& entry, SettingsLayer configured, const Log& log) {
  if (entry.origin == StoredRoom::Origin::Player) configured["map"] = entry.settings.configured_value("map");
  for (const std::string& name : entry.settings.reconfigure(std::move(configured))) {
    log(LogLevel::Warning, fmt::format("room {:?}: {} has changed in the configuration, which ends what an "
                                       "admin had set it to",
                                       entry.name, name));
  }
}

RoomEntry after_edits(RoomEntry entry, const Json& edits, RotationReader& reader) {
  const LayeredSettings before = entry.settings;
  for (const auto& edit : edits.items()) {
    const Setting& setting = setting_named(room_settings(), edit.key());
    if (edit.value().is_null()) {
      entry.settings.overrides.erase(std::string(setting.name));
    } else {
      entry.settings.overrides[std::string(setting.name)] = setting.read(edit.value());
    }
  }
  if (!entry.rotation.empty()) {
    // An admin who names a file again wants it read again. No other file is, since it may be gone.
    const bool names_files = edits.contains("map") || edits.contains("tuning");
    if (!names_files && names_same_files(entry.settings, before)) return entry;
    if (!edits.contains("map")) reader.reuse_levels(entry.loaded, entry.rotation);
    if (!edits.contains("tuning")) reader.reuse_tuning(entry.loaded, entry.rotation);
  }
  entry.rotation = reader.rotation(entry.settings);
  entry.loaded = entry.settings;
  return entry;
}

std::vector<RoomEntry> after_reload(Registry& registry, const Configuration& configuration,
                                    RotationReader& reader, const Log& log) {
  using Origin = StoredRoom::Origin;
  std::vector<RoomEntry> entries;
  std::set<const RoomEntry*> configured;
  for (const ConfiguredRoom& room : configuration.rooms) {
    const RoomEntry* known = registry.find(room.name);
    RoomEntry entry = known != nullptr ? *known : RoomEntry{{.name = room.name}};
    entry.origin = Origin::Configuration;
    entries.push_back(reloaded(std::move(entry), room.values, reader, log));
    configured.insert(known);
  }
  const SettingsLayer player_room_values = configuration.player_room_values(reader.game());
  for (const RoomEntry* entry : registry.all()) {
    const bool stays = entry->state == RoomEntry::State::Open && entry->origin != Origin::Configuration;
    if (!stays || configured.contains(entry)) continue;
    const bool is_players = entry->origin == Origin::Player;
    entries.push_back(reloaded(*entry, is_players ? player_room_values : SettingsLayer(), reader, log));
  }
  check_room_count(entries.size());
  return entries;
}

std::vector<RoomEntry> after_reload_in_fleet(Registry& registry, const Configuration& before,
                                             const Configuration& now, RotationReader& reader,
                                             const Log& log) {
  using Origin = StoredRoom::Origin;
  std::vector<RoomEntry> entries;
  for (const RoomEntry* entry : registry.all()) {
    if (entry->state == RoomEntry::State::Closed) continue;
    SettingsLayer values = entry->settings.configured;
    if (entry->origin == Origin::Player) values = now.player_room_values(reader.game());
    if (entry->origin == Origin::Configuration) {
      const ConfiguredRoom* room = now.find_room(entry->configured_name());
      if (room == nullptr && before.find_room(entry->configured_name()) != nullptr) continue;
      if (room != nullptr) values = room->values;
    }
    entries.push_back(reloaded(*entry, std::move(values), reader, log));
  }
  return entries;
}

RoomEntry opened_by_admin(const std::string& name, Registry& registry, const Configuration& configuration) {
  for (const ConfiguredRoom& room : configuration.rooms) {
    if (!same_name(room.name, name)) continue;
    RoomEntry entry{{StoredRoom::Origin::Configuration, room.name, {room_settings(), room.values}}};
    if (const RoomEntry* known = registry.find(name)) entry.settings.overrides = known->settings.overrides;
    return entry;
  }
  return {{StoredRoom::Origin::Admin, name}};
}

RoomEntry opened_by_player(const RoomNews& news, const Configuration& configuration) {
  const Stage& stage = *news.round.stage;
  LayeredSettings settings{room_settings(), configuration.player_room_values(stage.game())};
  // A level knows only its name, and the next start needs the map as it is configured, which may be a path.
  std::string chosen = stage.level().name;
  for (const std::string& map : settings.list("map")) {
    if (same_name(std::filesystem::path(map).stem().string(), stage.level().name)) chosen = map;
  }
  settings.configured["map"] = std::vector{chosen};
  return {{StoredRoom::Origin::Player, news.room, settings, news.opener},
          RoomEntry::State::Open,
          {news.round},
          settings};
}

}  // namespace mastaba
