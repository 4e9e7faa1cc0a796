#include "server/host/hosted_room.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mastaba/sim/step.hpp"

namespace mastaba {

void HostedRoom::tick(Tick snapshot_interval_ticks, const Log& log) {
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

void HostedRoom::change_footing(const std::function<void(Room&)>& change,
                                std::shared_ptr<const PreparedStage> prepared) {
  for (auto& [peer, link] : links) link.send_reliable_events();
  change(room);
  empty_ticks = 0;
  feed.begin_epoch(std::move(prepared));
  for (auto& [peer, link] : links) link.welcome();
}

void HostedRoom::next_level(const Log& log) {
  change_footing(&Room::next_level);
  pause_is_due = false;
  log(LogLevel::Info, fmt::format("room {:?} goes on to the map {:?}", name(), room.stage()->level().name));
}

std::optional<Refusal> HostedRoom::refusal_of(const Applicant& applicant) const {
  const RoomOptions& options = room.options();
  if (applicant.player && !room.has_place_for(*applicant.player)) {
    return Refusal{wire::Reason::Full,
                   fmt::format("the room is full (players: {0} of {0})", options.max_players)};
  }
  if (!applicant.player && options.max_spectators == 0) return no_watching();
  if (!applicant.player && spectators() >= options.max_spectators) {
    return Refusal{wire::Reason::Full,
                   fmt::format("the room is full (spectators: {0} of {0})", options.max_spectators)};
  }
  return std::nullopt;
}

RoomReport HostedRoom::report() const {
  const WorldState& world = room.world();
  const Clock& clock = world.get<Clock>(world_entity);
  RoomReport report{.name = name(),
                    .tick = world.tick(),
                    .phase = std::string(phase_of(world)),
                    .map = room.stage()->level().name,
                    .mode = std::string(world.game().mode(room.mode()).name),
                    .paused = (clock.paused || pause_is_due) && !world.get<Progress>(world_entity).over,
                    .bots = room.bots()};
  for (const Round& round : room.rotation()) report.rotation.push_back(round.stage->level().name);
  const Seats& seats = room.all_seats();
  world.each<Player, PlayerId>([&](EntityId entity, const Player& player, const PlayerId& id) {
    const Seat* seat = seats.find(id);
    // It has lost its seat, and leaves the world in the next tick.
    if (seat == nullptr && !player.server_bot) return;
    const auto* score = world.find<Score>(entity);
    report.players.push_back({seat != nullptr ? seat->person : Person{id}, entity,
                              std::string(player.name.view()), score != nullptr ? score->points : 0,
                              player.connected, player.server_bot});
  });
  const bool someone_plays = std::ranges::any_of(
      seats, [](const auto& seat) { return seat.second.presence == Seat::Presence::Playing; });
  for (const auto& [id, seat] : seats) {
    if (seat.awaited && (clock.held || !someone_plays)) report.waiting_for.emplace_back(seat.name.view());
    // Those who are loading the level are not in the world yet, but can be kicked.
    if (!world.alive(seat.entity) && players.contains(id))
      report.players.push_back({.person = seat.person, .name = std::string(seat.name.view())});
  }
  return report;
}

}  // namespace mastaba
