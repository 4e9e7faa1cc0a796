#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "net/transport/link_conditions.hpp"

namespace mastaba {

struct SimulatedDatagram {
  enum class Kind : std::uint8_t { Connect, Accept, Ping, Unreliable, Reliable, Close, Acknowledge };

  Kind kind = Kind::Ping;
  std::uint64_t connection = 0;
  std::uint64_t sequence = 0;
  std::vector<std::byte> message;
  Time sent_at{};  // echoed by an acknowledgement
  Address from;

  // The size includes as much header as ENet gives a message that travels alone.
  std::size_t size() const { return message.size() + 10; }
};

// The datagrams in flight between the hosts of a simulated network.
class SimulatedWires {
 public:
  SimulatedWires(std::uint64_t seed, const LinkConditions& initial)
      : conditions(initial), impairment_(seed) {}

  // Throws InputError if the address is in use.
  void attach(const Address& host);
  void detach(const Address& host) { arriving_.erase(host); }

  std::uint64_t new_connection() { return ++connections_; }
  // The latest time that any host has been handed.
  Time now() const { return now_; }

  void send(const Address& to, const SimulatedDatagram& datagram);
  std::optional<SimulatedDatagram> receive(const Address& host, Time now);

  LinkConditions conditions;
  std::map<Address, LinkConditions> outgoing_conditions;
  std::map<Address, LinkConditions> incoming_conditions;
  std::set<std::pair<Address, Address>> partitions;  // the smaller address first

 private:
  LinkConditions conditions_between(const Address& from, const Address& to) const;

  LinkImpairment impairment_;
  Time now_{};
  std::uint64_t connections_ = 0;
  std::map<Address, std::multimap<Time, SimulatedDatagram>> arriving_;
};

}  // namespace mastaba
