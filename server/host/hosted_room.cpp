#include "server/host/hosted_room.hpp"

#include <fmt/format.h>

#include <cstring>

#include "server/room/group_rules.hpp"
#include "sim/invariant.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {
namespace {

// While one link is visited, the next few are fetched, and then what those point to.
void visit_links(std::span<const std::unique_ptr<ClientLink>> links,
                 void (ClientLink::*prefetch_parts)() const, void (ClientLink::*visit)()) {
  constexpr std::size_t distance = 4;
  for (std::size_t next = 0; next < links.size() + 2 * distance; ++next) {
    if (next < links.size()) prefetch(*links[next]);
    if (next >= distance && next - distance < links.size()) (*links[next - distance].*prefetch_parts)();
    if (next >= 2 * distance) (*links[next - 2 * distance].*visit)();
  }
}

}  // namespace

void HostedRoom::tick(Tick snapshot_interval_ticks, const Log& log) {
  invariant(players.size() <= room.seats(), "every connected player has a seat");
  if (room.wants_next_level()) next_level(log);
  const bool slept = sleeps();
  empty_ticks = links.empty() && room.is_idle() ? empty_ticks + 1 : 0;
  if (sleeps()) {
    if (!slept) room.rest();
    return;
  }

  room.prefetch_world();
  visit_links(links, &ClientLink::prefetch_received, &ClientLink::submit_input);
  const bool was_over = room.world().get<Progress>(world_entity).over;
  room.tick();
  if (room.world().get<Clock>(world_entity).paused) pause_is_due = false;
  feed.advance(snapshot_interval_ticks);
  visit_links(links, &ClientLink::prefetch_to_send, &ClientLink::send);
  if (const auto& progress = room.world().get<Progress>(world_entity); progress.over && !was_over) {
    log(LogLevel::Info,
        fmt::format("room {:?} ended its match; outcome: {}", name(),
                    enum_names(progress.outcome)[static_cast<std::size_t>(progress.outcome)]));
  }
  if (room.wants_next_level()) next_level(log);
}

void HostedRoom::begin_epoch(const std::function<void()>& change,
                             std::shared_ptr<const PreparedStage> prepared) {
  for (const auto& link : links) link->send_reliable_events();
  change();
  empty_ticks = 0;
  feed.begin_epoch(std::move(prepared));
  for (const auto& link : links) link->welcome();
}

void HostedRoom::next_level(const Log& log) {
  begin_epoch([&] { room.next_level(); }, room.round().prepared);
  note_new_match(log);
}

void HostedRoom::restart(Room::Start start, const Log& log) {
  begin_epoch([&] { room.restart(start); }, room.round().prepared);
  note_new_match(log);
}

void HostedRoom::play(const Round& round, const Log& log) {
  begin_epoch([&] { room.play(round); }, round.prepared);
  note_new_match(log);
}

void HostedRoom::start(const Log& log) {
  // Limits may decide how a world is made.
  if (with_limits(room.round(), room.group()) != room.stage()) {
    restart(Room::Start::AtOnce, log);
    return;
  }
  room.change_group([](GroupNote& group) {
    group.waits = false;
    group.ready.clear();
  });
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

// Links that send in the same tick share the work on the world, but a crowd is spread so that no tick is
// long.
Tick HostedRoom::take_turn() {
  constexpr std::size_t max_links_in_own_turn = 64;
  if (links.size() < max_links_in_own_turn) return own_turn;
  ++turns_taken;
  return own_turn + turns_taken;
}

std::vector<PeerId> HostedRoom::peers() const {
  std::vector<PeerId> peers;
  peers.reserve(links.size());
  for (const auto& link : links) peers.push_back(link->peer());
  return peers;
}

const std::string& HostedRoom::password(const Access& access) const {
  return room.options().password ? *room.options().password : access.password;
}

const Seat* HostedRoom::seat_of(const Applicant& applicant) const {
  return applicant.player ? room.all_seats().find(*applicant.player) : nullptr;
}

PersonTag HostedRoom::tag_of(PlayerId id) const {
  PersonTag tag = 0;
  std::memcpy(&tag, keyed_hash(tag_key, player_id_text(id)).data(), sizeof tag);
  return tag | 1U;
}

int HostedRoom::unpromised_places() const {
  return room.free_places() - attendance.kept_places(/*plays=*/true) -
         static_cast<int>(attendance.queue.size());
}

bool HostedRoom::has_spectator_place() const {
  return spectators() + attendance.kept_places(/*plays=*/false) < room.options().spectator_places();
}

std::optional<Refusal> HostedRoom::refusal_of(const Applicant& applicant) const {
  if (pass_of(applicant) != nullptr) return std::nullopt;
  const RoomOptions& options = room.options();
  const GroupNote& group = room.group();
  // An empty room's ticks stand still, and it has nobody to protect.
  const auto kicked = group.kicked_until.find(applicant.account);
  if (kicked != group.kicked_until.end() && kicked->second > room.world().tick() &&
      (room.seats() > 0 || !links.empty())) {
    const Tick minutes = (kicked->second - room.world().tick() - 1) / (Tick{60} * ticks_per_second) + 1;
    return Refusal{wire::Reason::Kicked,
                   fmt::format("you have been removed from this room, for {} more min", minutes)};
  }
  if (group.locked && !group.admitted.contains(applicant.account))
    return Refusal{wire::Reason::Kicked, "the room is locked"};
  if (applicant.player && seat_of(applicant) == nullptr && unpromised_places() <= 0) {
    return Refusal{wire::Reason::Full, fmt::format("the room is full (players: {0} of {0})", room.places())};
  }
  if (!applicant.player && options.spectator_places() == 0) return no_watching();
  if (!applicant.player && !has_spectator_place()) {
    return Refusal{wire::Reason::Full,
                   fmt::format("the room is full (spectators: {0} of {0})", options.spectator_places())};
  }
  return std::nullopt;
}

}  // namespace mastaba
