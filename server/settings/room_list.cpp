#include "server/settings/room_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "mastaba/sim/level.hpp"

namespace mastaba {

RoomEntry* RoomList::find(std::string_view name) {
  const auto found = entries_.find(name_key(name));
  return found == entries_.end() ? nullptr : &found->second.entry;
}

std::string RoomList::name_meant(std::string_view typed) const {
  if (const auto found = entries_.find(name_key(typed)); found != entries_.end())
    return found->second.entry.name;
  return RoomIds::is_invitation(typed) ? ids_.private_name(typed) : std::string(typed);
}

RoomEntry& RoomList::put(RoomEntry entry) {
  const auto [place, is_new] = entries_.try_emplace(name_key(entry.name));
  if (is_new) place->second.number = ++last_number_;
  place->second.entry = std::move(entry);
  return place->second.entry;
}

void RoomList::erase(std::string_view name) { entries_.erase(name_key(name)); }

std::vector<RoomEntry*> RoomList::all() {
  std::map<std::uint64_t, RoomEntry*> by_number;
  for (auto& [key, numbered] : entries_) by_number.emplace(numbered.number, &numbered.entry);
  std::vector<RoomEntry*> entries;
  for (const auto& [number, entry] : by_number) entries.push_back(entry);
  return entries;
}

RoomEntry RoomList::entry_for(KeptRoom kept) {
  std::random_device entropy;
  RoomEntry entry{std::move(kept)};
  entry.random_seed = std::uniform_int_distribution<std::uint64_t>()(entropy);
  return entry;
}

RoomOptions RoomList::options_of(const RoomEntry& entry) const {
  RoomOptions room = room_options_of(entry.settings, entry.random_seed);
  room.name = entry.name;
  room.rotation = entry.rotation;
  room.opened_by_player = entry.origin == KeptRoom::Origin::Player;
  room.opener = entry.opener;
  if (room.unlisted && !room.opened_by_player) room.id = ids_.unlisted_id(room.name);
  room.empty_ticks_to_sleep = ticks_per_second;
  room.records_unused = false;
  return room;
}

void reconfigure_entry(RoomEntry& entry, SettingsLayer configured, const Log& log) {
  for (const std::string& name : entry.settings.reconfigure(std::move(configured))) {
    log(LogLevel::Warning, fmt::format("room {:?}: {} has changed in the configuration, which ends what an "
                                       "admin had set it to",
                                       entry.name, name));
  }
}

SettingsLayer values_for_player_room(const RoomEntry& entry, SettingsLayer player_room_values) {
  player_room_values["map"] = entry.settings.configured_value("map");
  return player_room_values;
}

}  // namespace mastaba
