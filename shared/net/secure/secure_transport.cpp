#include "net/secure/secure_transport.hpp"

#include "net/secure/version.hpp"
#include "schemas/tables.hpp"
#include "secure_generated.h"
#include "sim/invariant.hpp"

namespace mastaba {

Key SecureTransport::key_of(PeerId peer) const { return links_.at(peer).remote_key; }

void SecureTransport::close(PeerId peer) {
  links_.erase(peer);
  inner_.close(peer);
}

void SecureTransport::service(Time now) {
  now_ = now;
  inner_.service(now);
  links_.prefetch_all();
}

std::optional<TransportEvent> SecureTransport::poll() {
  while (const auto event = inner_.poll()) {
    if (const auto result = handle(*event)) return result;
  }
  while (!deadlines_.empty() && deadlines_.front().first <= now_) {
    const PeerId peer = deadlines_.front().second;
    deadlines_.pop_front();
    Link* link = find_link(peer);
    if (link == nullptr || link->state == LinkState::Connected) continue;
    if (const auto result = conclude(peer, *link, Step::Failed)) return result;
  }
  return std::nullopt;
}

std::optional<TransportEvent> SecureTransport::handle(const TransportEvent& event) {
  const PeerId peer = event.peer;
  if (event.kind == TransportEvent::Kind::Connected) {
    deadlines_.emplace_back(now_ + handshake_timeout, peer);
    Link& link = add_link(peer);
    return conclude(peer, link, on_opened(peer, link));
  }
  Link* link = find_link(peer);
  if (link == nullptr) return std::nullopt;
  if (event.kind == TransportEvent::Kind::Closed) return end(peer);

  const bool reliable = event.delivery == Delivery::Reliable;
  if (link->state != LinkState::Connected) {
    if (!reliable) return std::nullopt;  // It has overtaken the end of the handshake, and is simply lost.
    return conclude(peer, *link, on_handshake(peer, *link, event.message));
  }
  const auto [verdict, plain] = open(*link, event.delivery, event.message);
  if (verdict == SecureChannel::Verdict::Authentic)
    return TransportEvent{event.kind, peer, event.delivery, plain};
  if (reliable) return conclude(peer, *link, Step::Failed);
  if (verdict == SecureChannel::Verdict::Forged) ++dropped_;
  return std::nullopt;
}

std::optional<TransportEvent> SecureTransport::conclude(PeerId peer, Link& link, Step step) {
  if (step == Step::Waiting) return std::nullopt;
  if (step == Step::Done) {
    invariant(link.channel.has_value(), "a connected link has its keys");
    link.state = LinkState::Connected;
    link.initiator.reset();
    return TransportEvent{TransportEvent::Kind::Connected, peer};
  }
  ++dropped_;
  inner_.close(peer);
  return end(peer);
}

std::optional<TransportEvent> SecureTransport::end(PeerId peer) {
  const LinkState state = links_.at(peer).state;
  links_.erase(peer);
  if (state == LinkState::Incoming) return std::nullopt;
  return TransportEvent{TransportEvent::Kind::Closed, peer};
}

void SecureTransport::send(PeerId peer, Delivery delivery, Bytes message) {
  Link* link = find_link(peer);
  if (link != nullptr && link->state == LinkState::Connected) send_sealed(peer, *link, delivery, message);
}

void SecureTransport::send_sealed(PeerId peer, Link& link, Delivery delivery, Bytes message) {
  inner_.send(peer, delivery, link.channel->seal(delivery, message, sealed_));
}

void SecureTransport::send_handshake(PeerId peer, Bytes noise_message) {
  flatbuffers::FlatBufferBuilder builder;
  const auto table = secure_wire::CreateHandshake(builder, handshake_version,
                                                  add_bytes(builder, noise_message), protocol_version);
  inner_.send(peer, Delivery::Reliable, finish_table(builder, table));
}

Traffic SecureTransport::traffic() const {
  Traffic total = inner_.traffic();
  total.dropped_datagrams += dropped_;
  return total;
}

}  // namespace mastaba
