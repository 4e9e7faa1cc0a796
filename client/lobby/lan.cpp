#include "client/lobby/lan.hpp"

#include <cstdlib>

#include "net/protocol/constants.hpp"
#include "net/transport/enet/resolver.hpp"
#include "platform/sockets.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

Lan Lan::of_this_machine() {
  if (const char* chosen = std::getenv("MASTABA_LAN"); chosen != nullptr && *chosen != '\0') {
    try {
      const Address address = resolve_address(chosen, default_port);
      if (!address.is_ipv4()) throw InputError("only IPv4 is supported");
      return at(address);
    } catch (const InputError& error) {
      throw InputError(std::string("MASTABA_LAN: ") + error.what());
    }
  }
  Lan lan{.host = Address::ipv4({0, 0, 0, 0}, default_port)};
  for (const auto& octets : broadcast_addresses()) lan.search.push_back(Address::ipv4(octets, default_port));
  // Two windows on a machine with no network can still meet.
  if (lan.search.empty()) lan.search.push_back(Address::ipv4({127, 0, 0, 1}, default_port));
  return lan;
}

std::vector<Address> Lan::with_each_port(const Address& first) {
  std::vector<Address> addresses;
  for (int port = first.port; port < first.port + ports && port <= 0xFFFF; ++port)
    addresses.push_back({first.ip, static_cast<std::uint16_t>(port)});
  return addresses;
}

}  // namespace mastaba
