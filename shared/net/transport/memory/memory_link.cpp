#include "net/transport/memory/memory_link.hpp"

#include <mutex>

#include "net/transport/memory/simulated_network.hpp"

namespace mastaba {

struct MemoryLink::Shared {
  std::mutex mutex;
  SimulatedNetwork network{/*seed=*/0};
  std::uint16_t last_port = 0;
};

// A transport of the shared network, which it only uses under the network's lock.
class MemoryLink::End final : public Transport {
 public:
  End(std::shared_ptr<Shared> shared, std::unique_ptr<Transport> inner, const Address& address,
      std::shared_ptr<const LinkConditions> conditions)
      : shared_(std::move(shared)),
        inner_(std::move(inner)),
        address_(address),
        conditions_(std::move(conditions)) {}
  ~End() override {
    const std::scoped_lock lock(shared_->mutex);
    shared_->network.reset_conditions(address_);
    inner_.reset();
  }

  void service(Time now) override {
    const std::scoped_lock lock(shared_->mutex);
    if (conditions_)
      shared_->network.set_conditions(address_, SimulatedNetwork::Direction::Both, *conditions_);
    inner_->service(now);
  }
  PeerId connect(const Address& server) override { return locked()->connect(server); }
  void close(PeerId peer) override { locked()->close(peer); }
  std::optional<TransportEvent> poll() override { return locked()->poll(); }
  void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) override {
    locked()->send(peer, delivery, message);
  }
  void flush() override { locked()->flush(); }
  Address address_of(PeerId peer) const override { return locked()->address_of(peer); }
  std::size_t unacknowledged_bytes(PeerId peer) const override {
    return locked()->unacknowledged_bytes(peer);
  }
  Traffic traffic() const override { return locked()->traffic(); }

 private:
  // Holds the lock for the length of one call through it.
  struct Locked {
    Transport* operator->() const { return transport; }

    std::unique_lock<std::mutex> lock;
    Transport* transport;
  };

  Locked locked() const { return {std::unique_lock(shared_->mutex), inner_.get()}; }

  std::shared_ptr<Shared> shared_;
  std::unique_ptr<Transport> inner_;
  Address address_;
  std::shared_ptr<const LinkConditions> conditions_;  // null at the server's end
};

MemoryLink::MemoryLink(const Address& server)
    : server_(server),
      shared_(std::make_shared<Shared>()),
      server_end_(std::make_unique<End>(shared_, shared_->network.listen(server), server, nullptr)) {}

std::unique_ptr<Transport> MemoryLink::make_client_end(std::shared_ptr<const LinkConditions> conditions) {
  const std::scoped_lock lock(shared_->mutex);
  ++shared_->last_port;
  if (shared_->last_port == server_.port) ++shared_->last_port;
  const Address address{server_.ip, shared_->last_port};
  return std::make_unique<End>(shared_, shared_->network.client(address), address, std::move(conditions));
}

}  // namespace mastaba
