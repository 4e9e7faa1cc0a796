#include "server/host/hosted_room.hpp"

#include <fmt/format.h>

#include "mastaba/sim/step.hpp"

namespace mastaba {

void HostedRoom::tick(Tick snapshot_interval_ticks, const Log& log) {
  empty_ticks = links.empty() && room.is_idle() ? empty_ticks + 1 : 0;
  if (sleeps()) return;

  for (auto& [peer, link] : links) link.submit_input();
  const bool was_over = room.world().get<Progress>(world_entity).over;
  room.tick();
  feed.advance(snapshot_interval_ticks);
  for (auto& [peer, link] : links) link.send();
  if (const auto& progress = room.world().get<Progress>(world_entity); progress.over && !was_over) {
    log(LogLevel::Info,
        fmt::format("room {:?} ended its match; outcome: {}", name(),
                    enum_names(progress.outcome)[static_cast<std::size_t>(progress.outcome)]));
  }
  if (room.wants_next_level()) next_level(log);
}

void HostedRoom::next_level(const Log& log) {
  for (auto& [peer, link] : links) link.send_reliable_events();
  room.next_level();
  feed.begin_epoch();
  for (auto& [peer, link] : links) link.welcome();
  log(LogLevel::Info, fmt::format("room {:?} goes on to the map {:?}", name(), room.stage()->level().name));
}

std::optional<Refusal> HostedRoom::refusal_of(const Applicant& applicant) const {
  const RoomOptions& options = room.options();
  if (applicant.player && !room.has_place_for(*applicant.player)) {
    return Refusal{wire::Reason::Full,
                   fmt::format("the room is full (players: {0} of {0})", options.max_players)};
  }
  if (!applicant.player && spectators() >= options.max_spectators) {
    return Refusal{wire::Reason::Full,
                   fmt::format("the room is full (spectators: {0} of {0})", options.max_spectators)};
  }
  return std::nullopt;
}

RoomReport HostedRoom::report() const {
  const WorldState& world = room.world();
  RoomReport report{
      .name = name(),
      .tick = world.tick(),
      .phase = std::string(phase_of(world)),
      .map = room.stage()->level().name,
      .mode = std::string(world.game().mode(world.get<Setup>(world_entity).mode).name),
      .paused = world.get<Clock>(world_entity).paused && !world.get<Progress>(world_entity).over,
      .unlisted = room.options().unlisted,
      .max_players = room.options().max_players,
      .bots = room.bots(),
      .bot_fill = room.options().bot_fill,
      .bot_skill = room.options().bots.brain.skill,
      .spectators = spectators()};
  for (const Round& round : room.options().rotation) report.rotation.push_back(round.stage->level().name);
  world.each<Player, PlayerId>([&](EntityId entity, const Player& player, const PlayerId& id) {
    const auto* score = world.find<Score>(entity);
    report.players.push_back({id, entity, std::string(player.name.view()),
                              score != nullptr ? score->points : 0, player.connected, player.server_bot});
  });
  // Those who are loading the level are not in the world yet, but can be kicked.
  for (const auto& [id, peer] : players) {
    if (!world.alive(room.entity_of(id)))
      report.players.push_back({.id = id, .name = std::string(room.name_of(id).view())});
  }
  return report;
}

}  // namespace mastaba
