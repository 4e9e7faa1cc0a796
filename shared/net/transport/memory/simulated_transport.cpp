#include "net/transport/memory/simulated_transport.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace mastaba {
namespace {

constexpr Time simulated_ping_interval = std::chrono::milliseconds{250};

Time simulated_repeat_interval(Time round_trip, int attempts) {
  const Time first = round_trip * 3 / 2 + std::chrono::milliseconds{20};
  const Time longest = std::max<Time>(first, std::chrono::milliseconds{500});
  return std::min(first * (1 << std::min(attempts, 5)), longest);
}

}  // namespace

SimulatedTransport::SimulatedTransport(std::shared_ptr<SimulatedWires> wires, const Address& address,
                                       const std::optional<ListenLimits>& limits)
    : wires_(std::move(wires)),
      address_(address),
      limits_(limits),
      inbox_(limits ? TransportInbox(limits->max_messages_per_tick) : TransportInbox()) {
  if (limits_) limits_->check();
  wires_->attach(address_);
}

PeerId SimulatedTransport::connect(const Address& server) {
  if (limits_) throw std::logic_error("a listening transport makes no connections");
  std::vector<Connection*> attempts;
  for (const auto& [peer, known] : by_peer_)
    if (known->state == State::Connecting) attempts.push_back(known);
  if (attempts.size() >= max_connection_attempts) report_closed(*attempts.front(), State::Gone);

  const std::uint64_t id = wires_->new_connection();
  const PeerId peer = inbox_.add_peer(server);
  connections_[id] = {id, server, State::Connecting, peer};
  by_peer_[peer] = &connections_[id];
  return peer;
}

void SimulatedTransport::close(PeerId peer) {
  inbox_.remove_peer(peer);
  const auto known = by_peer_.extract(peer);
  if (!known) return;
  Connection& connection = *known.mapped();
  connection.state = connection.state == State::Open ? State::Closing : State::Gone;
  queue_close(connection);
}

void SimulatedTransport::service(Time now) {
  inbox_.begin_tick();
  while (auto datagram = wires_->receive(address_, now)) receive(std::move(*datagram));

  for (auto& [id, connection] : connections_) {
    if (!connection.deadline) connection.deadline = wires_->now() + timeout_in(connection.state);
    if (wires_->now() >= *connection.deadline) report_closed(connection, State::Gone);
  }
  std::erase_if(connections_, [](const auto& entry) { return entry.second.state == State::Gone; });
  flush();
}

void SimulatedTransport::send(PeerId peer, Delivery delivery, std::span<const std::byte> message) {
  check_message_size(message);
  const auto known = by_peer_.find(peer);
  if (known == by_peer_.end() || known->second->state != State::Open) return;
  Connection& connection = *known->second;
  if (delivery == Delivery::Unreliable) {
    connection.unsent.push_back({.kind = Kind::Unreliable, .message = {message.begin(), message.end()}});
  } else if (connection.backlog.has_room_for(message.size())) {
    queue_reliable(connection, Kind::Reliable, message);
  } else {
    abort_peer(connection);
  }
}

void SimulatedTransport::flush() {
  for (auto& [id, connection] : connections_)
    if (connection.state != State::Gone) transmit_due(connection);
}

std::size_t SimulatedTransport::unacknowledged_bytes(PeerId peer) const {
  const auto known = by_peer_.find(peer);
  return known == by_peer_.end() ? 0 : known->second->backlog.bytes;
}

Time SimulatedTransport::timeout_in(State state) {
  if (state == State::Connecting) return connect_timeout;
  if (state == State::Accepting) return half_open_timeout;
  return state == State::Open ? silence_timeout : close_timeout;
}

void SimulatedTransport::queue_close(Connection& connection) {
  connection.deadline.reset();
  connection.unsent.clear();
  queue_reliable(connection, Kind::Close, {});
}

void SimulatedTransport::queue_reliable(Connection& connection, Kind kind,
                                        std::span<const std::byte> message) {
  const std::uint64_t sequence = connection.next_to_send;
  ++connection.next_to_send;
  connection.unacknowledged[sequence].datagram = {
      .kind = kind, .sequence = sequence, .message = {message.begin(), message.end()}};
  connection.backlog.add(message.size());
}

void SimulatedTransport::receive(SimulatedDatagram datagram) {
  traffic_.received_bytes += datagram.size();
  if (datagram.kind == Kind::Connect) {
    admit(datagram);
    return;
  }
  const auto found = connections_.find(datagram.connection);
  if (found == connections_.end() || found->second.state == State::Gone) {
    ++traffic_.stray_datagrams;
    return;
  }

  Connection& connection = found->second;
  if (connection.state == State::Connecting || connection.state == State::Accepting) open(connection);
  if (connection.state == State::Open) connection.deadline.reset();

  if (datagram.kind == Kind::Acknowledge) {
    acknowledged(connection, datagram);
  } else if (datagram.kind == Kind::Unreliable) {
    deliver(connection, Delivery::Unreliable, datagram.message);
  } else if (datagram.kind == Kind::Reliable || datagram.kind == Kind::Close) {
    take_in_order(connection, std::move(datagram));
  }
}

void SimulatedTransport::admit(const SimulatedDatagram& request) {
  if (connections_.contains(request.connection)) return;
  const std::size_t peers_of_ip = std::ranges::count_if(
      connections_, [&](const auto& entry) { return entry.second.remote.ip == request.from.ip; });
  if (limits_ && limits_->admits(request.from, connections_.size(), peers_of_ip)) {
    connections_[request.connection] = {request.connection, request.from, State::Accepting};
  } else {
    ++traffic_.dropped_datagrams;
  }
}

void SimulatedTransport::open(Connection& connection) {
  if (connection.state == State::Accepting) connection.peer = inbox_.add_peer(connection.remote);
  by_peer_[connection.peer] = &connection;
  connection.state = State::Open;
  connection.ping_at = {};  // The client's first ping ends the handshake.
  inbox_.connected(connection.peer);
}

void SimulatedTransport::acknowledged(Connection& connection, const SimulatedDatagram& acknowledgement) {
  const auto sent = connection.unacknowledged.extract(acknowledgement.sequence);
  if (!sent) return;
  connection.backlog.remove(sent.mapped().datagram.message.size());
  connection.round_trip += (wires_->now() - acknowledgement.sent_at - connection.round_trip) / 4;
  if (connection.state == State::Closing && connection.unacknowledged.empty()) connection.state = State::Gone;
}

void SimulatedTransport::take_in_order(Connection& connection, SimulatedDatagram datagram) {
  const std::uint64_t sequence = datagram.sequence;
  transmit(connection, {.kind = Kind::Acknowledge, .sequence = sequence, .sent_at = datagram.sent_at});
  if (sequence >= connection.next_to_deliver) connection.early[sequence] = std::move(datagram);

  while (const auto next = connection.early.extract(connection.next_to_deliver)) {
    ++connection.next_to_deliver;
    if (next.mapped().kind == Kind::Close) {
      report_closed(connection, State::Gone);
    } else {
      deliver(connection, Delivery::Reliable, next.mapped().message);
    }
  }
}

void SimulatedTransport::deliver(Connection& connection, Delivery delivery,
                                 std::span<const std::byte> message) {
  if (connection.state != State::Open) return;
  const TransportInbox::Verdict verdict = inbox_.message(connection.peer, delivery, message);
  if (verdict != TransportInbox::Verdict::Taken) ++traffic_.dropped_datagrams;
  if (verdict == TransportInbox::Verdict::Flooded) abort_peer(connection);
}

void SimulatedTransport::report_closed(Connection& connection, State next) {
  if (by_peer_.contains(connection.peer)) inbox_.closed(connection.peer);
  by_peer_.erase(connection.peer);
  connection.state = next;
}

// Gives up what is unacknowledged. A Close then takes the place of each, to end the peer's wait for it.
void SimulatedTransport::abort_peer(Connection& connection) {
  report_closed(connection, State::Closing);
  queue_close(connection);
  connection.backlog.bytes = 0;
  for (auto& [sequence, waiting] : connection.unacknowledged)
    waiting.datagram = {.kind = Kind::Close, .sequence = sequence};
}

void SimulatedTransport::transmit_due(Connection& connection) {
  const Time now = wires_->now();
  for (auto& [sequence, waiting] : connection.unacknowledged) {
    if (now < waiting.repeat_at) continue;
    waiting.repeat_at = now + simulated_repeat_interval(connection.round_trip, waiting.attempts);
    ++waiting.attempts;
    waiting.datagram.sent_at = now;
    transmit(connection, waiting.datagram);
  }
  for (SimulatedDatagram& datagram : connection.unsent) transmit(connection, std::move(datagram));
  connection.unsent.clear();

  if (now < connection.ping_at) return;
  Kind kind = Kind::Ping;
  if (connection.state == State::Connecting) kind = Kind::Connect;
  if (connection.state == State::Accepting) kind = Kind::Accept;
  transmit(connection, {.kind = kind});
}

void SimulatedTransport::transmit(Connection& connection, SimulatedDatagram datagram) {
  datagram.connection = connection.id;
  datagram.from = address_;
  connection.ping_at = wires_->now() + simulated_ping_interval;
  traffic_.sent_bytes += datagram.size();
  wires_->send(connection.remote, datagram);
}

}  // namespace mastaba
