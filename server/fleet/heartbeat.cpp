#include "server/fleet/heartbeat.hpp"

#include <fmt/core.h>

#include <thread>

#include "mastaba/detail/scope_exit.hpp"

namespace mastaba {
namespace {

// A room that has come this far since it was taken over has not crashed its server at once.
constexpr Tick ticks_to_clear_strikes = ticks_per_second / 2;
constexpr Time time_to_clear_strikes = std::chrono::seconds{10};

constexpr Time longest_wait_for_reports = std::chrono::milliseconds{500};

}  // namespace

Heartbeat::Heartbeat(FleetMember& member, const std::string& database_url, Listeners listeners)
    : member_(member), listeners_(std::move(listeners)), connection_(database_url) {
  claim_address();
  member_.stats.lease_renewed_at = monotonic_now();
  renew({});
  thread_.emplace(/*max_waiting_jobs=*/64).repeat(interval, [this] { beat(); });
}

// A lease at this address is that of the process before this one, unless it is still being renewed.
void Heartbeat::claim_address() {
  std::map<std::string, double> first_leases;
  for (bool is_taken = true; is_taken;) {
    is_taken = false;
    for (const directory::ServerRow& server : directory::read_servers(connection_)) {
      if (server.place.address != member_.place.address) continue;
      const double first_lease = first_leases.try_emplace(server.id, server.lease_until_unix_s).first->second;
      if (server.lease_until_unix_s > first_lease) {
        throw InputError(
            fmt::format("another server of the fleet has the address {}: give each its own --public-address",
                        server.place.address.text()));
      }
      if (server.is_live) is_taken = true;
      if (!server.is_live) directory::mark_stopped(connection_, server.id);
    }
    if (is_taken) std::this_thread::sleep_for(interval / 4);
  }
}

void Heartbeat::beat_now() {
  const auto done = std::make_shared<std::promise<void>>();
  const std::future<void> end = done->get_future();
  std::unique_lock lock(thread_mutex_);
  const bool is_queued = thread_ && thread_->post([this, done] {
    beat();
    done->set_value();
  });
  lock.unlock();
  if (is_queued) end.wait_for(FleetMember::longest_renewal);
}

void Heartbeat::beat() try {
  auto [census, activities] =
      member_.mailbox.call([](Server& server) { return std::pair(server.census(), server.activities()); });
  renew(census);
  // ThreadSanitizer does not see a wait by the steady clock.
  if (const std::unique_lock lock(member_.placing, std::chrono::system_clock::now() + interval); lock) {
    if (must_check_holdings_) check_holdings();
    follow_registry();
    note_activities(std::move(activities));
    store_states();
    store_journals();
  }
  refresh_view();
  if (std::exchange(has_warned_, false))
    member_.log(LogLevel::Info, "the fleet's database is in reach again");
} catch (const ServerStopping&) {
  return;
} catch (const std::exception& error) {
  must_check_holdings_ = true;
  if (std::exchange(has_warned_, true)) return;
  member_.log(LogLevel::Warning,
              fmt::format("matches go on without the fleet's database, and would not outlast this server: {}",
                          error.what()));
}

void Heartbeat::renew(const Census& census) {
  member_.is_draining = census.draining;
  const Time asked_at = monotonic_now();
  const directory::Revisions revisions = directory::renew_lease(
      connection_, {.id = member_.id,
                    .place = member_.place,
                    .admits = census.admits && !member_.is_leaving,
                    .clients = census.players + census.spectators,
                    .free_connections = static_cast<std::int64_t>(member_.max_clients) - census.connections});
  if (!member_.reaches_database()) {
    member_.last_outage_at = monotonic_now();
    must_check_holdings_ = true;
  }
  member_.stats.lease_renewed_at = asked_at;
  if (revisions.own_rooms != revisions_.own_rooms) must_check_holdings_ = true;
  if (revisions.moderation != revisions_.moderation) listeners_.moderation_has_changed();
  revisions_ = revisions;
}

void Heartbeat::check_holdings() {
  std::map<std::string, std::int64_t> fences;
  for (const directory::RoomRow& row : directory::rooms_of(connection_, member_.id))
    fences[row.key] = row.fence;
  std::vector<Holding> doubtful;
  for (const auto& [key, holding] : member_.holdings) {
    if (!fences.contains(key) || fences[key] != holding.fence) doubtful.push_back(holding);
  }
  for (const Holding& holding : doubtful) {
    const std::optional<directory::RoomRow> row = directory::find_room(connection_, name_key(holding.name));
    if (row || is_fenced_off(connection_, holding.fence) ||
        member_.offered.contains(name_key(holding.name))) {
      member_.give_up(holding.name, row);
    } else {
      member_.let_go(holding.name);  // Nobody has wanted it, so it is entered anew.
      registry_revision_.reset();
    }
  }
  must_check_holdings_ = false;
  listeners_.rooms_have_changed();
}

void Heartbeat::follow_registry() {
  const std::uint64_t revision = member_.rooms.revision();
  if (revision == registry_revision_) return;
  settings_.clear();
  for (const StoredRoom& room : member_.rooms.rooms()) {
    const std::string key = name_key(room.name);
    settings_[key] = stored_room_text(room);
    if (member_.holdings.contains(key)) continue;
    if (const std::optional<std::int64_t> fence = directory::add_room(connection_, room, member_.id)) {
      member_.hold(room.name, *fence);
      // A journal that was begun under an earlier row has gone with it.
      if (const auto journal = member_.journals.find(room.name)) journal->abandon_file();
    } else {
      member_.give_up(room.name, directory::find_room(connection_, key));
    }
  }
  std::vector<Holding> closed;
  for (const auto& [key, holding] : member_.holdings) {
    if (!settings_.contains(key)) closed.push_back(holding);
  }
  for (const Holding& holding : closed) {
    directory::remove_room(connection_, name_key(holding.name), holding.fence);
    member_.let_go(holding.name);
  }
  registry_revision_ = revision;
}

void Heartbeat::note_activities(std::vector<RoomActivity> activities) {
  std::set<std::string> ids;
  // A room whose rules have failed has none, and must be offered to nobody.
  for (auto& [key, holding] : member_.holdings) {
    holding.is_open = false;
    if (holding.activity) holding.activity->state = {.listing = holding.activity->state.listing};
  }
  for (RoomActivity& activity : activities) {
    ids.insert(activity.file_id);
    const auto found = member_.holdings.find(name_key(activity.state.listing.name));
    if (found == member_.holdings.end()) continue;
    Holding& holding = found->second;
    if (activity.is_occupied) holding.occupied_at = monotonic_now();
    if (!holding.first_seen_at) holding.first_seen_at = activity.now;
    holding.activity = std::move(activity);
    holding.is_open = true;
  }
  member_.journals.prune(ids);
}

void Heartbeat::store_states() {
  std::vector<directory::RoomUpdate> updates;
  for (const auto& [key, holding] : member_.holdings) {
    if (!holding.activity || !settings_.contains(key)) continue;
    const bool has_run = std::abs(holding.activity->now - *holding.first_seen_at) >= ticks_to_clear_strikes ||
                         monotonic_now() - holding.since >= time_to_clear_strikes;
    const bool clears_strikes = holding.has_strikes && has_run;
    if (clears_strikes || holding.stored_state != holding.activity->state ||
        holding.stored_settings != settings_[key])
      updates.push_back({key, holding.fence, settings_[key], holding.activity->state, clears_strikes});
  }
  directory::update_rooms(connection_, updates);
  for (directory::RoomUpdate& update : updates) {
    Holding& holding = member_.holdings.at(update.key);
    holding.stored_settings = std::move(update.settings);
    holding.stored_state = std::move(update.state);
    if (update.clears_strikes) holding.has_strikes = false;
  }
}

// A journal must not get past a result or a gain that is not stored yet, or a takeover would lose that.
void Heartbeat::store_journals() {
  if (member_.matches.is_stalled()) return;
  std::vector<JournalEntry> entries;
  std::vector<std::shared_ptr<Journal>> journals;
  for (const auto& [key, holding] : member_.holdings) {
    const auto journal = holding.activity ? member_.journals.find(holding.activity->file_id) : nullptr;
    std::optional<Journal::Part> part = journal ? journal->take(holding.activity->is_occupied) : std::nullopt;
    if (!part) continue;
    entries.push_back({key, holding.fence, std::move(*part)});
    journals.push_back(journal);
  }
  bool are_stored = false;
  const detail::ScopeExit at_the_end([&] {
    if (are_stored) return;
    for (const auto& journal : journals) journal->abandon_file();
  });
  if (!entries.empty() && !await_reports()) return;
  append_to_journals(connection_, entries);
  are_stored = true;
  for (const JournalEntry& entry : entries) member_.stats.journal_bytes += entry.part.bytes.size();
  member_.stats.journals_stored_at = monotonic_now();
}

bool Heartbeat::await_reports() const {
  const MatchStore::Stats& reports = member_.matches.stats();
  const std::uint64_t queued = reports.queued_reports;
  const Time deadline = monotonic_now() + longest_wait_for_reports;
  while (reports.finished_reports < queued) {
    if (monotonic_now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
  }
  return true;
}

// A larger list is read less often, so that each server reads at most 100 rooms a second.
void Heartbeat::refresh_view() {
  if (monotonic_now() < next_view_at_) return;
  FleetView view = directory::read_view(connection_, member_.id);
  next_view_at_ =
      monotonic_now() + std::max<Time>(2 * interval, std::chrono::milliseconds{10} * view.rooms.size());
  member_.mailbox.call([&](Server& server) { server.set_fleet_view(std::move(view)); });
}

void Heartbeat::release() try {
  const std::scoped_lock ending(thread_mutex_);
  thread_.reset();
  const std::scoped_lock lock(member_.placing);
  follow_registry();
  store_states();
  store_journals();
  for (const StoredRoom& room : member_.rooms.rooms()) {
    const Holding& holding = member_.holdings.at(name_key(room.name));
    if (is_spare_copy(room, holding)) directory::remove_room(connection_, name_key(room.name), holding.fence);
  }
  connection_.run("UPDATE directory SET strikes = 0, heir = NULL WHERE server = $1", {member_.id});
  directory::mark_stopped(connection_, member_.id);
} catch (const std::exception& error) {
  member_.log(LogLevel::Error,
              fmt::format("the fleet's database has not taken the rooms' last state: {}", error.what()));
}

}  // namespace mastaba
