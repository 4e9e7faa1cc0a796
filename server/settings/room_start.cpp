#include "server/settings/room_start.hpp"

#include <fmt/core.h>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

using Origin = KeptRoom::Origin;

class RoomStarter {
 public:
  RoomStarter(const Configuration& configuration, RotationReader& reader, RoomList& list, Host& host,
              const Log& log)
      : configuration_(configuration), reader_(reader), list_(list), host_(host), log_(log) {}

  void start(const std::vector<KeptRoom>& kept) {
    for (const KeptRoom& room : kept) before_.emplace(name_key(room.name), &room);
    for (const ConfiguredRoom& room : configuration_.rooms) add_configured(room);
    for (const KeptRoom& room : kept) {
      if (list_.find(room.name) == nullptr) add_other(room);
    }
    // Every file is read, and a save is loaded, before anything is recorded.
    for (RoomOptions& room : rooms_) open(std::move(room));
  }

 private:
  void add_configured(const ConfiguredRoom& room) {
    const auto old = before_.find(name_key(room.name));
    const KeptRoom* before =
        old != before_.end() && old->second->origin != Origin::Player ? old->second : nullptr;
    RoomEntry entry = RoomList::entry_for({Origin::Configuration, room.name});
    if (before != nullptr) entry.settings = before->settings;
    reconfigure_entry(entry, room.values, log_);
    try {
      read_with_fallbacks(entry);
    } catch (const InputError& error) {
      throw InputError(fmt::format("room {:?}: {}", room.name, error.what()));
    }
    prepare(list_.put(std::move(entry)), before);
  }

  // A file that an admin named must not keep a configured room shut, nor cost it the admin's other settings.
  void read_with_fallbacks(RoomEntry& entry) {
    const std::vector<std::vector<const char*>> left_out{
        {}, {"tuning"}, {"map", "mode"}, {"tuning", "map", "mode"}};
    std::string first_problem;
    for (const std::vector<const char*>& names : left_out) {
      entry.played = entry.settings;
      for (const char* name : names) entry.played.overrides.erase(name);
      try {
        entry.rotation = reader_.rotation(entry.played);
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

  void add_other(const KeptRoom& room) {
    RoomEntry entry = RoomList::entry_for(room);
    if (room.origin == Origin::Configuration) {
      // It may come back into the configuration, and must then have its admin's password.
      if (!room.settings.overrides.empty() && list_.size() < RoomList::max_entries)
        list_.put(std::move(entry));
      return;
    }
    if (room.origin == Origin::Player) {
      if (configuration_.server.is_on("fresh")) return;
      // The first version of rooms.json has the invitation for a name.
      if (RoomIds::is_invitation(room.name)) entry.name = list_.ids().private_name(room.name);
      const Game& game = rooms_.at(0).rotation.at(0).stage->game();
      reconfigure_entry(entry, values_for_player_room(entry, configuration_.player_room_values(game)), log_);
    }
    RoomEntry& listed = list_.put(std::move(entry));
    try {
      check_room_count(rooms_.size() + 1);
      listed.rotation = reader_.rotation(listed.settings);
      listed.played = listed.settings;
    } catch (const InputError& error) {
      log_(LogLevel::Warning,
           fmt::format("room {:?} cannot open as it was, and its settings are kept for the next start: {}",
                       listed.name, error.what()));
      return;
    }
    prepare(listed, &room);
  }

  void prepare(RoomEntry& entry, const KeptRoom* before) {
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
                    .other_ids = {entry.name, list_.ids().unlisted_id(entry.name)}};
    if (before != nullptr) start.other_ids.push_back(before->name);
    RoomOptions room = list_.options_of(entry);
    // A server that has just started can be seen to run before anyone joins.
    if (is_main) room.empty_ticks_to_sleep = Tick{20} * ticks_per_second;
    host_.data_folder().prepare(room, start);
    rooms_.push_back(std::move(room));
    entry.is_open = true;
  }

  void open(RoomOptions options) {
    const std::string seed = options.resumed ? "" : fmt::format(", with seed {}", options.seed);
    const Room& room = host_.server().add_room(std::move(options));
    log_(LogLevel::Info,
         fmt::format("room {:?} plays {} on the map {:?}{}", room.options().name,
                     room.world().game().mode(room.mode()).name, room.stage()->level().name, seed));
  }

  const Configuration& configuration_;
  RotationReader& reader_;
  RoomList& list_;
  Host& host_;
  const Log& log_;
  std::map<std::string, const KeptRoom*> before_;  // by name_key
  std::vector<RoomOptions> rooms_;
};

}  // namespace

void start_rooms(const Configuration& configuration, const std::vector<KeptRoom>& kept,
                 RotationReader& reader, RoomList& list, Host& host, const Log& log) {
  RoomStarter(configuration, reader, list, host, log).start(kept);
}

}  // namespace mastaba
