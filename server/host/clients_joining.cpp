// How Clients takes a newcomer from its Hello to a place in a room.

#include <fmt/format.h>

#include <cstring>

#include "server/host/clients.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

Refusal no_such_room(std::string_view name) {
  if (name.empty()) return {wire::Reason::UnknownRoom, "the server lists no room: give the name of one"};
  // The text is logged, and an invitation may be used again.
  if (RoomIds::is_invitation(name))
    return {wire::Reason::UnknownRoom, "the private room of that invitation is not open"};
  return {wire::Reason::UnknownRoom, "the server has no room named " + quoted_text(name)};
}

}  // namespace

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
    connection.person = {applicant->id, applicant->account, connection.address};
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
  if (std::optional<Refusal> ban = ban_on(connection.person)) {
    tell_of_visit({connection.person});
    return *ban;
  }
  HostedRoom* hosted = rooms_.choose_for(applicant);
  const Seat* seat =
      hosted != nullptr && applicant.player ? hosted->room.all_seats().find(*applicant.player) : nullptr;
  // The handshake has proved the key that this room once admitted. A save's players may come from anywhere.
  if (seat != nullptr && !seat->kept_by_save) return hosted;
  if (auto refusal = admission.check_password(applicant, password_of(hosted), connection.address, ticks()))
    return *refusal;
  if (seat != nullptr) return hosted;

  if (std::optional<Refusal> refusal = refusal_of_newcomer(connection, applicant)) return *refusal;
  if (hosted == nullptr && applicant.map_to_open) {
    const std::optional<Address> opener =
        is_gateway(connection.address) ? std::nullopt : std::optional(connection.address);
    const auto opened = rooms_.open_for(applicant, opener);
    if (const auto* refusal = std::get_if<Refusal>(&opened)) return *refusal;
    hosted = std::get<HostedRoom*>(opened);
    const RoomOptions& room = hosted->room.options();
    tell({RoomNews::Kind::OpenedByPlayer, room.name, room.file_id(), room.rotation.at(0), opener});
  }
  if (hosted == nullptr) return no_such_room(applicant.room);
  if (std::optional<Refusal> refusal = hosted->refusal_of(applicant)) return *refusal;
  return hosted;
}

std::optional<Refusal> Clients::refusal_of_newcomer(const Connection& connection,
                                                    const Applicant& applicant) const {
  const Access& access = admission.access;
  if (applicant.only_to_resume) return expired_token();
  if (draining)
    return Refusal{wire::Reason::Draining, "the server takes no new players, since it is about to stop"};
  if (overloaded) return Refusal{wire::Reason::Overloaded, "the server is too busy for new players"};
  if (admitted_ >= access.max_clients) return Refusal{wire::Reason::Full, "the server is full"};

  const Address& from = connection.address;
  const bool is_limited =
      applicant.player && !is_gateway(from) && (access.limit_loopback || !from.is_loopback());
  if (is_limited && rooms_.seats_held_by(from) >= access.max_seats_per_address) {
    return Refusal{wire::Reason::Full,
                   fmt::format("this address holds as many places as it may ({}); the place of a player who "
                               "has dropped is free after a minute",
                               access.max_seats_per_address)};
  }
  return std::nullopt;
}

void Clients::hide_gateway(Connection& connection) {
  // Its account stands in for the address that is hidden.
  std::memcpy(connection.speaker.address.ip.data(), &connection.person.account, sizeof(PlayerId));
  if (warned_of_gateway_) return;
  warned_of_gateway_ = true;
  log_(LogLevel::Warning,
       fmt::format("a client comes from the gateway {}, so a proxy such as Docker's may hide players' "
                   "addresses; limits and bans by address do not hold for those players",
                   connection.address.ip_text()));
}

void Clients::admit(PeerId peer, Connection& connection, HostedRoom& hosted, const Applicant& applicant) {
  transport_.keep(peer);
  ++admitted_;
  connection.speaker = {clean_text(applicant.name, sizeof(PlayerName)), !applicant.player,
                        connection.address};
  if (connection.speaker.name.empty()) connection.speaker.name = "Spectator";
  if (is_gateway(connection.address)) hide_gateway(connection);

  const bool returns = applicant.player && hosted.room.entity_of(*applicant.player);
  if (const std::optional<PlayerId>& id = applicant.player) {
    if (const auto old = hosted.players.find(*id); old != hosted.players.end())
      dismiss(old->second, {wire::Reason::Replaced, "the same player has connected from somewhere else"});
    connection.speaker.name = hosted.room.seat(connection.person, applicant.name).view();
    hosted.players[*id] = peer;
  }
  const ClientLink::Shared shared{transport_, writer_, fresh_inputs_, stats_, hosted.room, hosted.feed};
  connection.hosted = &hosted;
  connection.link =
      &hosted.links.try_emplace(peer, shared, peer, applicant.player, hosted.next_turn++).first->second;
  connection.link->welcome();

  connection.title =
      fmt::format("{}{} ({}) at {}", applicant.player ? "" : "a spectator, ",
                  quoted_text(connection.speaker.name), player_id_text(applicant.id), connection.title);
  log_about(connection, fmt::format("{} room {:?}", returns ? "is back in" : "joined", hosted.name()));
  tell_of_visit({connection.person, connection.speaker.name, hosted.name()});
}

void Clients::refuse(PeerId peer, const Refusal& refusal) {
  ++stats_.refused_clients;
  ++stats_.refusals.at(static_cast<std::size_t>(refusal.reason));
  dismiss(peer, refusal);
}

}  // namespace mastaba
