#include "server/settings/startup.hpp"

#include <fmt/core.h>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

using Origin = StoredRoom::Origin;

class RoomStarter {
 public:
  RoomStarter(const Configuration& configuration, RotationReader& reader, Registry& registry, Host& host,
              const Log& log)
      : configuration_(configuration), reader_(reader), registry_(registry), host_(host), log_(log) {}

  void start(const std::vector<StoredRoom>& stored) {
    for (const StoredRoom& room : stored) before_.emplace(name_key(room.name), &room);
    for (const ConfiguredRoom& room : configuration_.rooms) add_configured(room);
    for (const StoredRoom& room : stored) {
      if (registry_.find(room.name) == nullptr) add_unconfigured(room);
    }
    // Every file is read, and a save is loaded, before anything is recorded.
    for (RoomOptions& room : rooms_) open(std::move(room));
  }

 private:
  void add_configured(const ConfiguredRoom& room) {
    const auto old = before_.find(name_key(room.name));
    const StoredRoom* before =
        old != before_.end() && old->second->origin != Origin::Player ? old->second : nullptr;
    RoomEntry entry{{Origin::Configuration, room.name}};
    if (before != nullptr) entry.settings = before->settings;
    reconfigure_entry(entry, room.values, log_);
    try {
      read_with_fallbacks(entry);
    } catch (const InputError& error) {
      throw InputError(fmt::format("room {:?}: {}", room.name, error.what()));
    }
    prepare(registry_.put(std::move(entry)), before);
  }

  // A file that an admin named must not keep a configured room shut, nor cost it the admin's other settings.
  void read_with_fallbacks(RoomEntry& entry) {
    const std::vector<std::vector<const char*>> left_out{
        {}, {"tuning"}, {"map", "mode"}, {"tuning", "map", "mode"}};
    std::string first_problem;
    for (const std::vector<const char*>& names : left_out) {
      entry.loaded = entry.settings;
      for (const char* name : names) entry.loaded.overrides.erase(name);
      try {
        entry.rotation = reader_.rotation(entry.loaded);
        break;
      } catch (const InputError& error) {
        if (&names == &left_out.back()) throw;
        if (first_problem.empty()) first_problem = error.what();
      }
    }
    if (first_problem.empty()) return;
    log_(LogLevel::Warning,
         fmt::format("room {:?} opens without a file that an admin chose, which a reload or "
                     "the next start tries again: {}",
                     entry.name, first_problem));
  }

  void add_unconfigured(const StoredRoom& room) {
    RoomEntry entry{room};
    if (room.origin == Origin::Configuration) {
      // It may come back into the configuration, and must then have the password that an admin gave it.
      entry.state = RoomEntry::State::Closed;
      if (!room.settings.overrides.empty() && registry_.size() < Registry::max_entries)
        registry_.put(std::move(entry));
      return;
    }
    if (room.origin == Origin::Player) {
      if (configuration_.server.is_on("fresh")) return;
      // A room that was imported from rooms.json has the invitation for a name.
      if (Pseudonyms::is_invitation(room.name)) entry.name = registry_.ids().private_name(room.name);
      reconfigure_entry(entry, configuration_.player_room_values(reader_.game()), log_);
    }
    RoomEntry& listed = registry_.put(std::move(entry));
    try {
      check_room_count(rooms_.size() + 1);
      listed.rotation = reader_.rotation(listed.settings);
      listed.loaded = listed.settings;
    } catch (const InputError& error) {
      log_(LogLevel::Warning,
           fmt::format("room {:?} cannot open as it was, and its settings are kept for the next start: {}",
                       listed.name, error.what()));
      return;
    }
    prepare(listed, &room);
  }

  void prepare(RoomEntry& entry, const StoredRoom* before) {
    const auto differs = [&](std::string_view name) {
      return before == nullptr || before->settings.value(name) != entry.settings.value(name);
    };
    const bool is_main = rooms_.empty();
    const LayeredSettings& server = configuration_.server;
    RoomStart start{.fresh = server.is_on("fresh"),
                    .load = is_main ? server.text("load") : "",
                    .names_match = entry.settings.has("map") || entry.settings.has("mode"),
                    .asks_otherwise = differs("map") || differs("mode") || differs("endless"),
                    .was_endless = before != nullptr && before->settings.is_on("endless"),
                    .retunes_save = entry.settings.has("tuning") || (before != nullptr && differs("tuning")),
                    .other_ids = {entry.name, registry_.ids().unlisted_id(entry.name)}};
    if (before != nullptr) start.other_ids.push_back(before->name);
    RoomOptions room = registry_.options_of(entry);
    // The room main runs for longer before it sleeps, so that an operator sees a new server's world advance.
    if (is_main) room.empty_ticks_to_sleep = Tick{20} * ticks_per_second;
    host_.data_folder().prepare(room, start);
    rooms_.push_back(std::move(room));
    entry.state = RoomEntry::State::Open;
  }

  void open(RoomOptions options) {
    const std::string seed = options.startup.resumed ? "" : fmt::format(", with seed {}", options.seed);
    const Room& room = host_.server().add_room(std::move(options));
    log_(LogLevel::Info,
         fmt::format("room {:?} plays {} on the map {:?}{}", room.options().name,
                     room.world().game().mode(room.mode()).name, room.stage()->level().name, seed));
  }

  const Configuration& configuration_;
  RotationReader& reader_;
  Registry& registry_;
  Host& host_;
  const Log& log_;
  std::map<std::string, const StoredRoom*> before_;  // by name_key
  std::vector<RoomOptions> rooms_;
};

}  // namespace

void start_rooms(const Configuration& configuration, const std::vector<StoredRoom>& stored,
                 RotationReader& reader, Registry& registry, Host& host, const Log& log) {
  RoomStarter(configuration, reader, registry, host, log).start(stored);
}

}  // namespace mastaba
