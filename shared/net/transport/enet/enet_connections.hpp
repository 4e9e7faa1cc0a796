#pragma once

#include "net/transport/enet/enet_host.hpp"
#include "net/transport/inbox.hpp"

namespace mastaba {

// What a server's transport and a client's have in common: connections that live in the slots of some hosts.
class EnetConnections : public Transport, protected EnetHost::Owner {
 public:
  void close(PeerId peer) override;
  std::optional<TransportEvent> poll() override { return inbox_.poll(); }
  void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) override;
  void prefetch(PeerId peer) const override;
  Address address_of(PeerId peer) const override { return inbox_.address_of(peer); }
  std::size_t unacknowledged_bytes(PeerId peer) const override;
  Traffic traffic() const override { return traffic_; }

 protected:
  // One service spends at most this long on reading, so that a flood cannot take the whole tick.
  static constexpr Time receive_budget = std::chrono::milliseconds{4};

  explicit EnetConnections(TransportInbox inbox) : inbox_(std::move(inbox)) {}

  // The peer has been closed, by either side.
  virtual void on_released(PeerId /*peer*/) {}
  void on_message(EnetSlot slot, Delivery delivery, std::span<const std::byte> message) override;
  void on_closed(EnetSlot slot) override;

  TransportInbox& inbox() { return inbox_; }
  const TransportInbox& inbox() const { return inbox_; }
  Traffic& counters() { return traffic_; }
  const EnetSlot* slot_of(PeerId peer) const { return slots_.find(peer); }
  void occupy(EnetSlot slot, PeerId peer);
  // Closes the connection at once, with a Closed event.
  void abort_peer(PeerId peer);

 private:
  void release(PeerId peer, EnetHost::CloseMode mode);

  TransportInbox inbox_;
  Traffic traffic_;
  PeerTable<EnetSlot> slots_;
};

}  // namespace mastaba
