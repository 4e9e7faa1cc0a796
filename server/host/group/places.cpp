#include "server/host/group/places.hpp"

#include "server/host/group/members.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_noted_in_queue = 8192;  // twice as many as a server has connections

std::vector<PlayerId> seats_in_queue(const ConnectionTable& connections, const HostedRoom& hosted) {
  std::vector<PlayerId> seats;
  seats.reserve(hosted.attendance.queue.size());
  for (const PeerId peer : hosted.attendance.queue) seats.push_back(connections.at(peer).person.id);
  return seats;
}

}  // namespace

void begin_watching(const GroupContext& context, PeerConnection& client) {
  const HostedRoom& hosted = *client.hosted;
  if (!client.link->player()) throw InputError("You are watching already.");
  if (hosted.room.options().spectator_places() == 0) throw InputError("Watching is turned off in this room.");
  if (!hosted.has_spectator_place() && hosted.attendance.queue.empty())
    throw InputError("All places for spectators are taken.");
  switch_role(client, context.connections, "You are watching now.");
}

void take_place_in_queue(const ConnectionTable& connections, const PeerConnection& client) {
  HostedRoom& hosted = *client.hosted;
  std::vector<PeerId>& queue = hosted.attendance.queue;
  const std::vector<PlayerId>& noted = hosted.room.group().queue;
  const auto own = std::ranges::find(noted, client.person.id);
  const std::set<PlayerId> behind(own, noted.end());
  const auto is_behind = [&](PeerId peer) { return behind.contains(connections.at(peer).person.id); };
  queue.insert(std::ranges::find_if(queue, is_behind), client.peer);
  ++hosted.attendance.revision;
  if (own != noted.end()) return;
  hosted.room.change_group([&](GroupNote& group) {
    if (group.queue.size() < max_noted_in_queue) {
      group.queue.push_back(client.person.id);
    } else {
      group.queue = seats_in_queue(connections, hosted);
    }
  });
}

void join_queue(const GroupContext& context, const PeerConnection& client) {
  const Attendance& attendance = client.hosted->attendance;
  if (client.link->player()) throw InputError("You are playing already.");
  if (attendance.queue_place(client.peer) > 0) return;
  take_place_in_queue(context.connections, client);
  if (client.hosted->room.free_places() < std::ssize(attendance.queue))
    context.connections.notify(client, "The room is full, so you are in the queue.");
}

void leave_queue(const PeerConnection& client) {
  if (client.hosted->attendance.queue_place(client.peer) == 0) return;
  std::erase(client.hosted->attendance.queue, client.peer);
  ++client.hosted->attendance.revision;
  client.hosted->room.change_group([&](GroupNote& group) { std::erase(group.queue, client.person.id); });
}

void serve_queue(const GroupContext& context, HostedRoom& hosted, Tick passed_ticks) {
  Attendance& attendance = hosted.attendance;
  for (Attendance::Pass& pass : attendance.passes) pass.ticks_left -= passed_ticks;
  std::erase_if(attendance.passes, [](const Attendance::Pass& pass) { return pass.ticks_left <= 0; });
  while (!attendance.queue.empty() && hosted.room.free_places() > attendance.kept_places(/*plays=*/true)) {
    PeerConnection& next = *context.connections.find(attendance.queue.front());
    std::optional<Refusal> refusal = context.joins.refusal_of_address(next.address);
    if (hosted.players.contains(next.person.id))
      refusal = {wire::Reason::Replaced, "you play in another window under this name"};
    if (refusal) {
      context.connections.notify(next, "You cannot play: " + refusal->text + ".");
      leave_queue(next);
    } else {
      switch_role(next, context.connections, "You are playing now.");
      // Whoever is away when a place comes free has lost their turn.
      hosted.room.change_group(
          [&](GroupNote& group) { group.queue = seats_in_queue(context.connections, hosted); });
    }
  }
}

void watch_for_idlers(const GroupContext& context, HostedRoom& hosted) {
  const WorldState& world = hosted.room.world();
  const bool is_in_play =
      !world.get<Clock>(world_entity).stopped() && !world.get<Progress>(world_entity).over;
  // No owner can start such a match without someone who has walked away.
  const bool is_in_open_lobby = hosted.room.group().waits && !hosted.room.options().is_owned();
  // Each who waits has one idler make way.
  std::size_t waiting = hosted.attendance.queue.size();
  std::vector<PeerId> overdue;
  for (const auto& link : hosted.links) {
    if (!link->player()) continue;
    PeerConnection& client = context.connections.of(*link);
    Tick& idle_ticks = client.attendee.idle_ticks;
    if (link->take_activity()) idle_ticks = 0;
    if (!is_in_play && (!is_in_open_lobby || is_ready(client))) continue;
    if (is_idle(client)) {
      if (waiting == 0) {
        idle_ticks = max_idle_ticks - idle_warning_ticks;
        continue;
      }
      --waiting;
      if (idle_ticks == max_idle_ticks - idle_warning_ticks)
        context.connections.notify(client, "Others are waiting. Move within 10 s to keep your place.");
    }
    idle_ticks += ticks_per_second;
    if (idle_ticks > max_idle_ticks) overdue.push_back(client.peer);
  }
  for (const PeerId peer : overdue)
    switch_role(*context.connections.find(peer), context.connections,
                "You were idle while others waited, so you are watching now.");
}

}  // namespace mastaba
