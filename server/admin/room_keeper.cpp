#include "server/admin/room_keeper.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "server/admin/fields.hpp"
#include "server/prepared_stage.hpp"
#include "server/user_text.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_rooms_file_bytes = std::size_t{16} << 20;
constexpr std::array<std::string_view, 3> origin_names{"configuration", "admin", "player"};

RoomSpec spec_from(const Json& json) {
  if (!json.is_object()) throw InputError("a room must be an object");
  RoomSpec spec;
  for (const auto& entry : json.items()) spec.set(entry.key(), entry.value());
  return spec;
}

// With every map that a player may choose.
RoomSpec player_room_spec(const Game& game, const RoomPlan& plan) {
  const RoomSpec& main = plan.rooms.at(0);
  RoomSpec spec{.maps = plan.player_room_maps,
                .tuning_file = main.tuning_file,
                .max_players = places_in_player_room,
                .bot_fill = main.bot_fill,
                .bot_skill = main.bot_skill,
                .unlisted = true};
  for (const EmbeddedFile& file : game.definition().maps) {
    const std::filesystem::path name = file.name;
    if (plan.player_room_maps.empty() && name.extension() == ".tmx") spec.maps.push_back(name.stem());
  }
  // The first is for a player who does not choose.
  if (plan.player_room_maps.empty())
    std::ranges::stable_partition(
        spec.maps, [&](const std::string& map) { return map == game.definition().default_map; });
  return spec;
}

template <class Work>
auto about_room(const std::string& name, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("room {:?}: {}", name, error.what()));
  }
}

}  // namespace

void check_room_plan(const Game& game, const RoomPlan& plan, const Log& log) {
  RoomBuilder builder(game, log);
  std::vector<RoomOptions> kept;  // so that a shared map is reported once
  for (const RoomSpec& spec : plan.rooms)
    kept.push_back(about_room(spec.name, [&] { return builder.build(spec); }));
  if (plan.player_rooms > 0) builder.build(player_room_spec(game, plan));
}

RoomKeeper::RoomKeeper(const Game& game, Storage& storage, Mailbox& mailbox, Log log)
    : game_(game), storage_(storage), mailbox_(mailbox), log_(std::move(log)), builder_(game, log_) {}

std::vector<RoomKeeper::Entry> RoomKeeper::read_entries() const {
  const std::filesystem::path file = storage_.folder() / "rooms.json";
  std::vector<Entry> entries;
  if (!std::filesystem::exists(file)) return entries;
  const std::string text = read_file(file, max_rooms_file_bytes);
  try {
    const Json stored = parse_object(text);
    for (const Json& room : needed(stored, "rooms")) {
      const auto* origin = std::ranges::find(origin_names, as_text("origin", needed(room, "origin")));
      if (origin == origin_names.end()) throw InputError("a room has an unknown origin");
      const RoomSpec spec = spec_from(needed(room, "settings"));
      entries.push_back({static_cast<Origin>(origin - origin_names.begin()), spec,
                         room.contains("configured") ? spec_from(room["configured"]) : spec});
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}; mend it or move it away", file.string(), error.what()));
  }
  return entries;
}

void RoomKeeper::store_entries() const {
  Json rooms = Json::array();
  for (const Entry& entry : entries_) {
    rooms.push_back({{"origin", origin_names.at(static_cast<std::size_t>(entry.origin))},
                     {"settings", entry.spec.json()}});
    if (entry.origin == Origin::Configuration && entry.spec != entry.configured)
      rooms.back()["configured"] = entry.configured.json();
  }
  try {
    write_file_atomically(storage_.folder() / "rooms.json", json_text({{"rooms", rooms}}) + "\n",
                          FileAccess::OwnerOnly);
  } catch (const InputError& error) {
    log_(LogLevel::Warning,
         fmt::format("a restart would forget the latest change of rooms: {}", error.what()));
  }
}

RoomKeeper::Entry* RoomKeeper::find_entry(std::string_view room) {
  const auto found =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return same_name(entry.spec.name, room); });
  return found == entries_.end() ? nullptr : &*found;
}

RoomKeeper::Entry& RoomKeeper::entry_of(std::string_view room) {
  Entry* entry = find_entry(room);
  if (entry == nullptr) throw NotFound("there is no room named " + quoted_text(room));
  return *entry;
}

std::optional<RoomOptions> RoomKeeper::build_again(const Entry& entry) {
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

RoomOptions RoomKeeper::start_configured(const RoomSpec& spec, const std::vector<Entry>& before,
                                         RoomStart start) {
  RoomOptions room = about_room(spec.name, [&] { return builder_.build(spec); });
  const auto old = std::ranges::find_if(before, [&](const Entry& entry) {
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
  entries_.push_back(unchanged ? *old : Entry{Origin::Configuration, spec, spec});
  // An endless match would never make way for a map that was asked for while it ran.
  start.any_match = start.any_match || (unchanged && !room.endless);
  start.any_save = unchanged;
  storage_.prepare(room, start);
  return room;
}

std::vector<RoomOptions> RoomKeeper::start(const RoomPlan& plan, const RoomStart& main_start) {
  plan_ = plan;
  const std::vector<Entry> before = read_entries();
  std::vector<RoomOptions> rooms;
  for (const RoomSpec& spec : plan.rooms)
    rooms.push_back(
        start_configured(spec, before, rooms.empty() ? main_start : RoomStart{.fresh = main_start.fresh}));
  // A server that has just started can be seen to run before anyone joins.
  rooms.at(0).empty_ticks_to_sleep = Tick{20} * ticks_per_second;

  for (const Entry& entry : before) {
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
  for (const Entry& entry : entries_) names.push_back(entry.spec.name);
  storage_.archive().release_all_but(std::move(names));
}

PlayerRooms RoomKeeper::build_player_rooms(const RoomPlan& plan) {
  if (plan.player_rooms == 0) return {};
  return {plan.player_rooms, builder_.build(player_room_spec(game_, plan)),
          [&storage = storage_](RoomOptions& room) { storage.record(room); }};
}

PlayerRooms RoomKeeper::player_rooms() { return build_player_rooms(plan_); }

void RoomKeeper::follow(const RoomPlan& plan) {
  std::vector<RoomOptions> built;
  for (const RoomSpec& spec : plan.rooms) {
    // Its files may have changed, even if its settings have not.
    const Entry* entry = find_entry(spec.name);
    const bool unchanged = entry != nullptr && entry->configured == spec;
    built.push_back(about_room(spec.name, [&] { return builder_.build(unchanged ? entry->spec : spec); }));
  }
  const PlayerRooms player_rooms = build_player_rooms(plan);
  const auto stays_beside = [&](const Entry& entry) {
    return entry.origin != Origin::Configuration &&
           std::ranges::none_of(plan.rooms,
                                [&](const RoomSpec& spec) { return same_name(spec.name, entry.spec.name); });
  };
  if (plan.rooms.size() + std::ranges::count_if(entries_, stays_beside) > max_rooms_in_server)
    throw InputError(fmt::format("a server holds at most {} rooms", max_rooms_in_server));

  plan_ = plan;
  mailbox_.call([&](Server& server) {
    server.set_password(plan.password);
    server.allow_player_rooms(player_rooms);
  });
  for (const Entry& entry : std::vector(entries_)) {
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
    Entry* entry = find_entry(spec.name);
    if (entry != nullptr)
      *entry = {Origin::Configuration, entry->configured == spec ? entry->spec : spec, spec};
  }
  for (const std::size_t i : missing) {
    const Entry* kept = find_entry(plan.rooms[i].name);
    open_built(kept != nullptr ? *kept : Entry{Origin::Configuration, plan.rooms[i], plan.rooms[i]},
               std::move(built[i]));
  }
  store_entries();
}

void RoomKeeper::open_built(Entry entry, RoomOptions options) {
  storage_.record(options);
  mailbox_.call([&](Server& server) {
    if (server.room(options.name) != nullptr)
      throw Conflict("there is a room named " + quoted_text(options.name) + " already");
    server.add_room(std::move(options));
  });
  std::erase_if(entries_, [&](const Entry& old) { return same_name(old.spec.name, entry.spec.name); });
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
  Entry& entry = entry_of(spec.name);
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
  const Entry& entry = entry_of(room);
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
    if (const Entry* entry = find_entry(news.room); entry != nullptr && entry->origin != Origin::Player)
      return;
  }
  std::erase_if(entries_, [&](const Entry& entry) { return same_name(entry.spec.name, news.room); });
  if (news.kind == RoomNews::Kind::OpenedByPlayer) {
    RoomSpec spec = player_room_spec(game_, plan_);
    spec.name = news.room;
    spec.maps = {std::string(spec.maps.at(std::min(news.map, spec.maps.size() - 1)))};
    entries_.push_back({Origin::Player, spec, spec});
  } else {
    storage_.archive().release(news.room);
  }
  store_entries();
}

}  // namespace mastaba
