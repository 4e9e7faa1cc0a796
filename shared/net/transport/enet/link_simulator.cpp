#include "net/transport/enet/link_simulator.hpp"

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// In each direction. It also limits how many are read from a relay at a time.
constexpr std::size_t max_delayed_datagrams = 4096;

}  // namespace

LinkSimulator::LinkSimulator(EnetHost& host, const LinkConditions& conditions, std::uint64_t seed)
    : host_(host), conditions_(conditions), impairment_(seed) {
  host.divert_arrivals(std::bind_front(&LinkSimulator::hold_arrival, this));
}

LinkSimulator::~LinkSimulator() {
  for (const auto& [server, relay] : relays_) {
    for (const auto& [due, datagram] : relay.outgoing) send_datagram(host_.socket(), server, datagram);
  }
}

void LinkSimulator::service(Time now, Time read_deadline) {
  now_ = now;
  if (!is_perfect()) {
    for (const ENetPeer& peer : host_.peers()) {
      const Address address = address_from(peer.address);
      if (!is_vacant(peer)) host_.redirect(address, route_to(server_behind(address)));
    }
  }
  forward_outgoing();
  for (auto& [server, relay] : relays_) deliver_incoming(relay);
  host_.service(now, read_deadline);
  forward_outgoing();
  if (is_perfect()) close_idle_relays();
}

void LinkSimulator::flush() {
  host_.flush();
  if (now_) forward_outgoing();
}

Address LinkSimulator::route_to(const Address& server) {
  if (is_perfect() && !relays_.contains(server)) return server;
  try {
    return relays_[server].socket.address();
  } catch (const InputError&) {
    return server;  // The system has no socket to spare, so the link stays direct until it has.
  }
}

Address LinkSimulator::server_behind(const Address& route) const {
  for (const auto& [server, relay] : relays_) {
    if (relay.socket.address() == route) return server;
  }
  return route;
}

bool LinkSimulator::hold_arrival(const Address& from, std::span<const std::byte> datagram) {
  const auto found = relays_.find(from);
  if (found == relays_.end()) return false;
  Relay& relay = found->second;
  // The way out is rounded up to a whole tick, so the way back is shortened by as much.
  enqueue(relay.incoming, datagram, *now_ - relay.outgoing_lateness);
  deliver_incoming(relay);  // The host reads what is due already within this same service.
  return true;
}

void LinkSimulator::enqueue(DelayQueue& queue, std::span<const std::byte> datagram, Time start) {
  if (queue.size() >= max_delayed_datagrams) return;
  for (const Time travel : impairment_.travel_times(conditions_))
    queue.emplace(start + travel, std::vector(datagram.begin(), datagram.end()));
}

void LinkSimulator::forward_outgoing() {
  for (auto& [server, relay] : relays_) {
    const std::uint16_t host_port = local_address(host_.socket()).port;
    for (std::size_t count = 0; count < max_delayed_datagrams; ++count) {
      const auto datagram = relay.socket.receive();
      if (!datagram) break;
      if (datagram->from.port == host_port) enqueue(relay.outgoing, datagram->bytes, *now_);
    }
    while (!relay.outgoing.empty() && relay.outgoing.begin()->first <= *now_) {
      const auto due = relay.outgoing.extract(relay.outgoing.begin());
      relay.outgoing_lateness = *now_ - due.key();
      send_datagram(host_.socket(), server, due.mapped());
    }
  }
}

void LinkSimulator::deliver_incoming(Relay& relay) {
  while (!relay.incoming.empty() && relay.incoming.begin()->first <= *now_) {
    const auto due = relay.incoming.extract(relay.incoming.begin());
    relay.socket.send({any_loopback_port.ip, local_address(host_.socket()).port}, due.mapped());
  }
}

// A relay stays until it has passed on all that it holds, so that clearing the conditions loses nothing.
void LinkSimulator::close_idle_relays() {
  const auto is_idle = [](const auto& entry) {
    return entry.second.outgoing.empty() && entry.second.incoming.empty();
  };
  for (const auto& entry : relays_) {
    if (is_idle(entry)) host_.redirect(entry.second.socket.address(), entry.first);
  }
  std::erase_if(relays_, is_idle);
}

}  // namespace mastaba
