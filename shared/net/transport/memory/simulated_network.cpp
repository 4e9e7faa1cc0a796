#include "net/transport/memory/simulated_network.hpp"

#include <algorithm>

#include "net/transport/memory/simulated_transport.hpp"

namespace mastaba {

SimulatedNetwork::SimulatedNetwork(std::uint64_t seed, const LinkConditions& conditions)
    : wires_(std::make_shared<SimulatedWires>(seed, conditions)) {}

Address SimulatedNetwork::new_address() {
  // 198.18.0.0/15 is set aside for testing networks.
  ++addresses_given_;
  const std::uint32_t number = addresses_given_;
  const auto octet = [](std::uint32_t value) { return static_cast<std::uint8_t>(value); };
  return Address::ipv4({198, octet(18 + (number >> 16)), octet(number >> 8), octet(number)}, 40000);
}

std::unique_ptr<Transport> SimulatedNetwork::listen(const Address& address, const ListenLimits& limits) {
  return std::make_unique<SimulatedTransport>(wires_, address, limits);
}

std::unique_ptr<Transport> SimulatedNetwork::client(const Address& address) {
  return std::make_unique<SimulatedTransport>(wires_, address, std::nullopt);
}

void SimulatedNetwork::set_conditions(const LinkConditions& conditions) { wires_->conditions = conditions; }

void SimulatedNetwork::set_conditions(const Address& host, Direction direction,
                                      const LinkConditions& conditions) {
  if (direction != Direction::Incoming) wires_->outgoing_conditions[host] = conditions;
  if (direction != Direction::Outgoing) wires_->incoming_conditions[host] = conditions;
}

void SimulatedNetwork::reset_conditions(const Address& host) {
  wires_->outgoing_conditions.erase(host);
  wires_->incoming_conditions.erase(host);
}

void SimulatedNetwork::partition(const Address& one, const Address& other) {
  wires_->partitions.insert(std::minmax(one, other));
}

void SimulatedNetwork::heal(const Address& one, const Address& other) {
  wires_->partitions.erase(std::minmax(one, other));
}

}  // namespace mastaba
