#pragma once

#include <cstdint>
#include <memory>

#include "net/transport/limits.hpp"
#include "net/transport/link_conditions.hpp"

namespace mastaba {

class SimulatedWires;

// Many transports in one process. The same seed and the same calls give the same run.
// All of them must be handed the same clock. A transport may outlive the network object.
// Destroying a transport is a crash: its peers hear nothing, and its address is free again.
class SimulatedNetwork {
 public:
  enum class Direction : std::uint8_t { Outgoing, Incoming, Both };

  explicit SimulatedNetwork(std::uint64_t seed, const LinkConditions& conditions = {});

  // An address that this network has not given out before, on an IP address of its own.
  Address new_address();

  // These throw InputError if the address is in use.
  std::unique_ptr<Transport> listen(const Address& address, const ListenLimits& limits = {});
  std::unique_ptr<Transport> client(const Address& address);
  std::unique_ptr<Transport> client() { return client(new_address()); }

  // Conditions hold for what is sent from now on. A host's own replace the network's,
  // and where sender and receiver both have their own, a datagram suffers both.
  void set_conditions(const LinkConditions& conditions);
  void set_conditions(const Address& host, Direction direction, const LinkConditions& conditions);
  void reset_conditions(const Address& host);

  // Nothing passes between the two until they are healed.
  void partition(const Address& one, const Address& other);
  void heal(const Address& one, const Address& other);

  // Nothing reaches or leaves the host until its conditions are reset.
  void vanish(const Address& host) { set_conditions(host, Direction::Both, {.loss = 1}); }

 private:
  std::shared_ptr<SimulatedWires> wires_;
  std::uint32_t addresses_given_ = 0;
};

}  // namespace mastaba
