#pragma once

#include <vector>

#include "net/transport/transport.hpp"

namespace mastaba {

// Lets a server listen on several transports as if they were one. Each keeps its own limits.
class CombinedTransport : public Transport {
 public:
  // They must outlive it, and it is their only user.
  explicit CombinedTransport(std::vector<Transport*> parts) : parts_(std::move(parts)) {}

  PeerId connect(const Address& server) override;
  void close(PeerId peer) override { part_of(peer).close(inner_id(peer)); }
  void keep(PeerId peer) override { part_of(peer).keep(inner_id(peer)); }
  void service(Time now) override;
  std::optional<TransportEvent> poll() override;
  void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) override {
    part_of(peer).send(inner_id(peer), delivery, message);
  }
  void flush() override;
  void prefetch(PeerId peer) const override { part_of(peer).prefetch(inner_id(peer)); }
  Address address_of(PeerId peer) const override { return part_of(peer).address_of(inner_id(peer)); }
  std::string_view carrier_of(PeerId peer) const override { return part_of(peer).carrier_of(inner_id(peer)); }
  std::size_t unacknowledged_bytes(PeerId peer) const override {
    return part_of(peer).unacknowledged_bytes(inner_id(peer));
  }
  Traffic traffic() const override;

 private:
  // A peer's id here is its id in its part, times the number of parts, plus the index of that part. That
  // does the same to its index, and so keeps the indexes small and distinct.
  Transport& part_of(PeerId peer) const { return *parts_[static_cast<std::uint64_t>(peer) % parts_.size()]; }
  PeerId inner_id(PeerId peer) const { return PeerId{static_cast<std::uint64_t>(peer) / parts_.size()}; }

  std::vector<Transport*> parts_;
};

}  // namespace mastaba
