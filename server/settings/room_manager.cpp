#include "server/settings/room_manager.hpp"

#include <nlohmann/json.hpp>

#include "record/migration/retuning.hpp"
#include "server/settings/json_input.hpp"
#include "server/settings/plan.hpp"
#include "server/settings/startup.hpp"

namespace mastaba {
namespace {

void apply_server_settings(Server& server, const LayeredSettings& settings) {
  server.set_password(settings.text("password"));
  server.set_face({settings.text("server_name"), settings.text("motd")});
}

}  // namespace

void require_unfrozen(const Server& server, const std::string& room) {
  if (server.is_frozen(room)) throw Conflict("the room is moving to another server: try again there");
}

RoomManager::RoomManager(const Game& game, const Configuration& configuration, Host& host, Mailbox& mailbox,
                         Log log)
    : game_(game),
      data_folder_(host.data_folder()),
      database_(host.store().database()),
      mailbox_(mailbox),
      log_(std::move(log)),
      library_(game, log_),
      configuration_(configuration),
      registry_(Pseudonyms(host.secret())),
      reconciler_(registry_, data_folder_, log_) {
  RotationReader reader(library_);
  player_rooms_ = read_player_rooms(configuration, reader);
  host.server().allow_player_rooms(reconciler_.player_rooms_of(player_rooms_));
  apply_server_settings(host.server(), configuration.server);
  if (database_.is_shared()) {
    reader.check(configuration);
    data_folder_.finish_start();
    data_folder_.archive().release_all_but({});
  } else {
    start_alone(configuration, reader, host);
  }
  if (configuration.server.is_on("watch"))
    watcher_.emplace(RoomWatcher::Rooms{mutex_, registry_, reconciler_, player_rooms_, library_, mailbox_},
                     log_);
}

void RoomManager::start_alone(const Configuration& configuration, RotationReader& reader, Host& host) {
  const StoredSettings& stored =
      store_.emplace(database_, data_folder_.folder() / "rooms.json", log_).at_start();
  start_rooms(configuration, stored.rooms, reader, registry_, host, log_);
  draining_ = stored.draining;
  host.server().drain(draining_);
  if (draining_)
    log_(LogLevel::Warning, "the server was draining when it died, and drains on until ctl undrain");

  data_folder_.finish_start();
  std::vector<std::string> ids;
  for (const auto& [id, name] : names_by_id()) ids.push_back(id);
  data_folder_.archive().release_all_but(std::move(ids));
  store_settings();
  database_.await_try();
  // rooms.json has an invitation for a private room's name, which must not linger in the database's files.
  const auto has_invitation = [](const StoredRoom& room) { return Pseudonyms::is_invitation(room.name); };
  if (std::ranges::any_of(stored.rooms, has_invitation)) database_.purge();
}

void RoomManager::store_settings() {
  ++revision_;
  if (!store_) return;
  StoredSettings stored{.draining = draining_};
  for (const RoomEntry* entry : registry_.all()) stored.rooms.push_back(*entry);
  store_->store(std::move(stored));
}

std::string RoomManager::resolve_name(std::string_view typed) const {
  const std::scoped_lock lock(mutex_);
  return registry_.resolve_name(typed);
}

LayeredSettings RoomManager::server_settings() const {
  const std::scoped_lock lock(mutex_);
  return configuration_.server;
}

std::vector<LayeredSettings> RoomManager::settings_of(const std::vector<std::string>& rooms) {
  const std::scoped_lock lock(mutex_);
  const LayeredSettings of_player_room{room_settings(), configuration_.player_room_values(game_)};
  std::vector<LayeredSettings> all;
  for (const std::string& room : rooms) {
    const RoomEntry* entry = registry_.find(room);
    all.push_back(entry != nullptr ? entry->settings : of_player_room);
  }
  return all;
}

std::map<std::string, std::string> RoomManager::names_by_id() {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::string> names;
  for (const RoomEntry* entry : registry_.all()) {
    for (const std::string& id : {entry->name, registry_.ids().unlisted_id(entry->name)})
      names.emplace(room_in_file_name(id), entry->name);
  }
  return names;
}

RoomEntry RoomManager::copy_of(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  return registry_.at(room);
}

PlayerRoomModel RoomManager::read_player_rooms(const Configuration& configuration, RotationReader& reader) {
  PlayerRoomModel model{static_cast<int>(configuration.server.number("player_rooms"))};
  if (model.most == 0) return model;
  RoomEntry& entry = model.entry;
  entry.settings.configured = configuration.player_room_values(game_);
  entry.rotation = reader.rotation(entry.settings);
  entry.loaded = entry.settings;
  return model;
}

void RoomManager::tell_watcher() {
  if (watcher_) watcher_->note_change();
}

LossNotes RoomManager::finish_change(std::unique_lock<std::mutex>& lock, const std::vector<Retuning>& due) {
  store_settings();
  lock.unlock();
  LossNotes dropped = reconciler_.retune(due, library_, mailbox_);
  tell_watcher();
  database_.await_try();
  return dropped;
}

// This and `change` plan twice. The first plan, on a copy, has the reader cache the files, so that none is
// read under the lock. The second keeps what other admins have changed meanwhile.
void RoomManager::reload(const Configuration& configuration) {
  RotationReader reader(library_);
  reader.check(configuration);
  const PlayerRoomModel model = read_player_rooms(configuration, reader);
  const PlayerRooms player_rooms = reconciler_.player_rooms_of(model);
  std::unique_lock lock(mutex_);
  Registry copy = registry_;
  const auto plan = [&, before = configuration_](Registry& registry, const Log& log) {
    if (database_.is_shared()) return after_reload_in_fleet(registry, before, configuration, reader, log);
    return after_reload(registry, configuration, reader, log);
  };
  lock.unlock();
  plan(copy, [](LogLevel /*level*/, std::string_view /*line*/) {});

  lock.lock();
  std::vector<RoomEntry> entries = plan(registry_, log_);
  const std::vector<Retuning> due = mailbox_.call([&](Server& server) {
    apply_server_settings(server, configuration.server);
    server.allow_player_rooms(player_rooms);
    return reconciler_.apply_all(server, std::move(entries));
  });
  configuration_ = configuration;
  closed_by_admin_.clear();
  player_rooms_ = model;
  finish_change(lock, due);
}

LossNotes RoomManager::change(const std::string& room, const Json& edits, bool starts_anew) {
  RotationReader reader(library_);
  after_edits(copy_of(room), edits, reader);

  std::unique_lock lock(mutex_);
  RoomEntry entry = after_edits(registry_.at(room), edits, reader);
  std::vector<Retuning> due;
  mailbox_.call([&](Server& server) {
    require_unfrozen(server, room);
    reconciler_.apply(server, std::move(entry), starts_anew, due);
  });
  return finish_change(lock, due);
}

void RoomManager::open(const std::string& room, const Json& edits) {
  std::unique_lock lock(mutex_);
  RoomEntry entry = opened_by_admin(room, registry_, configuration_);
  lock.unlock();
  RotationReader reader(library_);
  entry = after_edits(std::move(entry), edits, reader);

  lock.lock();
  mailbox_.call([&](Server& server) {
    require_free_name(server, room);
    reconciler_.ensure_open(server, entry);
  });
  registry_.erase(room);  // so that it is listed as the newest
  registry_.put(std::move(entry));
  finish_change(lock);
}

void RoomManager::play(const std::string& room, const std::string& map, const std::string& mode) {
  const RoomEntry known = copy_of(room);
  if (known.rotation.empty()) {
    change(room, {{"map", map}, {"mode", mode}});
    return;
  }
  const Round round = library_.make_round(library_.read_level(map), mode, known.tuning());
  const std::scoped_lock lock(mutex_);
  RoomEntry& entry = registry_.at(room);
  mailbox_.call([&](Server& server) {
    require_unfrozen(server, room);
    server.play(reconciler_.ensure_open(server, entry), round);
  });
  entry.played_map = map;
  tell_watcher();
}

LossNotes RoomManager::load(const std::string& room, Resumption save) {
  if (copy_of(room).rotation.empty()) change(room, Json::object());
  const RoomEntry known = copy_of(room);
  Checkpoint& match = save.checkpoint;
  const Tuning& tuning = known.loaded.has("tuning") ? known.tuning() : match.stage->tuning();
  const Round round = library_.round_for_match(match.stage->level(), {}, tuning);
  const LossNotes retuned = retune_match(match, round.stage);
  save.dropped.insert(save.dropped.end(), retuned.begin(), retuned.end());

  const std::scoped_lock lock(mutex_);
  RoomEntry& entry = registry_.at(room);
  mailbox_.call([&](Server& server) {
    require_unfrozen(server, room);
    server.load(reconciler_.ensure_open(server, entry), std::move(match), round.prepared);
  });
  tell_watcher();
  data_folder_.log_dropped(room, save.dropped);
  return save.dropped;
}

void RoomManager::close(const std::string& room) {
  std::unique_lock lock(mutex_);
  const std::string name = registry_.at(room).name;
  mailbox_.call([&](Server& server) {
    require_unfrozen(server, room);
    server.close_room(name);
  });
  const RoomEntry& entry = registry_.at(name);
  if (entry.origin == StoredRoom::Origin::Configuration)
    closed_by_admin_.insert(name_key(entry.configured_name()));
  reconciler_.forget(name);
  finish_change(lock);
}

void RoomManager::set_draining(bool draining) {
  std::unique_lock lock(mutex_);
  mailbox_.call([&](Server& server) { server.drain(draining); });
  draining_ = draining;
  finish_change(lock);
}

void RoomManager::note_stop() {
  const std::scoped_lock lock(mutex_);
  if (!draining_) return;
  draining_ = false;
  store_settings();
}

void RoomManager::note(const RoomNews& news) {
  const std::scoped_lock lock(mutex_);
  RoomEntry* known = registry_.find(news.room);
  const bool is_operators = known != nullptr && known->origin != StoredRoom::Origin::Player;
  if (news.kind == RoomNews::Kind::Failed && is_operators) {
    // It stays in the database, so the next start brings it back.
    if (known->state == RoomEntry::State::Open) known->state = RoomEntry::State::Down;
    return;
  }
  if (news.kind == RoomNews::Kind::OpenedByPlayer) {
    registry_.put(opened_by_player(news, configuration_));
  } else {
    reconciler_.forget(news.room);
  }
  tell_watcher();
  store_settings();
}

}  // namespace mastaba
