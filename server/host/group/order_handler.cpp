#include "server/host/group/order_handler.hpp"

#include <fmt/format.h>

#include "server/host/group/group_reports.hpp"
#include "server/host/group/lobby_choices.hpp"
#include "server/host/group/places.hpp"
#include "server/host/group/typed_orders.hpp"
#include "server/host/group/voting.hpp"
#include "sim/teams/team_balance.hpp"

namespace mastaba {
namespace {

void require_lobby(const HostedRoom& hosted) {
  if (!hosted.room.group().waits) throw InputError("That can only be done in the lobby.");
}

}  // namespace

void OrderHandler::try_for(PeerConnection& client, const std::function<void()>& work) {
  if (!client.attendee.orders.take(context_.now())) return;
  client.attendee.idle_ticks = 0;
  try {
    // The other server would open the room as it was before the order.
    if (client.hosted->frozen_ticks_left > 0)
      throw InputError("The room is moving to another server: try again.");
    work();
  } catch (const InputError& error) {
    context_.connections.notify(client, error.what());
  } catch (const std::exception& error) {
    // The rules have failed to make a world, and the room goes on as it was.
    context_.connections.log_about(client, fmt::format("asked for a match on which the rules fail: {:?}",
                                                       std::string_view(error.what())));
    context_.connections.notify(client, "The game's rules fail on that.");
  }
}

void OrderHandler::receive(PeerConnection& client, const Order& order) {
  try_for(client, [&] { follow(client, order); });
}

void OrderHandler::receive(PeerConnection& client, const TypedCommand& command) {
  try_for(client, [&] {
    if (const std::optional<Order> order = order_typed(command)) {
      follow(client, *order);
      return;
    }
    const RoomOptions& options = client.hosted->room.options();
    const Rights rights{options.has_votes(), options.has_lobby(), is_owner(*client.hosted, client.person),
                        context_.is_moderator(client.person)};
    for (const std::string& line : help_lines(rights)) context_.connections.notify(client, line);
  });
}

void OrderHandler::follow(PeerConnection& client, const Order& order) {
  const bool is_paused = client.hosted->room.group().paused_until != 0;
  const bool owns = is_owner(*client.hosted, client.person);
  const bool moderates = context_.is_moderator(client.person);
  switch (order.action) {
    case Order::Action::Ready:
    case Order::Action::Unready:
      return set_ready(client, order.action == Order::Action::Ready);
    case Order::Action::Watch:
      return begin_watching(context_, client);
    case Order::Action::Play:
      return join_queue(context_, client);
    case Order::Action::LeaveQueue:
      return leave_queue(client);
    case Order::Action::CallNextMap:
      return call_vote(context_, client, Ballot::Question::NextMap);
    case Order::Action::CallRestart:
      return call_vote(context_, client, Ballot::Question::Restart);
    case Order::Action::CallPause:
      return call_vote(context_, client, is_paused ? Ballot::Question::Resume : Ballot::Question::Pause);
    case Order::Action::CallKick:
      return call_vote(context_, client, Ballot::Question::Kick, find_target(client, order));
    case Order::Action::VoteYes:
      return answer_vote(client, Ballot::Answer::Yes);
    case Order::Action::VoteNo:
      return answer_vote(client, Ballot::Answer::No);
    case Order::Action::Kick:
    case Order::Action::ChangeMap:
      if (!owns && !moderates) throw InputError("Only the room's owner or a moderator can do that.");
      return owns ? follow_owner(client, order) : follow_moderator(client, order);
    case Order::Action::Mute:
    case Order::Action::Ban:
      if (!moderates) throw InputError("Only a moderator can do that.");
      return follow_moderator(client, order);
    default:
      if (!owns) throw InputError("Only the room's owner can do that.");
      return follow_owner(client, order);
  }
}

void OrderHandler::follow_owner(const PeerConnection& client, const Order& order) {
  HostedRoom& hosted = *client.hosted;
  const std::span<const Round> offered = context_.rooms.offered_in(hosted);
  switch (order.action) {
    case Order::Action::Start:
      require_lobby(hosted);
      count_new_match(hosted);
      return hosted.start(context_.log);
    case Order::Action::Restart:
    case Order::Action::ToLobby:
      count_new_match(hosted);
      return hosted.restart(
          order.action == Order::Action::Restart ? Room::Start::AtOnce : Room::Start::InLobby, context_.log);
    case Order::Action::ChangeMap:
      count_new_match(hosted);
      return choose_in_lobby(hosted, offered, "map", order.text, context_.log);
    case Order::Action::Choose:
      require_lobby(hosted);
      if (order.key == "map" || order.key == "mode") count_new_match(hosted);
      return choose_in_lobby(hosted, offered, order.key, order.text, context_.log);
    case Order::Action::SetTeam:
      return set_team(client, order);
    case Order::Action::Kick:
      return expel(hosted, context_.connections, find_target(client, order).person.account,
                   "the room's owner has removed you");
    default:
      return set_locked(hosted, order.action == Order::Action::Lock);
  }
}

void OrderHandler::follow_moderator(const PeerConnection& client, const Order& order) {
  ModeratorOrder checked{order.action, client.person.account, client.hosted->name(), {}, order.number};
  if (order.action == Order::Action::ChangeMap) {
    // Any other name could be the path of a file.
    const std::vector<std::string> maps = maps_for_moderators(client.hosted->room);
    const auto map =
        std::ranges::find_if(maps, [&](const std::string& one) { return same_name(one, order.text); });
    if (map == maps.end()) throw InputError(fmt::format("The map can be {}.", fmt::join(maps, ", ")));
    count_new_match(*client.hosted);
    checked.map = *map;
  } else {
    const Member target = find_target(client, order);
    if (order.action != Order::Action::Kick && (order.number < 1 || order.number > max_sanction_minutes))
      throw InputError(fmt::format("That can last from 1 to {} minutes.", max_sanction_minutes));
    // A new mute would replace an admin's longer one.
    if (order.action == Order::Action::Mute && context_.admission.is_muted(target.person))
      throw InputError(target.name + " is muted already.");
    checked.target = target.person.account;
    if (order.action == Order::Action::Kick) keep_out(*client.hosted, checked.target);
  }
  on_moderator_order(checked);
}

void OrderHandler::set_ready(const PeerConnection& client, bool ready) const {
  require_lobby(*client.hosted);
  if (!client.link->player()) throw InputError("Only players get ready.");
  Room& room = client.hosted->room;
  room.change_group([&](GroupNote& group) {
    std::erase_if(group.ready, [&](PlayerId seat) {
      return seat == client.person.id || room.all_seats().find(seat) == nullptr;
    });
    if (ready) group.ready.insert(client.person.id);
  });
}

void OrderHandler::set_locked(HostedRoom& hosted, bool locked) const {
  if (locked == hosted.room.group().locked) return;
  hosted.room.change_group([&](GroupNote& group) {
    group.locked = locked;
    group.admitted = locked ? accounts_in(hosted, context_.connections) : std::set<PlayerId>();
  });
  context_.connections.notify_room(hosted,
                                   locked ? "The room is locked to newcomers." : "The room is open again.");
}

void OrderHandler::set_team(const PeerConnection& client, const Order& order) const {
  require_lobby(*client.hosted);
  Room& room = client.hosted->room;
  const Member member = find_member(client, order);
  if (order.number < 0 || order.number >= std::ssize(teams::all(room.world())))
    throw InputError("There is no such team.");
  if (!room.world().alive(member.entity)) throw InputError(member.name + " is not in the match.");
  room.submit(room.world().game().command(SetTeam{static_cast<std::uint8_t>(order.number)}, member.entity));
  ++client.hosted->attendance.revision;
}

Member OrderHandler::find_member(const PeerConnection& client, const Order& order) const {
  if (!client.hosted->attendance.searches.take(context_.now()))
    throw InputError("The room is busy: try again.");
  return member_named(order, *client.hosted, context_.connections);
}

Member OrderHandler::find_target(const PeerConnection& client, const Order& order) const {
  Member target = find_member(client, order);
  if (target.is_bot) throw InputError(target.name + " is a bot.");
  if (target.person.account == client.person.account) throw InputError("That is you.");
  if (context_.is_moderator(target.person)) throw InputError(target.name + " is a moderator.");
  return target;
}

void OrderHandler::count_new_match(HostedRoom& hosted) const {
  if (!hosted.attendance.new_matches.take(context_.now())) throw InputError("That was too quick: try again.");
}

}  // namespace mastaba
