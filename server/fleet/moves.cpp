#include "server/fleet/moves.hpp"

#include <fmt/core.h>

#include "server/fleet/arrivals.hpp"

namespace mastaba {

namespace {

using directory::MoveStep;

// Each room goes to the least busy server that has connections for its seats. One that has failed to move
// goes to any of those by chance, or it would fail at the same one for ever.
bool ask_for_heirs(Connection& connection, const std::string& own_id,
                   std::span<const std::pair<std::string, std::int64_t>> rooms) {
  std::vector<directory::ServerRow> servers = directory::read_servers(connection);
  std::size_t asked = 0;
  bool has_room_to_move = false;
  for (const auto& [key, seats] : rooms) {
    if (asked == Moves::max_asked_at_once) break;
    std::vector<directory::ServerRow*> fitting;
    for (directory::ServerRow& server : servers) {
      if (server.id != own_id && server.takes_rooms() && server.free_connections >= seats)
        fitting.push_back(&server);
    }
    const std::optional<directory::RoomRow> row = directory::find_room(connection, key);
    if (fitting.empty() || !row || row->server != own_id) continue;
    has_room_to_move = true;
    if (!row->move_problem.empty() && row->move_step_s < Moves::pause_after_failure.count()) continue;
    directory::ServerRow* heir = row->move_problem.empty()
                                     ? std::ranges::min(fitting, {}, &directory::ServerRow::clients)
                                     : fitting[draw_random_seed() % fitting.size()];
    directory::ask_to_move(connection, *row, heir->id);
    heir->clients += seats + 1;
    heir->free_connections -= seats;
    ++asked;
  }
  return has_room_to_move;
}

}  // namespace

bool Moves::advance() {
  settle_offers();
  const std::vector<directory::RoomRow> rows = member_.database.call(
      [&](Connection& connection) { return directory::moving_rooms(connection, member_.id); });
  std::erase_if(prepared_, [&](const auto& one) {
    return std::ranges::count(rows, one.first, &directory::RoomRow::key) == 0;
  });
  for (const directory::RoomRow& row : rows) {
    if (row.move_step_s > time_to_prepare.count()) {
      cancel(row, "the other server does not answer");
    } else if (row.server == member_.id) {
      act_as_holder(row);
    } else {
      act_as_heir(row);
      // Reading files may take a while, in which another room may be waiting frozen.
      if (row.move_step == MoveStep::Asked) break;
    }
  }
  const std::scoped_lock lock(member_.placing);
  return !rows.empty() || !member_.offered.empty();
}

void Moves::settle_offers() {
  const std::scoped_lock lock(member_.placing);
  for (const auto& [key, made] : std::map(member_.offered)) {
    const auto row = member_.database.call(
        [&, wanted = key](Connection& connection) { return directory::find_room(connection, wanted); });
    const auto held = member_.holdings.find(key);
    if (held == member_.holdings.end()) {
      member_.offered.erase(key);  // An admin has closed it.
    } else if (!row || row->fence != held->second.fence) {
      member_.give_up(std::string(held->second.name), row);
    } else if (row->heir.empty() || row->move_step != MoveStep::Offered) {
      thaw(key);
    } else if (monotonic_now() - made.since > offer_lasts) {
      const bool is_withdrawn = cancel(*row, "the other server has not taken it in time");
      if (is_withdrawn) thaw(key);
    }
  }
}

void Moves::thaw(const std::string& key) {
  member_.mailbox.call([&](Server& server) {
    if (Room* room = server.room(key)) server.thaw(*room);
  });
  member_.offered.erase(key);
}

bool Moves::cancel(const directory::RoomRow& row, const std::string& problem) {
  const bool is_cancelled = member_.database.call(
      [&](Connection& connection) { return directory::cancel_move(connection, row, problem); });
  if (!is_cancelled) return false;
  ++member_.stats.failed_moves;
  member_.log(LogLevel::Warning, fmt::format("room {:?} stays where it is: {}", row.name, problem));
  return true;
}

void Moves::act_as_holder(const directory::RoomRow& row) {
  if (row.move_step != MoveStep::Prepared) return;
  const std::scoped_lock lock(member_.placing);
  if (member_.offered.size() < max_offered_at_once && member_.fences->of(row.name) == row.fence) offer(row);
}

void Moves::offer(const directory::RoomRow& row) {
  Tick tick = 0;
  const std::optional<RoomActivity> frozen = member_.mailbox.call([&](Server& server) {
    Room* room = server.room(row.name);
    if (room != nullptr) tick = room->world().tick();
    return room != nullptr ? std::optional(server.freeze(*room)) : std::nullopt;
  });
  const std::vector<StoredRoom> rooms = member_.rooms.rooms();
  const auto room =
      std::ranges::find_if(rooms, [&](const StoredRoom& one) { return same_name(one.name, row.name); });
  if (!frozen || room == rooms.end()) {
    thaw(row.key);
    cancel(row, "it is not open");
    return;
  }
  member_.offered[row.key] = {tick};
  const std::shared_ptr<Journal> journal = member_.journals.find(frozen->file_id);
  std::vector<JournalEntry> entries;
  if (auto part = journal ? journal->take(/*is_occupied=*/true) : std::nullopt)
    entries.push_back({row.key, row.fence, std::move(*part)});
  const std::array updates{directory::RoomUpdate{row.key, row.fence, stored_room_text(*room), frozen->state}};
  try {
    // The room's results and gains so far are stored first, since its fencing number ends with the move.
    member_.matches.wait_until_queued();
    member_.database.call([&](Connection& connection) {
      if (member_.matches.is_stalled() || monotonic_now() - member_.offered.at(row.key).since > offer_lasts)
        throw DatabaseError(DatabaseError::Cause::Busy, "it is too slow for a move");
      append_to_journals(connection, entries);
      directory::update_rooms(connection, updates);
      directory::advance_move(connection, row, MoveStep::Offered);
    });
  } catch (const DatabaseError&) {
    if (journal) journal->abandon_file();
    throw;
  }
}

void Moves::act_as_heir(const directory::RoomRow& row) try {
  if (!member_.takes_rooms()) throw InputError("the other server is draining");
  if (row.move_step == MoveStep::Asked) {
    prepared_for(row);
    member_.database.call(
        [&](Connection& connection) { directory::advance_move(connection, row, MoveStep::Prepared); });
  } else if (row.move_step == MoveStep::Offered) {
    take(row);
  }
} catch (const DatabaseError&) {
  throw;
} catch (const ServerStopping&) {
  throw;
} catch (const std::exception& error) {
  cancel(row, error.what());
}

const RoomEntry& Moves::prepared_for(const directory::RoomRow& row) {
  Prepared& prepared = prepared_[row.key];
  if (prepared.settings != row.settings)
    prepared = {row.settings, member_.rooms.prepare_arrival(parse_stored_room(row.settings),
                                                            /*follows_configuration=*/false)};
  return prepared.entry;
}

void Moves::take(const directory::RoomRow& row) {
  const RoomEntry& entry = prepared_for(row);
  std::string journal =
      member_.database.call([&](Connection& connection) { return read_journal(connection, row.key); });
  std::optional<Resumption> match = match_in_journal(member_.game, std::move(journal));
  const std::string how = match ? fmt::format("goes on at tick {}", match->checkpoint.world.tick()) : "opens";

  const std::scoped_lock lock(member_.placing);
  if (member_.holdings.contains(row.key) || member_.rooms.has_room(row.name))
    throw InputError("the other server has a room of that name");
  member_.fences->set(row.name, Fences::not_yet_ours);
  std::optional<std::int64_t> fence;
  std::exception_ptr failure;
  try {
    member_.rooms.open_arrival(entry, std::move(match), /*is_frozen=*/true);
    fence = member_.database.call(
        [&](Connection& connection) { return directory::complete_move(connection, row, offer_lasts); });
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  // If only the answer was lost, the row is this server's, and the room is opened again from it.
  if (!fence) {
    member_.rooms.send_away(row.name, row.place);
    member_.let_go(row.name);
    if (failure) std::rethrow_exception(failure);
    throw InputError("the offer has run out");
  }
  member_.hold(row.name, *fence, row.strikes > 0);
  member_.expect_spectators(row);
  thaw(row.key);
  ++member_.stats.rooms_moved_in;
  member_.log(LogLevel::Info,
              fmt::format("room {:?} has come, and {}, with fencing number {}", row.name, how, *fence));
}

bool Moves::evacuate() {
  std::vector<std::pair<std::string, std::int64_t>> wanted;  // each room's key, and its seats
  for (const StoredRoom& room : member_.rooms.rooms()) {
    const std::scoped_lock lock(member_.placing);
    const auto held = member_.holdings.find(name_key(room.name));
    if (held == member_.holdings.end() || !held->second.activity || !held->second.is_open) continue;
    if (is_spare_copy(room, held->second)) {
      close_if_empty(member_, room.name);
    } else {
      wanted.emplace_back(held->first, std::ssize(held->second.activity->state.seats));
    }
  }
  if (wanted.empty()) return false;
  // The fullest rooms go first, in case the time runs out.
  std::ranges::sort(wanted, std::greater(), [](const auto& room) { return room.second; });
  return member_.database.call(
      [&](Connection& connection) { return ask_for_heirs(connection, member_.id, wanted); });
}

}  // namespace mastaba
