#include "server/host/clients.hpp"

#include <fmt/format.h>

namespace mastaba {

Clients::Clients(const Game& game, SecureServer& transport, Access access, Rooms& rooms, ServerStats& stats,
                 Log log)
    : admission(game, std::move(access), transport.public_key()),
      transport_(transport),
      rooms_(rooms),
      stats_(stats),
      log_(std::move(log)) {}

void Clients::handle(const TransportEvent& event) {
  if (event.kind == TransportEvent::Kind::Connected) {
    const Address address = transport_.address_of(event.peer);
    connections_[event.peer] = {.connected_at = ticks(), .address = address, .title = address.text()};
    if (farewell) dismiss(event.peer, *farewell);
    return;
  }
  const auto found = connections_.find(event.peer);
  if (found == connections_.end()) return;
  if (event.kind == TransportEvent::Kind::Closed) {
    if (found->second.link != nullptr) log_about(found->second, "lost its connection");
    forget(event.peer);
  } else if (!receive(event.peer, found->second, event.message)) {
    ++stats_.malformed_messages;
  }
}

bool Clients::receive(PeerId peer, Connection& connection, Bytes message) {
  if (connection.link == nullptr) return greet(peer, connection, message);
  if (type_of(message) == wire::Type::Say) return hear(peer, connection, open_message<wire::Say>(message));
  if (type_of(message) != wire::Type::Quit) return connection.link->receive(message);
  if (open_message<wire::Quit>(message) == nullptr) return false;

  log_about(connection, "left");
  Room& room = connection.hosted->room;
  const std::optional<PlayerId> player = connection.link->player();
  transport_.close(peer);
  forget(peer);
  if (player) room.leave(*player);
  return true;
}

bool Clients::hear(PeerId peer, Connection& connection, const wire::Say* say) {
  if (say == nullptr) return false;
  const bool muted = sanction_on(connection.person, Sanction::Kind::Mute) != nullptr;
  connection.speaker.name = name_of(connection);
  const std::optional<ChatLine> line =
      muted ? std::nullopt
            : connection.hosted->chat.hear(connection.speaker, say->text()->string_view(), ticks());
  if (!line) {
    ++stats_.dropped_chat_lines;
    transport_.send(peer, Delivery::Reliable,
                    writer_.said({"server", muted ? "that was not sent: you are muted"
                                                  : "that was not sent: the chat is too fast"}));
  } else if (!line->text.empty()) {
    log_about(connection, fmt::format("says {:?}", line->text));
    const Bytes said = writer_.said(*line);
    for (const auto& [listener, link] : connection.hosted->links)
      transport_.send(listener, Delivery::Reliable, said);
  }
  return true;
}

void Clients::announce(const HostedRoom& hosted, std::string_view text) {
  const Bytes said = writer_.said({"server", std::string(text)});
  for (const auto& [listener, link] : hosted.links) transport_.send(listener, Delivery::Reliable, said);
}

void Clients::dismiss(PeerId peer, const Refusal& why) {
  if (!farewell) log_about(connections_.at(peer), "was turned away: " + why.text);
  transport_.send(peer, Delivery::Reliable, writer_.farewell(why.reason, why.text));
  transport_.close(peer);
  forget(peer);
}

void Clients::expel(PeerId peer, const Refusal& why) {
  Room& room = connections_.at(peer).hosted->room;
  const std::optional<PlayerId> player = connections_.at(peer).link->player();
  dismiss(peer, why);
  if (player) room.leave(*player);
}

void Clients::forget(PeerId peer) {
  const Connection& connection = connections_.at(peer);
  if (HostedRoom* hosted = connection.hosted) {
    tell_of_visit({connection.person, name_of(connection), hosted->name()});
    if (const std::optional<PlayerId>& player = connection.link->player()) {
      hosted->room.drop(*player);
      hosted->players.erase(*player);
    }
    hosted->links.erase(peer);
    --admitted_;
  }
  connections_.erase(peer);
}

void Clients::dismiss_all(const HostedRoom* hosted, const Refusal& why) {
  if (hosted == nullptr) {
    while (!connections_.empty()) dismiss(connections_.begin()->first, why);
  } else {
    while (!hosted->links.empty()) dismiss(hosted->links.begin()->first, why);
  }
}

void Clients::dismiss_spectators(const HostedRoom& hosted, const Refusal& why) {
  std::vector<PeerId> spectators;
  for (const auto& [peer, link] : hosted.links) {
    if (!link.player()) spectators.push_back(peer);
  }
  for (const PeerId peer : spectators) dismiss(peer, why);
}

void Clients::dismiss_overdue() {
  std::vector<PeerId> overdue;
  for (const auto& [peer, connection] : connections_) {
    const bool mute = connection.link == nullptr && ticks() - connection.connected_at > hello_timeout_ticks;
    if (mute || (connection.link != nullptr && connection.link->overdue())) overdue.push_back(peer);
  }
  for (const PeerId peer : overdue) dismiss(peer, {wire::Reason::TooSlow, "joining took too long"});
}

void Clients::kick(HostedRoom& hosted, PlayerId id, std::string_view reason) {
  std::vector<PeerId> peers;
  for (const auto& [peer, link] : hosted.links) {
    if (connections_.at(peer).person.id == id) peers.push_back(peer);
  }
  const std::string text = fmt::format("an admin has removed you{}{}", reason.empty() ? "" : ": ", reason);
  for (const PeerId peer : peers) expel(peer, {wire::Reason::Kicked, text});
  hosted.room.leave(id);
}

Sanctions Clients::set_sanctions(Sanctions sanctions) {
  std::swap(sanctions_, sanctions);
  std::vector<std::pair<PeerId, Refusal>> banned;
  for (const auto& [peer, connection] : connections_) {
    if (connection.link == nullptr) continue;
    if (const std::optional<Refusal> ban = ban_on(connection.person)) banned.emplace_back(peer, *ban);
  }
  for (const auto& [peer, ban] : banned) expel(peer, ban);
  for (HostedRoom& hosted : rooms_) free_seats_of_banned(hosted);
  return sanctions;
}

void Clients::free_seats_of_banned(HostedRoom& hosted) {
  std::vector<PlayerId> banned;
  for (const auto& [id, seat] : hosted.room.all_seats()) {
    if (!hosted.players.contains(id) && ban_on(seat.person)) banned.push_back(id);
  }
  for (const PlayerId id : banned) hosted.room.leave(id);
}

std::string Clients::name_of(const Connection& connection) {
  const std::optional<PlayerId>& player = connection.link->player();
  if (!player) return connection.speaker.name;
  return std::string(connection.hosted->room.all_seats().find(*player)->name.view());
}

const Sanction* Clients::sanction_on(const Person& person, Sanction::Kind kind) const {
  return sanctions_.empty() ? nullptr : sanctions_.find(kind, person, admission.access.unix_time_s());
}

std::optional<Refusal> Clients::ban_on(const Person& person) const {
  const Sanction* ban = sanction_on(person, Sanction::Kind::Ban);
  if (ban == nullptr) return std::nullopt;
  std::string text = "you are banned from this server";
  if (ban->expires_unix_s)
    text +=
        fmt::format(" for {} more min", (*ban->expires_unix_s - admission.access.unix_time_s() - 1) / 60 + 1);
  if (!ban->reason.empty()) text += ": " + ban->reason;
  return Refusal{wire::Reason::Banned, text};
}

void Clients::complete(RoomReport& report, const HostedRoom& hosted) const {
  report.asks_password = !password_of(&hosted).empty();
  const auto link_of = [](const Connection& connection) {
    return LinkReport{connection.address, connection.link->round_trip_ms(), connection.link->loss()};
  };
  const auto is_muted = [&](const Person& person) {
    return sanction_on(person, Sanction::Kind::Mute) != nullptr;
  };
  for (PlayerReport& player : report.players) {
    player.muted = !player.server_bot && is_muted(player.person);
    const auto peer = hosted.players.find(player.person.id);
    if (peer != hosted.players.end()) player.link = link_of(connections_.at(peer->second));
  }
  for (const auto& [peer, link] : hosted.links) {
    if (link.player()) continue;
    const Connection& connection = connections_.at(peer);
    report.spectators.push_back({.person = connection.person,
                                 .name = connection.speaker.name,
                                 .connected = true,
                                 .muted = is_muted(connection.person),
                                 .link = link_of(connection)});
  }
}

void Clients::log_about(const Connection& connection, std::string_view what) {
  if (client_lines_.take(ticks())) {
    log_(LogLevel::Info, fmt::format("{} {}", connection.title, what));
  } else {
    ++unlogged_lines_;
  }
}

void Clients::summarise_log() {
  if (const std::uint64_t lines = std::exchange(unlogged_lines_, 0); lines > 0) {
    log_(LogLevel::Warning, fmt::format("lines about clients left out of the log: {}", lines));
  }
  const std::uint64_t bad = stats_.malformed_messages + transport_.traffic().dropped_datagrams;
  if (const std::uint64_t more = bad - std::exchange(logged_bad_packets_, bad); more > 0) {
    log_(LogLevel::Warning, fmt::format("packets dropped as malformed or over a limit: {}", more));
  }
}

}  // namespace mastaba
