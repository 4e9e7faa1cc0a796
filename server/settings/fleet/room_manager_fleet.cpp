// How rooms come to a server of a fleet, and leave it.

#include "server/settings/plan.hpp"
#include "server/settings/room_manager.hpp"

namespace mastaba {

Configuration RoomManager::configuration() const {
  const std::scoped_lock lock(mutex_);
  return configuration_;
}

std::vector<StoredRoom> RoomManager::rooms() const {
  std::unique_lock lock(mutex_);
  Registry copy = registry_;
  lock.unlock();
  std::vector<StoredRoom> rooms;
  for (const RoomEntry* entry : copy.all()) {
    if (entry->state != RoomEntry::State::Closed) rooms.push_back(*entry);
  }
  return rooms;
}

bool RoomManager::has_room(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  const RoomEntry* entry = registry_.find(room);
  return entry != nullptr && entry->state != RoomEntry::State::Closed;
}

bool RoomManager::was_closed_by_admin(const std::string& configured_name) const {
  const std::scoped_lock lock(mutex_);
  return closed_by_admin_.contains(name_key(configured_name));
}

SettingsLayer RoomManager::overrides_kept_for(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  const RoomEntry* entry = registry_.find(room);
  return entry != nullptr ? entry->settings.overrides : SettingsLayer();
}

RoomEntry RoomManager::prepare_arrival(const StoredRoom& room, bool follows_configuration) {
  if (!has_room(room.name))
    check_room_count(mailbox_.call([](Server& server) { return server.census().rooms; }) + 1);
  RoomEntry entry{room};
  if (follows_configuration && room.origin == StoredRoom::Origin::Configuration) {
    const Configuration own = configuration();
    if (const ConfiguredRoom* configured = own.find_room(room.configured_name()))
      reconfigure_entry(entry, configured->values, log_);
  }
  entry.rotation = RotationReader(library_).rotation(entry.settings);
  entry.loaded = entry.settings;
  return entry;
}

void RoomManager::open_arrival(RoomEntry entry, std::optional<Resumption> match, bool is_frozen) {
  std::unique_lock lock(mutex_);
  RoomOptions options = registry_.options_of(entry);
  lock.unlock();
  if (match) {
    data_folder_.resume(options, std::move(*match), entry.settings.has("tuning"));
  } else {
    data_folder_.record(options);
  }

  lock.lock();
  mailbox_.call([&](Server& server) {
    require_free_name(server, entry.name);
    Room& room = server.add_room(std::move(options));
    if (is_frozen) server.freeze(room);
  });
  entry.state = RoomEntry::State::Open;
  registry_.put(std::move(entry));
  store_settings();
  tell_watcher();
}

void RoomManager::follow_configuration(const StoredRoom& room) {
  RoomEntry entry = prepare_arrival(room, /*follows_configuration=*/true);
  std::unique_lock lock(mutex_);
  const RoomEntry& present = registry_.at(room.name);
  // An admin has been quicker.
  if (present.settings.overrides != room.settings.overrides) return;
  entry.state = present.state;
  std::vector<Retuning> due;
  mailbox_.call(
      [&](Server& server) { reconciler_.apply(server, std::move(entry), /*starts_anew=*/false, due); });
  finish_change(lock, due);
}

void RoomManager::send_away(const std::string& room, const std::optional<ServerPlace>& place) {
  const std::scoped_lock lock(mutex_);
  mailbox_.call([&](Server& server) { server.send_away(room, place); });
  reconciler_.forget(room);
  registry_.erase(room);
  store_settings();
  tell_watcher();
}

}  // namespace mastaba
