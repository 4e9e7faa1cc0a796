#pragma once

#include <vector>

#include "net/transport/address.hpp"

namespace mastaba {

// Where the players of one local network meet. Each address stands for its own port and the next few.
struct Lan {
  static constexpr int ports = 4;

  std::vector<Address> search;  // where to ask for servers
  Address host;                 // where to listen for guests

  // Searches and listens at that address alone.
  static Lan at(const Address& address) { return {{address}, address}; }

  static std::vector<Address> with_each_port(const Address& first) {
    std::vector<Address> addresses;
    for (int port = first.port; port < first.port + ports && port <= 0xFFFF; ++port)
      addresses.push_back({first.ip, static_cast<std::uint16_t>(port)});
    return addresses;
  }
};

}  // namespace mastaba
