#pragma once

#include <map>

#include "net/transport/enet/enet_host.hpp"
#include "net/transport/link_conditions.hpp"

namespace mastaba {

// Delays and drops the datagrams of one client host, below ENet. While the conditions are perfect it has no
// socket and makes no system call.
//
// ENet has a hook for what it receives, but none for what it sends. So under bad conditions each server gets
// a relay, a socket on loopback, whose address ENet is given in place of the server's:
//
//   out:  ENet -> relay -> delay -> the host's socket -> server
//   in:   server -> the host's socket -> hook -> delay -> relay -> ENet
//
// The server always talks to the host's socket, so a relay can come and go in the middle of a connection.
class LinkSimulator {
 public:
  // The host and the conditions must outlive it. The conditions may change at any time.
  LinkSimulator(EnetHost& host, const LinkConditions& conditions, std::uint64_t seed);
  LinkSimulator(const LinkSimulator&) = delete;
  LinkSimulator& operator=(const LinkSimulator&) = delete;
  // Sends what it still holds, which may be a farewell.
  ~LinkSimulator();

  // Call these in place of the host's.
  void service(Time now, Time read_deadline);
  void flush();

  // Where the host must send in order to reach a server, and the reverse.
  Address route_to(const Address& server);
  Address server_behind(const Address& route) const;

 private:
  using DelayQueue = std::multimap<Time, std::vector<std::byte>>;  // by the time when each datagram is due

  struct Relay {
    UdpSocket socket{any_loopback_port};
    DelayQueue outgoing;
    DelayQueue incoming;
    Time outgoing_lateness{};  // of the last datagram that left
  };

  bool is_perfect() const { return conditions_ == LinkConditions{}; }
  bool hold_arrival(const Address& from, std::span<const std::byte> datagram);
  void enqueue(DelayQueue& queue, std::span<const std::byte> datagram, Time start);
  void forward_outgoing();
  void deliver_incoming(Relay& relay);
  void close_idle_relays();

  EnetHost& host_;
  const LinkConditions& conditions_;
  LinkImpairment impairment_;
  std::map<Address, Relay> relays_;  // by server, and a session has one
  std::optional<Time> now_;          // unknown until the first service
};

}  // namespace mastaba
