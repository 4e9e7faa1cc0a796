#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <list>
#include <set>
#include <vector>

#include "net/transport/limits.hpp"
#include "net/transport/peer_table.hpp"

namespace mastaba {

// Queues a transport's events for its owner. It gives each peer an id, and a quota of messages for each tick.
// Past the quota, unreliable messages are dropped and reliable ones are held for later ticks.
class TransportInbox {
 public:
  enum class Verdict : std::uint8_t { Taken, Dropped, Flooded };

  explicit TransportInbox(std::size_t max_messages_per_tick = std::numeric_limits<std::size_t>::max())
      : max_messages_per_tick_(max_messages_per_tick) {}

  PeerId add_peer(const Address& address);
  // The events of this peer that have not been polled are withdrawn.
  void remove_peer(PeerId peer);
  // The address is known until the poll after the peer's Closed event, and all zeros from then on.
  Address address_of(PeerId peer) const;

  void begin_tick();
  void connected(PeerId peer);
  // A peer that has Flooded has too much waiting for later ticks, and must be closed.
  Verdict message(PeerId peer, Delivery delivery, std::span<const std::byte> bytes);
  void closed(PeerId peer);

  std::optional<TransportEvent> poll();
  void prefetch(PeerId peer) const {
    peers_.prefetch(peer);
    if (!ready_.empty()) prefetch_items(ready_.front().bytes);
  }

 private:
  struct Entry {
    TransportEvent::Kind kind = TransportEvent::Kind::Connected;
    PeerId peer{};
    Delivery delivery = Delivery::Reliable;
    std::vector<std::byte> bytes;
  };
  struct Peer {
    Address address;
    std::uint64_t counted_tick = 0;
    std::array<std::size_t, 2> messages_in_tick{};
    std::list<Entry> held;
    Backlog held_size;
  };

  bool try_take_quota(Peer& peer, Delivery delivery) const;
  void prefetch_after(std::size_t place) const;
  void hold(Peer& peer, Entry entry);
  void make_ready(TransportEvent::Kind kind, PeerId peer, Delivery delivery = Delivery::Reliable,
                  std::span<const std::byte> bytes = {});

  std::size_t max_messages_per_tick_;
  std::uint64_t tick_ = 0;
  std::uint64_t peers_added_ = 0;
  std::vector<std::size_t> free_indexes_;
  PeerTable<Peer> peers_;
  std::set<PeerId> holding_;
  std::vector<Entry> ready_;  // the first `ready_count_` are in use, and the rest keep their memory
  std::size_t ready_count_ = 0;
  std::size_t polled_count_ = 0;
};

}  // namespace mastaba
