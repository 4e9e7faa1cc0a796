#include "server/web/web_transport.hpp"

#include <stdexcept>

namespace mastaba {

PeerId WebTransport::connect(const Address& /*server*/) {
  throw std::logic_error("a listening transport makes no connections");
}

void WebTransport::forget(PeerId peer) {
  const Link* link = links_.find(peer);
  if (link == nullptr) return;
  orders_.push_back({WebOrder::Kind::Close, link->socket});
  peers_.erase(link->socket);
  links_.erase(peer);
}

void WebTransport::drop(PeerId peer) {
  forget(peer);
  inbox_.closed(peer);
}

void WebTransport::close(PeerId peer) {
  forget(peer);
  inbox_.remove_peer(peer);
}

void WebTransport::keep(PeerId peer) {
  if (const Link* link = links_.find(peer)) orders_.push_back({WebOrder::Kind::Keep, link->socket});
}

void WebTransport::service(Time /*now*/) {
  inbox_.begin_tick();
  for (const WebEvent& event : server_.take_events()) take(event);
}

void WebTransport::take(const WebEvent& event) {
  if (event.kind == WebEvent::Kind::Query) {
    std::vector<std::byte> answer = answer_ ? answer_(event.from, event.bytes) : std::vector<std::byte>();
    if (!answer.empty()) orders_.push_back({WebOrder::Kind::Answer, event.socket, std::move(answer)});
    return;
  }
  if (event.kind == WebEvent::Kind::Connected) {
    const PeerId peer = inbox_.add_peer(event.from);
    peers_[event.socket] = peer;
    links_.find_or_add(peer) = {event.socket, event.state};
    inbox_.connected(peer);
    return;
  }
  const auto known = peers_.find(event.socket);
  if (known == peers_.end()) return;
  if (event.kind == WebEvent::Kind::Closed) {
    drop(known->second);
    return;
  }
  const Delivery delivery =
      event.kind == WebEvent::Kind::Reliable ? Delivery::Reliable : Delivery::Unreliable;
  const TransportInbox::Verdict verdict = inbox_.message(known->second, delivery, event.bytes);
  if (verdict != TransportInbox::Verdict::Taken) ++dropped_messages_;
  if (verdict == TransportInbox::Verdict::Flooded) drop(known->second);
}

void WebTransport::send(PeerId peer, Delivery delivery, std::span<const std::byte> message) {
  check_message_size(message);
  const Link* link = links_.find(peer);
  if (link == nullptr) return;
  if (delivery == Delivery::Reliable) {
    if (link->state->unsent_reliable_bytes + message.size() > max_unacknowledged_bytes) {
      drop(peer);
      return;
    }
    link->state->unsent_reliable_bytes += message.size();
  }
  orders_.push_back({delivery == Delivery::Reliable ? WebOrder::Kind::Reliable : WebOrder::Kind::Unreliable,
                     link->socket,
                     {message.begin(), message.end()}});
}

void WebTransport::flush() {
  if (orders_.empty()) return;
  server_.post(std::move(orders_));
  orders_.clear();
}

std::string_view WebTransport::carrier_of(PeerId peer) const {
  const Link* link = links_.find(peer);
  return link != nullptr && link->state->uses_channel ? "webrtc" : "websocket";
}

std::size_t WebTransport::unacknowledged_bytes(PeerId peer) const {
  const Link* link = links_.find(peer);
  return link != nullptr ? link->state->unsent_reliable_bytes.load() : 0;
}

Traffic WebTransport::traffic() const {
  Traffic traffic = server_.traffic();
  traffic.dropped_datagrams += dropped_messages_;
  return traffic;
}

}  // namespace mastaba
