#include "server/host/server.hpp"

namespace mastaba {
namespace {

RoomActivity activity_of(const HostedRoom& hosted, const Access& access, const ConnectionTable& connections) {
  const Room& room = hosted.room;
  RoomActivity activity{.state = {.listing = listing_of(hosted, access),
                                  .is_listed = !room.options().unlisted,
                                  .free_places = room.group().locked ? 0 : hosted.unpromised_places(),
                                  .keeps_match = room.keeps_match()},
                        .file_id = room.options().file_id(),
                        .is_occupied = room.seats() > 0 || !hosted.links.empty(),
                        .now = room.world().now()};
  for (const auto& [id, seat] : room.all_seats()) activity.state.seats.push_back(id);
  for (const auto& link : hosted.links) {
    if (link->player()) continue;
    const PeerConnection& client = connections.at(link->peer());
    activity.state.spectators.push_back({client.person.id, client.person.account, client.name()});
  }
  return activity;
}

}  // namespace

void Server::set_fleet_view(FleetView view) {
  const bool has_other_servers = view.others != joins_.fleet.others;
  joins_.fleet = std::move(view);
  if (!has_other_servers) return;
  for (const HostedRoom& hosted : rooms_) {
    for (const PeerId peer : hosted.peers()) joins_.tell_of_fleet(connections_.at(peer));
  }
}

std::vector<RoomActivity> Server::activities() const {
  std::vector<RoomActivity> all;
  for (const HostedRoom& hosted : rooms_) all.push_back(activity_of(hosted, admission_.access, connections_));
  return all;
}

RoomActivity Server::freeze(Room& room) {
  HostedRoom& hosted = hosting(room);
  hosted.frozen_ticks_left = longest_freeze_ticks;
  for (const auto& link : hosted.links) link->send_reliable_events();
  room.report_gains();
  room.rest();
  return activity_of(hosted, admission_.access, connections_);
}

bool Server::is_frozen(std::string_view room) const {
  const HostedRoom* hosted = rooms_.find(room);
  return hosted != nullptr && hosted->frozen_ticks_left > 0;
}

void Server::expect_spectators(Room& room, std::span<const Spectator> spectators) {
  for (const auto& [id, account, name] : spectators)
    hosting(room).attendance.passes.push_back({.person = {id, account}, .name = name, .plays = false});
}

void Server::send_away(std::string_view name, const std::optional<ServerPlace>& place) {
  const HostedRoom* hosted = rooms_.find(name);
  if (hosted == nullptr) return;
  for (const PeerId peer : hosted->peers()) connections_.dismiss(peer, redirection_to(place));
  rooms_.remove(*hosted);
  transport_.flush();
}

}  // namespace mastaba
