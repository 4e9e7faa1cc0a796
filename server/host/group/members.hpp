#pragma once

#include "server/host/connection_table.hpp"

// The people and bots of a room, and sending someone away from it.

namespace mastaba {

constexpr Tick kick_ticks = Tick{10} * 60 * ticks_per_second;

struct Member {
  Person person;
  std::string name;
  EntityId entity;
  const PeerConnection* client = nullptr;  // null for a bot, and for a player who has dropped
  bool is_spectator = false;
  bool is_bot = false;
};

// Players, then bots, then spectators. Whoever is changing between playing and watching counts as a
// spectator.
std::vector<Member> members_of(const HostedRoom& hosted, const ConnectionTable& connections);
// Whom the order names, by tag or else by name. Throws InputError.
Member member_named(const Order& order, const HostedRoom& hosted, const ConnectionTable& connections);
// The accounts that have a seat, a connection or a kept place.
std::set<PlayerId> accounts_in(const HostedRoom& hosted, const ConnectionTable& connections);
bool is_ready(const PeerConnection& client);

// Takes the connection, the seat and the kept place of everyone who gets a refusal.
void remove_people(HostedRoom& hosted, ConnectionTable& connections,
                   const std::function<std::optional<Refusal>(const Person&)>& refusal_of);
// For kick_ticks.
void keep_out(HostedRoom& hosted, PlayerId account);
// Removes all that the account has in the room, and keeps it out.
void expel(HostedRoom& hosted, ConnectionTable& connections, PlayerId account, const std::string& why);
// Has the client connect again as a player or as a spectator, and keeps its place meanwhile.
void switch_role(PeerConnection& client, ConnectionTable& connections, const std::string& why);

}  // namespace mastaba
