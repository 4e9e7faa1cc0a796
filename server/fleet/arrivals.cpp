#include "server/fleet/arrivals.hpp"

#include <fmt/core.h>

#include "server/storage/start_decision.hpp"

namespace mastaba {
namespace {

using directory::RoomRow;

constexpr Time idle_time_to_tidy = std::chrono::minutes{1};
constexpr int max_copies = 10'000;

std::optional<RoomEntry> try_to_prepare(FleetMember& member, const RoomRow& row,
                                        bool follows_configuration) try {
  return member.rooms.prepare_arrival(parse_stored_room(row.settings), follows_configuration);
} catch (const InputError& error) {
  member.log(LogLevel::Warning,
             fmt::format("room {:?} cannot run on this server: {}", row.name, error.what()));
  return std::nullopt;
}

// Without this limit, a match that crashes its server would take down the whole fleet, one by one.
std::optional<Resumption> match_to_go_on_with(FleetMember& member, const RoomRow& row,
                                              std::string journal) try {
  if (row.strikes > crashes_to_start_anew) throw InputError("its match keeps crashing its server");
  return match_in_journal(member.game, std::move(journal));
} catch (const InputError& error) {
  member.log(LogLevel::Error, fmt::format("room {:?} starts anew: {}", row.name, error.what()));
  return std::nullopt;
}

void open_with_match_or_anew(FleetMember& member, const RoomEntry& entry,
                             std::optional<Resumption> match) try {
  member.rooms.open_arrival(entry, std::move(match), /*is_frozen=*/false);
} catch (const ServerStopping&) {
  throw;
} catch (const std::exception& error) {
  member.log(LogLevel::Error, fmt::format("room {:?} starts anew: {}", entry.name, error.what()));
  member.rooms.open_arrival(entry, std::nullopt, /*is_frozen=*/false);
}

// Call with `placing` held.
void open_own_row(FleetMember& member, const std::string& key, const RoomEntry& entry) {
  auto [row, journal] = member.database.call([&](Connection& connection) {
    return std::pair(directory::find_room(connection, key), read_journal(connection, key));
  });
  if (!row || row->server != member.id || member.rooms.has_room(row->name)) return;
  std::optional<Resumption> match = match_to_go_on_with(member, *row, std::move(journal));
  const std::string how = match ? fmt::format("goes on at tick {}", match->checkpoint.world.tick()) : "opens";
  member.hold(row->name, row->fence, row->strikes > 0);
  try {
    open_with_match_or_anew(member, entry, std::move(match));
  } catch (const std::exception&) {
    member.let_go(row->name);  // Otherwise it would count as closed, and be removed.
    throw;
  }
  member.expect_spectators(*row);
  member.log(LogLevel::Info, fmt::format("room {:?} {}, with fencing number {}", row->name, how, row->fence));
}

std::string name_of_copy(const std::string& room, int number) {
  constexpr std::size_t max_stem_bytes = 26;
  return number == 1 ? room : fmt::format("{}-{}", room.substr(0, max_stem_bytes), number);
}

// False if that name is taken.
bool open_under_name(FleetMember& member, const StoredRoom& room) {
  const std::string key = name_key(room.name);
  if (member.rooms.has_room(room.name)) return false;
  const auto row =
      member.database.call([&](Connection& connection) { return directory::find_room(connection, key); });
  if (row) {
    const bool is_left = row->holder == RoomRow::Holder::Gone;
    const bool is_alike =
        same_name(parse_stored_room(row->settings).configured_name(), room.configured_name());
    return is_left && is_alike && take_room_over(member, *row, /*follows_configuration=*/true);
  }
  const RoomEntry entry = member.rooms.prepare_arrival(room, /*follows_configuration=*/false);
  const std::scoped_lock lock(member.placing);
  const auto fence = member.database.call(
      [&](Connection& connection) { return directory::add_room(connection, room, member.id); });
  if (fence) open_own_row(member, key, entry);
  return fence.has_value();
}

bool has_values(const StoredRoom& room, const SettingsLayer& values) {
  const LayeredSettings wanted{room_settings(), values};
  return std::ranges::all_of(room_settings(), [&](const Setting& setting) {
    return room.settings.configured_value(setting.name) == wanted.value(setting.name);
  });
}

int count_alike(const std::vector<StoredRoom>& rooms, std::string_view configured_name) {
  return static_cast<int>(std::ranges::count_if(
      rooms, [&](const StoredRoom& room) { return same_name(room.configured_name(), configured_name); }));
}

}  // namespace

std::optional<Resumption> match_in_journal(const Game& game, std::string journal) {
  if (journal.empty()) return std::nullopt;
  return resume_from(game, Recording(std::move(journal)));
}

bool take_room_over(FleetMember& member, const RoomRow& row, bool follows_configuration) {
  const std::optional<RoomEntry> entry = try_to_prepare(member, row, follows_configuration);
  if (!entry) return false;
  const std::scoped_lock lock(member.placing);
  // A copy that is still open here has lost its row, and is about to be closed.
  if (member.rooms.has_room(row.name)) return false;
  const bool is_taken = member.database.call(
      [&](Connection& connection) { return directory::take_over(connection, row, member.id); });
  if (!is_taken) return false;
  ++member.stats.takeovers;
  open_own_row(member, row.key, *entry);
  return true;
}

void take_back_own_rooms(FleetMember& member) {
  const std::vector<RoomRow> rows = member.database.call([&](Connection& connection) {
    std::vector<RoomRow> left = directory::rooms_of(connection, "");
    for (const directory::ServerRow& server : directory::read_servers(connection)) {
      if (server.has_stopped && server.place.address == member.place.address)
        std::ranges::move(directory::rooms_of(connection, server.id), std::back_inserter(left));
    }
    return left;
  });
  for (const RoomRow& row : rows) take_room_over(member, row, /*follows_configuration=*/true);
}

void open_given_rooms(FleetMember& member) {
  const std::vector<RoomRow> rows = member.database.call(
      [&](Connection& connection) { return directory::rooms_of(connection, member.id); });
  for (const RoomRow& row : rows) {
    if (member.fences->of(row.name) != Fences::none) continue;
    const std::optional<RoomEntry> entry = try_to_prepare(member, row, /*follows_configuration=*/false);
    const std::scoped_lock lock(member.placing);
    if (entry && !member.holdings.contains(row.key)) open_own_row(member, row.key, *entry);
  }
}

void open_configured_rooms(FleetMember& member) {
  const Configuration configuration = member.rooms.configuration();
  const std::vector<StoredRoom> open = member.rooms.rooms();
  for (const ConfiguredRoom& configured : configuration.rooms) {
    if (count_alike(open, configured.name) > 0 || member.rooms.was_closed_by_admin(configured.name)) continue;
    StoredRoom room{.settings = {room_settings(), configured.values}};
    // Nobody would find a copy of an unlisted room.
    const int copies = room.settings.is_on("unlisted") ? 1 : max_copies;
    for (int number = 1; number <= copies; ++number) {
      room.name = name_of_copy(configured.name, number);
      room.copy_of = number > 1 ? configured.name : "";
      if (number > 1 && configuration.find_room(room.name) != nullptr) continue;
      room.settings.overrides = member.rooms.overrides_kept_for(room.name);
      if (open_under_name(member, room)) break;
    }
  }
}

void tidy_idle_rooms(FleetMember& member) {
  const Configuration configuration = member.rooms.configuration();
  const std::vector<StoredRoom> open = member.rooms.rooms();
  for (const StoredRoom& room : open) {
    if (room.origin != StoredRoom::Origin::Configuration) continue;
    std::unique_lock lock(member.placing);
    const auto held = member.holdings.find(name_key(room.name));
    if (held == member.holdings.end() || monotonic_now() - held->second.occupied_at < idle_time_to_tidy)
      continue;
    if (is_spare_copy(room, held->second) && count_alike(open, room.copy_of) > 1) {
      close_if_empty(member, room.name);
      return;  // The next may be the last of its kind now.
    }
    lock.unlock();
    const ConfiguredRoom* configured = configuration.find_room(room.configured_name());
    if (configured != nullptr && !has_values(room, configured->values))
      member.rooms.follow_configuration(room);
  }
}

void close_if_empty(FleetMember& member, const std::string& room) {
  const bool is_empty = member.mailbox.call([&](Server& server) {
    const Room* found = server.room(room);
    const bool has_players = found != nullptr && found->seats() > 0;
    if (!has_players) server.send_away(room, {});
    return !has_players;
  });
  if (is_empty) member.rooms.send_away(room, {});
}

}  // namespace mastaba
