// How Clients takes a newcomer from its Hello to a place in a room.

#include <fmt/format.h>

#include <cstring>

#include "server/access/user_text.hpp"
#include "server/host/clients.hpp"

namespace mastaba {

bool Clients::is_gateway(const Address& address) const {
  return admission.access.gateway && admission.access.gateway->ip == address.ip;
}

const std::string& Clients::password_of(const HostedRoom* hosted) const {
  return hosted != nullptr && hosted->room.options().password ? *hosted->room.options().password
                                                              : admission.access.password;
}

bool Clients::greet(PeerId peer, Connection& connection, Bytes hello) {
  const auto verdict = admission.read_hello(transport_.key_of(peer), hello);
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) refuse(peer, *refusal);
  if (const auto* applicant = std::get_if<Applicant>(&verdict)) {
    connection.id = applicant->id;
    const auto place = find_place(connection, *applicant);
    if (const auto* refusal = std::get_if<Refusal>(&place)) {
      refuse(peer, *refusal);
    } else {
      admit(peer, connection, *std::get<HostedRoom*>(place), *applicant);
    }
  }
  return !std::holds_alternative<Malformed>(verdict);
}

std::variant<HostedRoom*, Refusal> Clients::find_place(const Connection& connection,
                                                       const Applicant& applicant) {
  if (std::optional<Refusal> ban = ban_on(connection)) return *ban;
  HostedRoom* hosted = rooms_.choose_for(applicant);
  if (auto refusal = admission.check_password(applicant, password_of(hosted), connection.address, ticks()))
    return *refusal;
  if (hosted != nullptr && applicant.player && hosted->room.is_seated(*applicant.player)) return hosted;

  if (applicant.only_to_resume) return expired_token();
  if (draining)
    return Refusal{wire::Reason::Draining, "the server takes no new players, since it is about to stop"};
  if (overloaded) return Refusal{wire::Reason::Overloaded, "the server is too busy for new players"};
  if (admitted_ >= admission.access.max_clients) return Refusal{wire::Reason::Full, "the server is full"};
  if (hosted == nullptr && applicant.map_to_open) {
    const auto opened = rooms_.open_for(
        applicant, is_gateway(connection.address) ? std::nullopt : std::optional(connection.address));
    if (const auto* refusal = std::get_if<Refusal>(&opened)) return *refusal;
    tell(std::get<RoomNews>(opened));
    hosted = rooms_.find(applicant.room);
  }
  if (hosted == nullptr) {
    return Refusal{wire::Reason::UnknownRoom,
                   applicant.room.empty() ? "the server lists no room: give the name of one"
                                          : "the server has no room named " + quoted_text(applicant.room)};
  }
  if (std::optional<Refusal> refusal = hosted->refusal_of(applicant)) return *refusal;
  return hosted;
}

void Clients::admit(PeerId peer, Connection& connection, HostedRoom& hosted, const Applicant& applicant) {
  transport_.keep(peer);
  ++admitted_;
  connection.speaker = {clean_text(applicant.name, sizeof(PlayerName)), !applicant.player,
                        connection.address};
  if (is_gateway(connection.address)) {
    // Its id stands in for the address that is hidden.
    std::memcpy(connection.speaker.address.ip.data(), &connection.id, sizeof(PlayerId));
    if (!std::exchange(warned_of_gateway_, true)) {
      log_(LogLevel::Warning,
           fmt::format(
               "a client comes from the gateway {}, so a proxy such as Docker's may hide players' addresses; "
               "limits and bans by address do not hold for those players",
               connection.address.ip_text()));
    }
  }
  const bool returns = applicant.player && hosted.room.entity_of(*applicant.player);
  attach(peer, connection, hosted, applicant);
  connection.title =
      fmt::format("{} ({}) at {}", applicant.player ? quoted_text(connection.speaker.name) : "a spectator",
                  player_id_text(connection.id), connection.title);
  log_about(connection, fmt::format("{} room {:?}", returns ? "is back in" : "joined", hosted.name()));
}

void Clients::attach(PeerId peer, Connection& connection, HostedRoom& hosted, const Applicant& applicant) {
  if (const std::optional<PlayerId>& id = applicant.player) {
    if (const auto old = hosted.players.find(*id); old != hosted.players.end()) {
      dismiss(old->second, {wire::Reason::Replaced, "the same player has connected from somewhere else"});
    }
    connection.speaker.name = hosted.room.seat(*id, applicant.name).view();
    hosted.players[*id] = peer;
  }
  const ClientLink::Shared shared{transport_, writer_, fresh_inputs_, stats_, hosted.room, hosted.feed};
  connection.hosted = &hosted;
  connection.link =
      &hosted.links.try_emplace(peer, shared, peer, applicant.player, hosted.next_turn++).first->second;
  connection.link->welcome();
}

void Clients::move(HostedRoom& from, HostedRoom& to) {
  while (!from.links.empty()) {
    const PeerId peer = from.links.begin()->first;
    Connection& connection = connections_.at(peer);
    const Applicant applicant{.player = connection.link->player(), .name = connection.speaker.name};
    if (const std::optional<Refusal> refusal = to.refusal_of(applicant)) {
      dismiss(peer, *refusal);
    } else {
      from.links.erase(peer);
      attach(peer, connection, to, applicant);
    }
  }
}

void Clients::refuse(PeerId peer, const Refusal& refusal) {
  ++stats_.refused_clients;
  ++stats_.refusals.at(static_cast<std::size_t>(refusal.reason));
  dismiss(peer, refusal);
}

}  // namespace mastaba
