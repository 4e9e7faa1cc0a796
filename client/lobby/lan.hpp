#pragma once

#include <vector>

#include "net/transport/address.hpp"

namespace mastaba {

// Where the players of one local network meet. Each address stands for its own port and the next few.
struct Lan {
  static constexpr int ports = 4;

  std::vector<Address> search;  // where to ask for servers
  Address host;                 // where to listen for guests

  // The broadcast address of each of this machine's networks, and 0.0.0.0, with the default port. The
  // variable MASTABA_LAN=ADDRESS[:PORT] replaces both, so 127.0.0.1 keeps everything on this machine. Throws
  // InputError if it is malformed.
  static Lan of_this_machine();
  // Searches and listens at that address alone.
  static Lan at(const Address& address) { return {{address}, address}; }
  // The address with each of its ports.
  static std::vector<Address> with_each_port(const Address& first);
};

}  // namespace mastaba
