#include "server/settings/room_keeper.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "record/migration/footing.hpp"
#include "server/settings/fields.hpp"
#include "server/settings/room_start.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_retunings_in_tick = 16;

bool names_same_files(const LayeredSettings& a, const LayeredSettings& b) {
  return a.value("map") == b.value("map") && a.value("mode") == b.value("mode") &&
         a.value("tuning") == b.value("tuning");
}

const Tuning& tuning_of(const RoomEntry& entry) { return entry.rotation.at(0).stage->tuning(); }

}  // namespace

RoomKeeper::RoomKeeper(const Game& game, const Configuration& configuration, Host& host, Mailbox& mailbox,
                       Log log)
    : game_(game),
      storage_(host.data_folder()),
      mailbox_(mailbox),
      log_(std::move(log)),
      library_(game, log_),
      configuration_(configuration),
      list_(RoomIds(host.secret())),
      file_(
          storage_.folder() / "rooms.json", storage_.reserve(), [this] { return file_text(); }, log_) {
  const KeptRooms kept = read_rooms_file(storage_.folder() / "rooms.json");
  RotationReader reader(library_);
  Server& server = host.server();
  server.allow_player_rooms(player_rooms_of(configuration, reader));
  start_rooms(configuration, kept.rooms, reader, list_, host, log_);
  server.set_password(configuration.server.text("password"));
  draining_ = kept.draining;
  server.drain(draining_);
  if (draining_)
    log_(LogLevel::Warning, "the server was draining when it died, and drains on until ctl undrain");

  storage_.finish_start();
  std::vector<std::string> ids;
  for (const auto& [id, name] : names_by_id()) ids.push_back(id);
  storage_.archive().release_all_but(std::move(ids));
  file_.note_change();
  file_.await_try();
}

std::string RoomKeeper::file_text() {
  KeptRooms kept;
  {
    const std::scoped_lock lock(mutex_);
    for (const RoomEntry* entry : list_.all()) kept.rooms.push_back(*entry);
    kept.draining = draining_;
  }
  return rooms_file_text(kept);
}

std::string RoomKeeper::name_meant(std::string_view typed) const {
  const std::scoped_lock lock(mutex_);
  return list_.name_meant(typed);
}

LayeredSettings RoomKeeper::server_settings() const {
  const std::scoped_lock lock(mutex_);
  return configuration_.server;
}

std::vector<LayeredSettings> RoomKeeper::settings_of(const std::vector<std::string>& rooms) {
  const std::scoped_lock lock(mutex_);
  std::vector<LayeredSettings> all;
  for (const std::string& room : rooms) {
    const RoomEntry* entry = list_.find(room);
    all.push_back(entry != nullptr
                      ? entry->settings
                      : LayeredSettings{room_settings(), configuration_.player_room_values(game_)});
  }
  return all;
}

std::map<std::string, std::string> RoomKeeper::names_by_id() {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::string> names;
  for (const RoomEntry* entry : list_.all()) {
    for (const std::string& id : {entry->name, list_.ids().unlisted_id(entry->name)})
      names.emplace(room_in_file_name(id), entry->name);
  }
  return names;
}

RoomEntry& RoomKeeper::entry_of(const std::string& room) {
  RoomEntry* entry = list_.find(room);
  const bool is_gone = entry != nullptr && !entry->is_open && entry->rotation.empty() &&
                       entry->origin == KeptRoom::Origin::Configuration;
  if (entry == nullptr || is_gone) throw NotFound("there is no room named " + quoted_text(room));
  return *entry;
}

RoomEntry RoomKeeper::copy_of(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  return entry_of(room);
}

PlayerRooms RoomKeeper::player_rooms_of(const Configuration& configuration, RotationReader& reader) {
  const auto most = static_cast<int>(configuration.server.number("player_rooms"));
  if (most == 0) return {};
  RoomEntry entry = RoomList::entry_for({KeptRoom::Origin::Player});
  entry.settings.configured = configuration.player_room_values(game_);
  entry.rotation = reader.rotation(entry.settings);
  PlayerRooms rooms{most, list_.options_of(entry)};
  storage_.record(rooms.model);
  return rooms;
}

// It runs on the tick's thread, while the thread that holds the lock waits for it.
void RoomKeeper::apply(Server& server, RoomEntry entry, bool starts_anew, std::vector<Retuning>& retunings) {
  RoomOptions options = list_.options_of(entry);
  Room* room = server.room(entry.name);
  const RoomEntry* before = list_.find(entry.name);
  if (room == nullptr || before == nullptr) {
    if (room != nullptr) throw Conflict("there is a room named " + quoted_text(entry.name) + " already");
    reopen(server, entry);
    list_.put(std::move(entry));
    return;
  }

  const bool is_retuned = tuning_of(*before) != tuning_of(entry) ||
                          before->played.value("tuning") != entry.played.value("tuning");
  const std::string old_id = room->options().file_id();
  storage_.record(options);
  server.change_room(options, starts_anew);
  if (old_id != options.file_id()) storage_.archive().release(old_id);
  room = server.room(entry.name);
  if (room != nullptr && is_retuned && room->stage()->tuning() != tuning_of(entry))
    retunings.push_back({entry.name, room->stage(), room->mode(), tuning_of(entry)});
  list_.put(std::move(entry));
}

Room& RoomKeeper::reopen(Server& server, RoomEntry& entry) {
  if (Room* room = server.room(entry.name)) return *room;
  RoomOptions options = list_.options_of(entry);
  storage_.record(options, {entry.name, list_.ids().unlisted_id(entry.name)});
  Room& room = server.add_room(std::move(options));
  entry.is_open = true;
  return room;
}

RoomKeeper::Dropped RoomKeeper::retune(const std::vector<Retuning>& retunings) {
  std::vector<Round> rounds;
  for (const Retuning& one : retunings)
    rounds.push_back(library_.round_for_match(one.from->level(), one.mode, one.tuning));
  Dropped all_dropped;
  for (std::size_t first = 0; first < retunings.size(); first += max_retunings_in_tick) {
    mailbox_.call([&](Server& server) {
      for (std::size_t i = first; i < std::min(first + max_retunings_in_tick, retunings.size()); ++i) {
        Room* room = server.room(retunings[i].room);
        // Meanwhile a new match, or another change, may have brought its own tuning.
        const bool is_due = room != nullptr && room->stage() == retunings[i].from &&
                            room->options().rotation.at(0).stage->tuning() == retunings[i].tuning;
        if (!is_due) continue;
        const Dropped dropped = server.retune(*room, rounds[i]);
        log_(LogLevel::Info, fmt::format("room {:?} goes on with its new tuning", retunings[i].room));
        storage_.log_dropped(retunings[i].room, dropped);
        all_dropped.insert(all_dropped.end(), dropped.begin(), dropped.end());
      }
    });
  }
  return all_dropped;
}

RoomEntry RoomKeeper::followed(const RoomEntry& entry, SettingsLayer configured, RotationReader& reader,
                               const Log& log) const {
  RoomEntry next = entry;
  reconfigure_entry(next, std::move(configured), log);
  try {
    next.rotation = reader.rotation(next.settings);
    next.played = next.settings;
  } catch (const InputError& error) {
    // The configuration's own files have been checked, so this one is an admin's.
    log(LogLevel::Warning,
        fmt::format("room {:?} keeps the maps and tuning that it has: {}", entry.name, error.what()));
    if (!next.rotation.empty() || next.origin != KeptRoom::Origin::Configuration) return next;
    next.played = {room_settings(), next.settings.configured};
    next.rotation = reader.rotation(next.played);
  }
  return next;
}

// All that are to be open.
std::vector<RoomEntry> RoomKeeper::entries_following(const Configuration& configuration,
                                                     RotationReader& reader, const Log& log) {
  std::vector<RoomEntry> entries;
  std::set<std::string> configured;
  for (const ConfiguredRoom& room : configuration.rooms) {
    const RoomEntry* known = list_.find(room.name);
    RoomEntry entry = known != nullptr ? *known : RoomList::entry_for({.name = room.name});
    entry.origin = KeptRoom::Origin::Configuration;
    entries.push_back(followed(entry, room.values, reader, log));
    configured.insert(name_key(room.name));
  }
  const SettingsLayer player_room_values = configuration.player_room_values(game_);
  for (const RoomEntry* entry : list_.all()) {
    if (!entry->is_open || entry->origin == KeptRoom::Origin::Configuration ||
        configured.contains(name_key(entry->name)))
      continue;
    const bool is_players = entry->origin == KeptRoom::Origin::Player;
    entries.push_back(
        followed(*entry, is_players ? values_for_player_room(*entry, player_room_values) : SettingsLayer(),
                 reader, log));
  }
  check_room_count(entries.size());
  return entries;
}

void RoomKeeper::follow(const Configuration& configuration) {
  // The reader remembers each file, so that none is read under the lock.
  RotationReader reader(library_);
  reader.check(configuration);
  const PlayerRooms player_rooms = player_rooms_of(configuration, reader);
  std::unique_lock lock(mutex_);
  std::vector<RoomEntry> known;
  for (const RoomEntry* entry : list_.all()) known.push_back(*entry);
  lock.unlock();
  const Log silent = [](LogLevel /*level*/, std::string_view /*line*/) {};
  for (const RoomEntry& entry : known) {
    const auto is_it = [&](const ConfiguredRoom& room) { return room.name == entry.name; };
    const auto room = entry.settings.overrides.empty() ? configuration.rooms.end()
                                                       : std::ranges::find_if(configuration.rooms, is_it);
    if (room != configuration.rooms.end()) followed(entry, room->values, reader, silent);
    if (entry.origin != KeptRoom::Origin::Configuration)
      followed(entry, entry.settings.configured, reader, silent);
  }

  lock.lock();
  std::vector<RoomEntry> entries = entries_following(configuration, reader, log_);
  std::set<std::string> staying;
  for (const RoomEntry& entry : entries) staying.insert(entry.name);
  std::vector<Retuning> retunings;
  mailbox_.call([&](Server& server) {
    server.set_password(configuration.server.text("password"));
    server.allow_player_rooms(player_rooms);
    for (RoomEntry* entry : list_.all()) {
      if (entry->origin != KeptRoom::Origin::Configuration || staying.contains(entry->name)) continue;
      server.close_room(entry->name);
      forget(std::string(entry->name));
    }
    for (RoomEntry& entry : entries) {
      const std::string name = entry.name;
      try {
        apply(server, std::move(entry), /*starts_anew=*/false, retunings);
      } catch (const std::exception& error) {
        log_(LogLevel::Error, fmt::format("room {:?} cannot open: {}", name, error.what()));
      }
    }
  });
  configuration_ = configuration;
  lock.unlock();
  file_.note_change();
  retune(retunings);
  file_.await_try();
}

RoomEntry RoomKeeper::edited(RoomEntry entry, const Json& edits, RotationReader& reader) const {
  const LayeredSettings before = entry.settings;
  for (const auto& edit : edits.items()) {
    const Setting& setting = setting_named(room_settings(), edit.key());
    if (edit.value().is_null()) {
      entry.settings.overrides.erase(std::string(setting.name));
    } else {
      entry.settings.overrides[std::string(setting.name)] = setting.read(edit.value());
    }
  }
  // An admin who names a file again wants it read again.
  const bool names_files = edits.contains("map") || edits.contains("tuning");
  if (!entry.rotation.empty() && !names_files && names_same_files(entry.settings, before)) return entry;
  if (!entry.rotation.empty()) {
    if (!edits.contains("map")) reader.reuse_levels(entry.played, entry.rotation);
    if (!edits.contains("tuning")) reader.reuse_tuning(entry.played, entry.rotation);
  }
  entry.rotation = reader.rotation(entry.settings);
  entry.played = entry.settings;
  return entry;
}

// A configured room that is closed opens with its configuration, and with what admins had set.
RoomEntry RoomKeeper::entry_to_open(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  RoomEntry entry = RoomList::entry_for({KeptRoom::Origin::Admin, room});
  for (const ConfiguredRoom& configured : configuration_.rooms) {
    if (!same_name(configured.name, room)) continue;
    entry.origin = KeptRoom::Origin::Configuration;
    entry.name = configured.name;
    entry.settings.configured = configured.values;
    if (const RoomEntry* known = list_.find(room)) entry.settings.overrides = known->settings.overrides;
  }
  return entry;
}

void RoomKeeper::open(const std::string& room, const Json& edits) {
  RotationReader reader(library_);
  RoomEntry entry = edited(entry_to_open(room), edits, reader);
  {
    const std::scoped_lock lock(mutex_);
    mailbox_.call([&](Server& server) {
      if (server.room(room) != nullptr)
        throw Conflict("there is a room named " + quoted_text(room) + " already");
      reopen(server, entry);
    });
    list_.erase(room);
    list_.put(std::move(entry));
  }
  file_.note_change();
  file_.await_try();
}

RoomKeeper::Dropped RoomKeeper::change(const std::string& room, const Json& edits, bool starts_anew) {
  // The first pass reads the files. The second keeps what other admins have changed meanwhile.
  RotationReader reader(library_);
  edited(copy_of(room), edits, reader);
  std::vector<Retuning> retunings;
  {
    const std::scoped_lock lock(mutex_);
    RoomEntry entry = edited(entry_of(room), edits, reader);
    mailbox_.call([&](Server& server) { apply(server, std::move(entry), starts_anew, retunings); });
  }
  file_.note_change();
  Dropped dropped = retune(retunings);
  file_.await_try();
  return dropped;
}

void RoomKeeper::play(const std::string& room, const std::string& map, const std::string& mode) {
  const RoomEntry known = copy_of(room);
  if (known.rotation.empty()) {
    change(room, {{"map", map}, {"mode", mode}});
    return;
  }
  const Round round = RotationReader(library_).round(map, mode, tuning_of(known));
  const std::scoped_lock lock(mutex_);
  RoomEntry& entry = entry_of(room);
  mailbox_.call([&](Server& server) { server.play(reopen(server, entry), round); });
}

RoomKeeper::Dropped RoomKeeper::load(const std::string& room, const std::string& save) {
  if (copy_of(room).rotation.empty()) change(room, Json::object());
  const RoomEntry known = copy_of(room);
  Resumption loaded = storage_.saves().read(save);
  Checkpoint& match = loaded.checkpoint;
  const Tuning& tuning = known.played.has("tuning") ? tuning_of(known) : match.stage->tuning();
  const Round round = library_.round_for_match(match.stage->level(), {}, tuning);
  const Dropped retuned = change_footing(match, round.stage);
  loaded.dropped.insert(loaded.dropped.end(), retuned.begin(), retuned.end());

  const std::scoped_lock lock(mutex_);
  RoomEntry& entry = entry_of(room);
  mailbox_.call(
      [&](Server& server) { server.load(reopen(server, entry), std::move(match), round.prepared); });
  storage_.log_dropped(room, loaded.dropped);
  return loaded.dropped;
}

// A configured room may open again, and must then have its admin's password.
void RoomKeeper::forget(const std::string& room) {
  RoomEntry* entry = list_.find(room);
  if (entry == nullptr) return;
  storage_.archive().release(list_.options_of(*entry).file_id());
  entry->is_open = false;
  entry->rotation.clear();
  const bool is_kept = entry->origin == KeptRoom::Origin::Configuration &&
                       !entry->settings.overrides.empty() && list_.size() <= RoomList::max_entries;
  if (!is_kept) list_.erase(room);
}

void RoomKeeper::close(const std::string& room) {
  {
    const std::scoped_lock lock(mutex_);
    entry_of(room);
    mailbox_.call([&](Server& server) { server.close_room(room); });
    forget(room);
  }
  file_.note_change();
  file_.await_try();
}

void RoomKeeper::set_draining(bool draining) {
  {
    const std::scoped_lock lock(mutex_);
    mailbox_.call([&](Server& server) { server.drain(draining); });
    draining_ = draining;
  }
  file_.note_change();
  file_.await_try();
}

void RoomKeeper::note_stop() {
  const std::scoped_lock lock(mutex_);
  if (draining_) file_.note_change();
  draining_ = false;
}

void RoomKeeper::note(const RoomNews& news) {
  const std::scoped_lock lock(mutex_);
  RoomEntry* known = list_.find(news.room);
  if (news.kind == RoomNews::Kind::OpenedByPlayer) {
    RoomEntry entry =
        RoomList::entry_for({.origin = KeptRoom::Origin::Player, .name = news.room, .opener = news.opener});
    entry.settings.configured = configuration_.player_room_values(game_);
    // The map as the configuration has it, which may be a path.
    std::string chosen = news.round.stage->level().name;
    for (const std::string& map : entry.settings.list("map")) {
      if (same_name(std::filesystem::path(map).stem().string(), news.round.stage->level().name)) chosen = map;
    }
    entry.settings.configured["map"] = std::vector{chosen};
    entry.played = entry.settings;
    entry.rotation = {news.round};
    entry.is_open = true;
    list_.put(std::move(entry));
  } else if (news.kind == RoomNews::Kind::Failed && known != nullptr &&
             known->origin != KeptRoom::Origin::Player) {
    // The next start brings it back.
    known->is_open = false;
    return;
  } else {
    forget(news.room);
  }
  file_.note_change();
}

}  // namespace mastaba
