#include "server/host/reports.hpp"

#include "mastaba/sim/step.hpp"
#include "server/host/connection_table.hpp"

namespace mastaba {
namespace {

LinkReport link_report_of(const PeerConnection& client, const ConnectionTable& connections) {
  return {client.address, client.link->round_trip_ms(), client.link->loss(),
          connections.carrier_of(client.peer)};
}

std::vector<PlayerReport> player_reports_of(const HostedRoom& hosted) {
  const WorldState& world = hosted.room.world();
  const Seats& seats = hosted.room.all_seats();
  std::vector<PlayerReport> players;
  world.each<Player, PlayerId>([&](EntityId entity, const Player& player, const PlayerId& id) {
    const Seat* seat = seats.find(id);
    // A player who has lost its seat leaves the world in the next tick.
    if (seat == nullptr && !player.server_bot) return;
    const auto* score = world.find<Score>(entity);
    players.push_back({seat != nullptr ? seat->person : Person{id}, entity, std::string(player.name.view()),
                       score != nullptr ? score->points : 0, player.connected, player.server_bot});
  });
  // Those who are loading the level are not in the world yet, but can be kicked.
  for (const auto& [id, seat] : seats) {
    if (!world.alive(seat.entity) && hosted.players.contains(id))
      players.push_back({.person = seat.person, .name = std::string(seat.name.view())});
  }
  return players;
}

}  // namespace

RoomReport report_of(const HostedRoom& hosted, const ConnectionTable& connections,
                     const Admission& admission) {
  const Room& room = hosted.room;
  const WorldState& world = room.world();
  const Clock& clock = world.get<Clock>(world_entity);
  RoomReport report{
      .name = hosted.name(),
      .tick = world.tick(),
      .phase = std::string(phase_of(world)),
      .map = room.stage()->level().name,
      .mode = std::string(world.game().mode(room.mode()).name),
      .paused = (clock.paused || hosted.pause_is_due) && !world.get<Progress>(world_entity).over,
      .asks_password = !hosted.password(admission.access).empty(),
      .bots = room.bots(),
      .places = room.places(),
      .spectator_places = room.options().spectator_places(),
      .players = player_reports_of(hosted)};
  for (const Round& round : room.rotation().rounds()) report.rotation.push_back(round.stage->level().name);
  const bool stands_still = clock.held || !room.all_seats().anyone_plays();
  for (const auto& [id, seat] : room.all_seats()) {
    if (seat.awaited && stands_still) report.waiting_for.emplace_back(seat.name.view());
  }
  for (PlayerReport& player : report.players) {
    player.muted = !player.server_bot && admission.is_muted(player.person);
    const auto peer = hosted.players.find(player.person.id);
    if (peer != hosted.players.end()) player.link = link_report_of(connections.at(peer->second), connections);
  }
  for (const auto& link : hosted.links) {
    if (link->player()) continue;
    const PeerConnection& client = connections.at(link->peer());
    report.spectators.push_back({.person = client.person,
                                 .name = client.speaker.name,
                                 .connected = true,
                                 .muted = admission.is_muted(client.person),
                                 .link = link_report_of(client, connections)});
  }
  return report;
}

}  // namespace mastaba
