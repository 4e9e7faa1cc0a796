#include "server/host/hosted_room.hpp"

#include <fmt/format.h>

#include "sim/invariant.hpp"

namespace mastaba {

void HostedRoom::tick(Tick snapshot_interval_ticks, const Log& log) {
  invariant(players.size() <= room.seats(), "every connected player has a seat");
  if (room.wants_next_level()) next_level(log);
  const bool slept = sleeps();
  empty_ticks = links.empty() && room.is_idle() ? empty_ticks + 1 : 0;
  if (sleeps()) {
    if (!slept) room.rest();
    return;
  }

  for (auto& [peer, link] : links) link.submit_input();
  const bool was_over = room.world().get<Progress>(world_entity).over;
  room.tick();
  if (room.world().get<Clock>(world_entity).paused) pause_is_due = false;
  feed.advance(snapshot_interval_ticks);
  for (auto& [peer, link] : links) link.send();
  if (const auto& progress = room.world().get<Progress>(world_entity); progress.over && !was_over) {
    log(LogLevel::Info,
        fmt::format("room {:?} ended its match; outcome: {}", name(),
                    enum_names(progress.outcome)[static_cast<std::size_t>(progress.outcome)]));
  }
  if (room.wants_next_level()) next_level(log);
}

void HostedRoom::begin_epoch(const std::function<void()>& change,
                             std::shared_ptr<const PreparedStage> prepared) {
  for (auto& [peer, link] : links) link.send_reliable_events();
  change();
  empty_ticks = 0;
  feed.begin_epoch(std::move(prepared));
  for (auto& [peer, link] : links) link.welcome();
}

void HostedRoom::next_level(const Log& log) {
  begin_epoch([&] { room.next_level(); });
  note_new_match(log);
}

void HostedRoom::note_new_match(const Log& log) {
  pause_is_due = false;
  log(LogLevel::Info, fmt::format("room {:?} goes on to the map {:?}", name(), room.stage()->level().name));
}

void HostedRoom::reconfigure(const RoomOptions& options) {
  const bool id_differs = options.file_id() != room.options().file_id();
  room.reconfigure(options);
  // A new id begins a new file, which a sleeping room must not hold open.
  if (id_differs && sleeps()) room.rest();
  feed.prepare_rotation();
}

void HostedRoom::free_seats_of_banned(const Admission& admission) {
  std::vector<PlayerId> banned;
  for (const auto& [id, seat] : room.all_seats()) {
    if (!players.contains(id) && admission.ban_on(seat.person)) banned.push_back(id);
  }
  for (const PlayerId id : banned) room.leave(id);
}

std::vector<PeerId> HostedRoom::peers() const {
  std::vector<PeerId> peers;
  for (const auto& [peer, link] : links) peers.push_back(peer);
  return peers;
}

const std::string& HostedRoom::password(const Access& access) const {
  return room.options().password ? *room.options().password : access.password;
}

const Seat* HostedRoom::seat_of(const Applicant& applicant) const {
  return applicant.player ? room.all_seats().find(*applicant.player) : nullptr;
}

std::optional<Refusal> HostedRoom::refusal_of(const Applicant& applicant) const {
  const RoomOptions& options = room.options();
  if (applicant.player && !room.has_place_for(*applicant.player)) {
    return Refusal{wire::Reason::Full, fmt::format("the room is full (players: {0} of {0})", room.places())};
  }
  if (!applicant.player && options.spectator_places() == 0) return no_watching();
  if (!applicant.player && spectators() >= options.spectator_places()) {
    return Refusal{wire::Reason::Full,
                   fmt::format("the room is full (spectators: {0} of {0})", options.spectator_places())};
  }
  return std::nullopt;
}

}  // namespace mastaba
