#include "net/transport/inbox.hpp"

#include <utility>

#include "sim/invariant.hpp"

namespace mastaba {

PeerId TransportInbox::add_peer(const Address& address) {
  ++peers_added_;
  if (free_indexes_.empty()) free_indexes_.push_back(peers_.size());
  const PeerId peer{peers_added_ << peer_index_bits | free_indexes_.back()};
  free_indexes_.pop_back();
  peers_.find_or_add(peer).address = address;
  return peer;
}

void TransportInbox::remove_peer(PeerId peer) {
  if (peers_.find(peer) != nullptr) free_indexes_.push_back(index_of(peer));
  peers_.erase(peer);
  holding_.erase(peer);
}

Address TransportInbox::address_of(PeerId peer) const {
  const Peer* found = peers_.find(peer);
  return found == nullptr ? Address{} : found->address;
}

void TransportInbox::begin_tick() {
  ++tick_;
  peers_.prefetch_all();
  for (const PeerId id : holding_) {
    Peer& peer = peers_.at(id);
    while (!peer.held.empty() && try_take_quota(peer, Delivery::Reliable)) {
      peer.held_size.remove(peer.held.front().bytes.size());
      make_ready(peer.held.front().kind, id, Delivery::Reliable, peer.held.front().bytes);
      peer.held.pop_front();
    }
  }
  std::erase_if(holding_, [&](PeerId id) { return peers_.at(id).held.empty(); });
}

void TransportInbox::connected(PeerId peer) { make_ready(TransportEvent::Kind::Connected, peer); }

TransportInbox::Verdict TransportInbox::message(PeerId peer, Delivery delivery,
                                                std::span<const std::byte> bytes) {
  Peer& sender = peers_.at(peer);
  if (try_take_quota(sender, delivery)) {
    invariant(delivery == Delivery::Unreliable || sender.held.empty(), "no reliable message is overtaken");
    make_ready(TransportEvent::Kind::Message, peer, delivery, bytes);
    return Verdict::Taken;
  }
  if (delivery == Delivery::Unreliable) return Verdict::Dropped;
  if (!sender.held_size.has_room_for(bytes.size())) return Verdict::Flooded;
  hold(sender, {TransportEvent::Kind::Message, peer, delivery, {bytes.begin(), bytes.end()}});
  return Verdict::Taken;
}

void TransportInbox::closed(PeerId peer) {
  Peer& sender = peers_.at(peer);
  if (sender.held.empty()) {
    make_ready(TransportEvent::Kind::Closed, peer);
  } else {
    hold(sender, {TransportEvent::Kind::Closed, peer});
  }
}

void TransportInbox::make_ready(TransportEvent::Kind kind, PeerId peer, Delivery delivery,
                                std::span<const std::byte> bytes) {
  if (ready_count_ == ready_.size()) ready_.emplace_back();
  prefetch_after(ready_count_);
  Entry& entry = ready_[ready_count_];
  ++ready_count_;
  entry.kind = kind;
  entry.peer = peer;
  entry.delivery = delivery;
  entry.bytes.assign(bytes.begin(), bytes.end());
}

void TransportInbox::prefetch_after(std::size_t place) const {
  if (place + 2 < ready_.size()) prefetch_items(ready_[place + 2].bytes);
}

std::optional<TransportEvent> TransportInbox::poll() {
  if (polled_count_ > 0 && ready_[polled_count_ - 1].kind == TransportEvent::Kind::Closed)
    remove_peer(ready_[polled_count_ - 1].peer);
  while (polled_count_ < ready_count_) {
    prefetch_after(polled_count_);
    const Entry& entry = ready_[polled_count_];
    ++polled_count_;
    if (peers_.find(entry.peer) != nullptr)
      return TransportEvent{entry.kind, entry.peer, entry.delivery, entry.bytes};
  }
  constexpr std::size_t max_kept_entries = 8192;
  ready_.resize(std::min(ready_.size(), max_kept_entries));
  ready_count_ = polled_count_ = 0;
  return std::nullopt;
}

bool TransportInbox::try_take_quota(Peer& peer, Delivery delivery) const {
  if (peer.counted_tick != tick_) peer.messages_in_tick = {};
  peer.counted_tick = tick_;
  std::size_t& count = peer.messages_in_tick[static_cast<std::size_t>(delivery)];
  ++count;
  return count <= max_messages_per_tick_;
}

void TransportInbox::hold(Peer& peer, Entry entry) {
  holding_.insert(entry.peer);
  peer.held_size.add(entry.bytes.size());
  peer.held.push_back(std::move(entry));
}

}  // namespace mastaba
