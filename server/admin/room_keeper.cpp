#include "server/admin/room_keeper.hpp"

#include <fmt/core.h>

#include "server/access/user_text.hpp"
#include "server/admin/fields.hpp"
#include "server/replication/prepared_stage.hpp"

namespace mastaba {

RoomKeeper::RoomKeeper(const Game& game, Storage& storage, Mailbox& mailbox, Log log)
    : game_(game),
      storage_(storage),
      file_(storage.folder() / "rooms.json"),
      mailbox_(mailbox),
      log_(std::move(log)),
      builder_(game, log_) {}

void RoomKeeper::store_entries() const {
  try {
    write_rooms_file(file_, entries_);
  } catch (const InputError& error) {
    log_(LogLevel::Warning,
         fmt::format("a restart would forget the latest change of rooms: {}", error.what()));
  }
}

KeptRoom* RoomKeeper::find_entry(std::string_view room) {
  const auto found =
      std::ranges::find_if(entries_, [&](const KeptRoom& entry) { return same_name(entry.spec.name, room); });
  return found == entries_.end() ? nullptr : &*found;
}

KeptRoom& RoomKeeper::entry_of(std::string_view room) {
  KeptRoom* entry = find_entry(room);
  if (entry == nullptr) throw NotFound("there is no room named " + quoted_text(room));
  return *entry;
}

std::optional<RoomOptions> RoomKeeper::build_again(const KeptRoom& entry) {
  try {
    RoomOptions room = builder_.build(entry.spec);
    room.opened_by_player = entry.origin == Origin::Player;
    return room;
  } catch (const InputError& error) {
    log_(LogLevel::Warning,
         fmt::format("room {:?} cannot open as it was, and its settings are kept for the next start: {}",
                     entry.spec.name, error.what()));
    return std::nullopt;
  }
}

RoomOptions RoomKeeper::start_configured(const RoomSpec& spec, const std::vector<KeptRoom>& before,
                                         RoomStart start) {
  RoomOptions room = builder_.build_one_of_many(spec);
  const auto old = std::ranges::find_if(before, [&](const KeptRoom& entry) {
    return entry.origin == Origin::Configuration && same_name(entry.spec.name, spec.name);
  });
  const bool unchanged = old != before.end() && old->configured == spec && !start.fresh;
  const bool admin_changed_it = old != before.end() && old->spec != old->configured;
  // What an admin did to a room holds until its configuration changes.
  if (admin_changed_it && unchanged) {
    room.password = old->spec.password;
    room = build_again(*old).value_or(room);
  } else if (admin_changed_it) {
    log_(LogLevel::Warning,
         fmt::format("room {:?} is as configured again, without what an admin had changed", spec.name));
  }
  entries_.push_back(unchanged ? *old : KeptRoom{Origin::Configuration, spec, spec});
  // An endless match would never make way for a map that was asked for while it ran.
  start.any_match = start.any_match || (unchanged && !room.endless);
  start.any_save = unchanged;
  storage_.prepare(room, start);
  return room;
}

std::vector<RoomOptions> RoomKeeper::start(const RoomPlan& plan, const RoomStart& main_start) {
  plan_ = plan;
  const std::vector<KeptRoom> before = read_rooms_file(file_);
  std::vector<RoomOptions> rooms;
  for (const RoomSpec& spec : plan.rooms)
    rooms.push_back(
        start_configured(spec, before, rooms.empty() ? main_start : RoomStart{.fresh = main_start.fresh}));
  // A server that has just started can be seen to run before anyone joins.
  rooms.at(0).empty_ticks_to_sleep = Tick{20} * ticks_per_second;

  for (const KeptRoom& entry : before) {
    const bool is_over =
        entry.origin == Origin::Configuration || (entry.origin == Origin::Player && main_start.fresh);
    if (is_over || find_entry(entry.spec.name) != nullptr) continue;
    entries_.push_back(entry);
    std::optional<RoomOptions> room = rooms.size() < max_rooms_in_server ? build_again(entry) : std::nullopt;
    if (!room) continue;
    storage_.prepare(*room, {.fresh = main_start.fresh, .any_match = !room->endless, .any_save = true});
    rooms.push_back(std::move(*room));
  }
  return rooms;
}

void RoomKeeper::finish_start() {
  store_entries();
  std::vector<std::string> names;
  for (const KeptRoom& entry : entries_) names.push_back(entry.spec.name);
  storage_.archive().release_all_but(std::move(names));
}

PlayerRooms RoomKeeper::build_player_rooms(const RoomPlan& plan) {
  if (plan.player_rooms == 0) return {};
  return {plan.player_rooms, builder_.build(plan.player_room_spec(game_)),
          [&storage = storage_](RoomOptions& room) { storage.record(room); }};
}

PlayerRooms RoomKeeper::player_rooms() { return build_player_rooms(plan_); }

void RoomKeeper::follow(const RoomPlan& plan) {
  std::vector<RoomOptions> built;
  for (const RoomSpec& spec : plan.rooms) {
    // Its files may have changed, even if its settings have not.
    const KeptRoom* entry = find_entry(spec.name);
    const bool unchanged = entry != nullptr && entry->configured == spec;
    built.push_back(builder_.build_one_of_many(unchanged ? entry->spec : spec));
  }
  const PlayerRooms player_rooms = build_player_rooms(plan);
  const auto stays_beside = [&](const KeptRoom& entry) {
    return entry.origin != Origin::Configuration &&
           std::ranges::none_of(plan.rooms,
                                [&](const RoomSpec& spec) { return same_name(spec.name, entry.spec.name); });
  };
  check_room_count(plan.rooms.size() + std::ranges::count_if(entries_, stays_beside));

  plan_ = plan;
  mailbox_.call([&](Server& server) {
    server.set_password(plan.password);
    server.allow_player_rooms(player_rooms);
  });
  for (const KeptRoom& entry : std::vector(entries_)) {
    const auto is_it = [&](const RoomSpec& spec) { return same_name(spec.name, entry.spec.name); };
    if (entry.origin == Origin::Configuration && std::ranges::none_of(plan.rooms, is_it))
      close(entry.spec.name);
  }
  std::vector<std::size_t> missing;
  mailbox_.call([&](Server& server) {
    for (std::size_t i = 0; i < built.size(); ++i) {
      if (!server.change_room(built[i])) missing.push_back(i);
    }
  });
  for (const RoomSpec& spec : plan.rooms) {
    KeptRoom* entry = find_entry(spec.name);
    if (entry != nullptr)
      *entry = {Origin::Configuration, entry->configured == spec ? entry->spec : spec, spec};
  }
  for (const std::size_t i : missing) {
    const KeptRoom* kept = find_entry(plan.rooms[i].name);
    open_built(kept != nullptr ? *kept : KeptRoom{Origin::Configuration, plan.rooms[i], plan.rooms[i]},
               std::move(built[i]));
  }
  store_entries();
}

void RoomKeeper::open_built(KeptRoom entry, RoomOptions options) {
  storage_.record(options);
  mailbox_.call([&](Server& server) {
    if (server.room(options.name) != nullptr)
      throw Conflict("there is a room named " + quoted_text(options.name) + " already");
    server.add_room(std::move(options));
  });
  std::erase_if(entries_, [&](const KeptRoom& old) { return same_name(old.spec.name, entry.spec.name); });
  entries_.push_back(std::move(entry));
}

void RoomKeeper::open(const RoomSpec& spec) {
  open_built({Origin::Admin, spec, spec}, builder_.build(spec));
  store_entries();
}

void RoomKeeper::close(std::string_view room) {
  const std::string name = entry_of(room).spec.name;
  mailbox_.call([&](Server& server) { server.close_room(name); });
  note({RoomNews::Kind::Closed, name});
}

void RoomKeeper::change(const RoomSpec& spec, When maps_count_from) {
  KeptRoom& entry = entry_of(spec.name);
  const RoomOptions options = builder_.build(spec);
  const bool is_open = mailbox_.call(
      [&](Server& server) { return server.change_room(options, maps_count_from == When::Now); });
  if (is_open) {
    entry.spec = spec;
  } else {
    open_built({entry.origin, spec, entry.configured}, options);
  }
  store_entries();
}

void RoomKeeper::load(std::string_view room, const std::string& save) {
  const KeptRoom& entry = entry_of(room);
  RoomOptions options = builder_.build(entry.spec);
  options.opened_by_player = entry.origin == Origin::Player;
  options.resumed = storage_.load(save);
  options.resumed_prepared = std::make_shared<const PreparedStage>(options.resumed->stage);
  storage_.record(options);
  mailbox_.call([&](Server& server) {
    if (server.room(options.name) == nullptr) return static_cast<void>(server.add_room(std::move(options)));
    server.replace_room(std::move(options));
  });
}

void RoomKeeper::note(const RoomNews& news) {
  if (news.kind == RoomNews::Kind::Failed) {
    storage_.keep_bug_report_of(news.room);
    // The next start brings it back.
    if (const KeptRoom* entry = find_entry(news.room); entry != nullptr && entry->origin != Origin::Player)
      return;
  }
  std::erase_if(entries_, [&](const KeptRoom& entry) { return same_name(entry.spec.name, news.room); });
  if (news.kind == RoomNews::Kind::OpenedByPlayer) {
    RoomSpec spec = plan_.player_room_spec(game_);
    spec.name = news.room;
    // A game need have no maps built in.
    if (!spec.maps.empty()) spec.maps = {std::string(spec.maps.at(std::min(news.map, spec.maps.size() - 1)))};
    entries_.push_back({Origin::Player, spec, spec});
  } else {
    storage_.archive().release(news.room);
  }
  store_entries();
}

}  // namespace mastaba
