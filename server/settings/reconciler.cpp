#include "server/settings/reconciler.hpp"

#include <fmt/core.h>

#include <set>

#include "server/settings/json_input.hpp"
#include "sim/invariant.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {

void require_free_name(Server& server, const std::string& name) {
  if (server.room(name) != nullptr) throw Conflict("there is a room named " + quoted_text(name) + " already");
}

Room& Reconciler::ensure_open(Server& server, RoomEntry& entry) {
  if (Room* room = server.room(entry.name)) return *room;
  invariant(!entry.rotation.empty(), "a room's maps are read before it opens");
  RoomOptions options = registry_.options_of(entry);
  data_folder_.record(options, {entry.name, registry_.ids().unlisted_id(entry.name)});
  Room& room = server.add_room(std::move(options));
  entry.state = RoomEntry::State::Open;
  return room;
}

void Reconciler::apply(Server& server, RoomEntry entry, bool starts_anew, std::vector<Retuning>& due) {
  const Room* room = server.room(entry.name);
  const RoomEntry* before = registry_.find(entry.name);
  if (room == nullptr || before == nullptr) {
    require_free_name(server, entry.name);
    ensure_open(server, entry);
    registry_.put(std::move(entry));
    return;
  }

  const bool is_retuned =
      before->tuning() != entry.tuning() || before->loaded.value("tuning") != entry.loaded.value("tuning");
  const std::string old_id = room->options().file_id();
  RoomOptions options = registry_.options_of(entry);
  data_folder_.record(options);
  server.change_room(options, starts_anew);
  if (old_id != options.file_id()) data_folder_.archive().release(old_id);
  room = server.room(entry.name);
  if (room != nullptr && is_retuned && room->stage()->tuning() != entry.tuning())
    due.push_back({entry.name, room->stage(), room->mode(), entry.tuning()});
  registry_.put(std::move(entry));
}

std::vector<Retuning> Reconciler::apply_all(Server& server, std::vector<RoomEntry> entries) {
  std::set<std::string> staying;
  for (const RoomEntry& entry : entries) staying.insert(entry.name);
  for (const RoomEntry* entry : registry_.all()) {
    const std::string name = entry->name;
    if (entry->origin != StoredRoom::Origin::Configuration || staying.contains(name)) continue;
    server.close_room(name);
    forget(name);
  }
  std::vector<Retuning> due;
  for (RoomEntry& entry : entries) {
    const std::string name = entry.name;
    try {
      apply(server, std::move(entry), /*starts_anew=*/false, due);
    } catch (const std::exception& error) {
      log_(LogLevel::Error, fmt::format("room {:?} cannot open: {}", name, error.what()));
    }
  }
  return due;
}

void Reconciler::apply_rotation(Server& server, const RoomEntry& entry) {
  const Room* room = server.room(entry.name);
  if (room == nullptr) return;
  RoomOptions options = room->options();
  options.rotation = entry.rotation;
  server.change_room(options);
}

PlayerRooms Reconciler::player_rooms_of(PlayerRoomModel model) const {
  if (model.most == 0) return {};
  model.entry.random_seed = draw_random_seed();
  PlayerRooms rooms{model.most, registry_.options_of(model.entry)};
  data_folder_.record(rooms.model);
  return rooms;
}

void Reconciler::forget(const std::string& room) {
  RoomEntry* entry = registry_.find(room);
  if (entry == nullptr) return;
  data_folder_.archive().release(registry_.options_of(*entry).file_id());
  entry->state = RoomEntry::State::Closed;
  entry->rotation.clear();
  // A configured room may open again, and must then have the password that an admin gave it.
  const bool is_kept = entry->origin == StoredRoom::Origin::Configuration &&
                       !entry->settings.overrides.empty() && registry_.size() <= Registry::max_entries;
  if (!is_kept) registry_.erase(room);
}

LossNotes Reconciler::move_match(Server& server, Room& room, const Retuning& due, const Round& round) const
    try {
  LossNotes dropped = server.retune(room, round);
  log_(LogLevel::Info,
       fmt::format("room {:?} goes on with {}", due.room, due.saved ? "the saved files" : "its new tuning"));
  data_folder_.log_dropped(due.room, dropped);
  return dropped;
} catch (const std::exception& error) {
  // Nobody waits for the answer to a saved file, and the other rooms must still get it.
  if (!due.saved) throw;
  log_(LogLevel::Warning, fmt::format("room {:?} keeps its match as it was: {}", due.room, error.what()));
  return {};
}

LossNotes Reconciler::retune(const std::vector<Retuning>& due, StageLibrary& library,
                             Mailbox& mailbox) const {
  constexpr std::size_t max_in_tick = 16;
  std::vector<Round> rounds;
  for (const Retuning& one : due)
    rounds.push_back(one.saved ? *one.saved
                               : library.round_for_match(one.from->level(), one.mode, one.tuning));
  LossNotes all_dropped;
  for (std::size_t first = 0; first < due.size(); first += max_in_tick) {
    mailbox.call([&](Server& server) {
      for (std::size_t i = first; i < std::min(first + max_in_tick, due.size()); ++i) {
        Room* room = server.room(due[i].room);
        // Meanwhile a new match, or another change, may have brought its own tuning.
        const bool is_still_due = room != nullptr && room->stage() == due[i].from &&
                                  room->options().rotation.at(0).stage->tuning() == due[i].tuning;
        if (!is_still_due) continue;
        const LossNotes dropped = move_match(server, *room, due[i], rounds[i]);
        all_dropped.insert(all_dropped.end(), dropped.begin(), dropped.end());
      }
    });
  }
  return all_dropped;
}

}  // namespace mastaba
