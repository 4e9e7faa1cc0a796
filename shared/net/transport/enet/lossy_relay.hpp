#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>

#include "net/transport/enet/udp_socket.hpp"
#include "net/transport/link_dice.hpp"

namespace mastaba {

// Passes real datagrams between one client on this machine and a server, under bad conditions. Like a
// router, it gives each of the client's ports a port of its own towards the server.
class LossyRelay {
 public:
  LossyRelay(const Address& server, const LinkConditions& conditions, std::uint64_t seed);

  // Where the client connects, on loopback.
  const Address& address() const { return client_side_.address(); }
  const Address& server() const { return server_; }
  std::size_t largest_datagram_bytes() const { return largest_datagram_bytes_; }

  void set_conditions(const LinkConditions& conditions) { conditions_ = conditions; }
  // Takes in what has arrived, and passes on what is due.
  void service(Time now);

 private:
  struct Parcel {
    Address client;
    std::vector<std::byte> bytes;
  };
  using Queue = std::multimap<Time, Parcel>;

  struct Mapping {
    Mapping(const Address& its_client, const Address& local) : client(its_client), server_side(local) {}

    Address client;
    UdpSocket server_side;
    Time used_at{};
  };

  // Null if the system has no socket to spare.
  const Mapping* mapping_of(const Address& client, Time now);
  void take_in(Time now);
  void pass_on(Time now);
  void enqueue(Queue& queue, const Parcel& parcel, Time from);

  Address server_;
  UdpSocket client_side_;
  std::list<Mapping> mappings_;  // the latest to be used comes first
  LinkConditions conditions_;
  LinkDice dice_;
  Queue to_server_;
  Queue to_client_;
  Time outward_lateness_{};
  std::size_t largest_datagram_bytes_ = 0;
};

// Makes a client reach each server through a relay, which the client's own service and flush drive.
std::unique_ptr<Transport> behind_lossy_relays(std::unique_ptr<Transport> client,
                                               std::shared_ptr<const LinkConditions> conditions,
                                               std::uint64_t seed);

}  // namespace mastaba
