#include "server/host/group/members.hpp"

#include "text/unicode/user_text.hpp"

namespace mastaba {

std::vector<Member> members_of(const HostedRoom& hosted, const ConnectionTable& connections) {
  std::vector<Member> members;
  for (const auto& [id, seat] : hosted.room.all_seats()) {
    const auto peer = hosted.players.find(id);
    members.push_back({seat.person, std::string(seat.name.view()), seat.entity,
                       peer != hosted.players.end() ? &connections.at(peer->second) : nullptr});
    members.back().person.account = seat.person.account_or_id();
  }
  hosted.room.world().each<Player, PlayerId>([&](EntityId entity, const Player& player, const PlayerId& id) {
    if (player.server_bot)
      members.push_back(
          {.person = {id, id}, .name = std::string(player.name.view()), .entity = entity, .is_bot = true});
  });
  for (const auto& link : hosted.links) {
    if (link->player()) continue;
    const PeerConnection& client = connections.at(link->peer());
    members.push_back(
        {.person = client.person, .name = client.name(), .client = &client, .is_spectator = true});
  }
  for (const Attendance::Pass& pass : hosted.attendance.passes)
    members.push_back({.person = pass.person, .name = pass.name, .is_spectator = true});
  return members;
}

Member member_named(const Order& order, const HostedRoom& hosted, const ConnectionTable& connections) {
  std::vector<Member> found = members_of(hosted, connections);
  const std::string name = folded_text(order.text);
  std::erase_if(found, [&](const Member& one) {
    if (order.person == 0) return folded_text(one.name) != name;
    return (one.client != nullptr ? one.client->attendee.tag : hosted.tag_of(one.person.id)) != order.person;
  });
  if (found.empty())
    throw InputError(order.person == 0 ? "Nobody here has that name." : "That person has gone.");
  // A spectator may have a player's name.
  const auto is_another = [&](const Member& one) { return one.person.account != found[0].person.account; };
  if (std::ranges::any_of(found, is_another))
    throw InputError("Several have that name. Choose one in the menu, under People.");
  return found[0];
}

std::set<PlayerId> accounts_in(const HostedRoom& hosted, const ConnectionTable& connections) {
  std::set<PlayerId> accounts;
  for (const auto& [id, seat] : hosted.room.all_seats()) accounts.insert(seat.person.account);
  for (const auto& link : hosted.links) accounts.insert(connections.at(link->peer()).person.account);
  for (const Attendance::Pass& pass : hosted.attendance.passes) accounts.insert(pass.person.account);
  return accounts;
}

bool is_ready(const PeerConnection& client) {
  return !client.attendee.needs_lobby || client.hosted->room.group().ready.contains(client.person.id);
}

void remove_people(HostedRoom& hosted, ConnectionTable& connections,
                   const std::function<std::optional<Refusal>(const Person&)>& refusal_of) {
  for (const Member& one : members_of(hosted, connections)) {
    const std::optional<Refusal> why = one.is_bot ? std::nullopt : refusal_of(one.person);
    if (!why) continue;
    if (one.client != nullptr) {
      connections.remove_with_seat(one.client->peer, why);
    } else if (!one.is_spectator) {
      hosted.room.leave(one.person.id);
    }
  }
  std::erase_if(hosted.attendance.passes,
                [&](const Attendance::Pass& pass) { return refusal_of(pass.person).has_value(); });
}

void expel(HostedRoom& hosted, ConnectionTable& connections, PlayerId account, const std::string& why) {
  remove_people(hosted, connections, [&](const Person& one) {
    return one.account == account ? std::optional(Refusal{wire::Reason::Kicked, why}) : std::nullopt;
  });
  keep_out(hosted, account);
}

void keep_out(HostedRoom& hosted, PlayerId account) {
  const Tick now = hosted.room.world().tick();
  hosted.room.change_group([&](GroupNote& group) {
    constexpr std::size_t max_kicked = 1000;
    std::erase_if(group.kicked_until, [&](const auto& kicked) { return kicked.second <= now; });
    if (group.kicked_until.size() < max_kicked) group.kicked_until[account] = now + kick_ticks;
    group.admitted.erase(account);
  });
}

void switch_role(PeerConnection& client, ConnectionTable& connections, const std::string& why) {
  const bool plays = !client.link->player();
  client.hosted->attendance.passes.push_back({client.person, client.name(), plays});
  connections.remove_with_seat(client.peer,
                               Refusal{plays ? wire::Reason::NowPlaying : wire::Reason::NowWatching, why});
}

}  // namespace mastaba
