#include "server/settings/registry.hpp"

#include <algorithm>
#include <random>

#include "server/settings/json_input.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {

std::uint64_t draw_random_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>()(entropy);
}

RoomEntry* Registry::find(std::string_view name) {
  const auto found = entries_.find(name_key(name));
  return found == entries_.end() ? nullptr : &found->second;
}

RoomEntry& Registry::at(std::string_view name) {
  RoomEntry* entry = find(name);
  if (entry == nullptr || entry->state == RoomEntry::State::Closed)
    throw NotFound("there is no room named " + quoted_text(name));
  return *entry;
}

std::string Registry::resolve_name(std::string_view typed) const {
  if (const auto found = entries_.find(name_key(typed)); found != entries_.end()) return found->second.name;
  return Pseudonyms::is_invitation(typed) ? ids_.private_name(typed) : std::string(typed);
}

RoomEntry& Registry::put(RoomEntry entry) {
  const RoomEntry* old = find(entry.name);
  ++last_serial_;
  entry.serial = old != nullptr ? old->serial : last_serial_;
  const std::string key = name_key(entry.name);
  return entries_.insert_or_assign(key, std::move(entry)).first->second;
}

std::vector<RoomEntry*> Registry::all() {
  std::vector<RoomEntry*> entries;
  for (auto& [key, entry] : entries_) entries.push_back(&entry);
  std::ranges::sort(entries, {}, &RoomEntry::serial);
  return entries;
}

RoomOptions Registry::options_of(const RoomEntry& entry) const {
  RoomOptions room = room_options_of(entry.settings, entry.random_seed);
  room.name = entry.name;
  room.rotation = entry.rotation;
  room.opened_by_player = entry.origin == StoredRoom::Origin::Player;
  room.opener = entry.opener;
  if (room.unlisted && !room.opened_by_player) room.id = ids_.unlisted_id(room.name);
  room.empty_ticks_to_sleep = ticks_per_second;
  room.startup.records_unused = false;
  return room;
}

}  // namespace mastaba
