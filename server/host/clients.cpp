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
    if (shutting_down) dismiss(event.peer, shutdown_notice());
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
  const bool muted = sanction_on(connection, Sanction::Kind::Mute) != nullptr;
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
  if (!shutting_down) log_about(connections_.at(peer), "was turned away: " + why.text);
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

void Clients::dismiss_overdue() {
  std::vector<PeerId> overdue;
  for (const auto& [peer, connection] : connections_) {
    const bool mute = connection.link == nullptr && ticks() - connection.connected_at > hello_timeout_ticks;
    if (mute || (connection.link != nullptr && connection.link->overdue())) overdue.push_back(peer);
  }
  for (const PeerId peer : overdue) dismiss(peer, {wire::Reason::TooSlow, "joining took too long"});
}

void Clients::kick(HostedRoom& hosted, PlayerId player, std::string_view reason) {
  const auto connected = hosted.players.find(player);
  if (connected == hosted.players.end()) return hosted.room.leave(player);
  expel(connected->second, {wire::Reason::Kicked,
                            fmt::format("an admin has removed you{}{}", reason.empty() ? "" : ": ", reason)});
}

Sanctions Clients::set_sanctions(Sanctions sanctions) {
  std::swap(sanctions_, sanctions);
  std::vector<std::pair<PeerId, Refusal>> banned;
  for (const auto& [peer, connection] : connections_) {
    if (connection.link == nullptr) continue;
    if (const std::optional<Refusal> ban = ban_on(connection)) banned.emplace_back(peer, *ban);
  }
  for (const auto& [peer, ban] : banned) expel(peer, ban);
  return sanctions;
}

const Sanction* Clients::sanction_on(const Connection& connection, Sanction::Kind kind) const {
  return sanctions_.empty()
             ? nullptr
             : sanctions_.find(kind, connection.id, connection.address, admission.access.unix_time_s());
}

std::optional<Refusal> Clients::ban_on(const Connection& connection) const {
  const Sanction* ban = sanction_on(connection, Sanction::Kind::Ban);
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
  for (PlayerReport& player : report.players) {
    const auto peer = hosted.players.find(player.id);
    if (peer == hosted.players.end()) continue;
    const Connection& connection = connections_.at(peer->second);
    player.muted = sanction_on(connection, Sanction::Kind::Mute) != nullptr;
    player.link = {connection.address, connection.link->round_trip_ms(), connection.link->loss()};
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
