#include "server/host/group/upkeep.hpp"

#include "server/host/group/group_reports.hpp"
#include "server/host/group/members.hpp"
#include "server/host/group/places.hpp"
#include "server/host/group/voting.hpp"

namespace mastaba {
namespace {

// The room passes to whoever has been connected longest, people before programs and players before
// spectators.
void pass_on_ownership(const GroupContext& context, HostedRoom& hosted) {
  // After a restart, an owner who was watching has nothing in the room until it has connected again.
  constexpr Tick wait_after_restart_ticks = Tick{10} * ticks_per_second;
  const PlayerId owner = hosted.room.group().owner;
  if (!hosted.room.options().opened_by_player || hosted.links.empty()) return;
  if (owner != PlayerId{} &&
      (hosted.attendance.age_ticks < wait_after_restart_ticks && hosted.room.was_resumed()))
    return;
  if (owner != PlayerId{} && accounts_in(hosted, context.connections).contains(owner)) return;
  const auto precedence = [&](const std::unique_ptr<ClientLink>& link) {
    return std::pair(!context.connections.at(link->peer()).attendee.needs_lobby, !link->player());
  };
  const PeerConnection& heir =
      context.connections.at((*std::ranges::min_element(hosted.links, {}, precedence))->peer());
  hosted.room.change_group([&](GroupNote& group) { group.owner = heir.person.account; });
  if (owner != PlayerId{}) context.connections.notify_room(hosted, heir.name() + " owns the room now.");
}

// Those whose connection has dropped hold nobody up, once the room has stopped waiting for them.
bool is_everyone_ready(const GroupContext& context, const HostedRoom& hosted) {
  if (hosted.room.all_seats().awaits_anyone()) return false;
  bool is_anyone_ready = false;
  for (const auto& [id, peer] : hosted.players) {
    const PeerConnection& client = context.connections.at(peer);
    const bool is_passed_over = is_idle(client) && !hosted.room.options().is_owned();
    if (!client.link->has_entered() || (!is_ready(client) && !is_passed_over)) return false;
    is_anyone_ready = is_anyone_ready || is_ready(client);
  }
  return is_anyone_ready;
}

}  // namespace

void keep_up_group(const GroupContext& context, HostedRoom& hosted, MessageWriter& writer) {
  constexpr std::size_t max_people_in_small_room = 64;
  const Tick interval_ticks = hosted.links.size() > max_people_in_small_room ? 30 : 5;
  const Tick turn = context.now() + hosted.own_turn;
  if (turn % interval_ticks != 0) return;
  hosted.attendance.age_ticks += interval_ticks;
  if (turn % ticks_per_second == 0) watch_for_idlers(context, hosted);
  serve_queue(context, hosted, interval_ticks);
  pass_on_ownership(context, hosted);
  settle_vote(context, hosted);
  if (hosted.room.group().waits && is_everyone_ready(context, hosted)) hosted.start(context.log);
  tell_group(context, hosted, writer);
}

}  // namespace mastaba
