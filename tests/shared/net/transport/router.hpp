#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "net/transport/enet/udp_socket.hpp"
#include "net/transport/transport.hpp"

namespace mastaba::test {

// A hop on loopback between one client and its server. It gives each of the client's ports an outer port of
// its own, keeps all that it sees, and drops in silence what is too large.
class Router {
 public:
  explicit Router(const Address& server) : server_(server) {}

  const Address& address() const { return inner_.address(); }

  // As the server sees the client.
  std::vector<Address> outer_addresses() const {
    std::vector<Address> addresses;
    for (const auto& [client, outer] : outers_) addresses.push_back(outer.address());
    return addresses;
  }

  void block_present_ports() {
    for (const auto& [client, outer] : outers_) blocked_.insert(client);
  }

  void service() {
    while (const auto datagram = inner_.receive()) {
      const UdpSocket& outer = outers_.try_emplace(datagram->from, any_loopback_port).first->second;
      if (passes(datagram->from, datagram->bytes, max_up_bytes)) outer.send(server_, datagram->bytes);
    }
    for (const auto& [client, outer] : outers_) {
      while (const auto datagram = outer.receive()) {
        if (!passes(client, datagram->bytes, max_down_bytes)) continue;
        inner_.send(client, datagram->bytes);
        ++passed_down;
      }
    }
  }

  std::size_t max_up_bytes = max_datagram_bytes;
  std::size_t max_down_bytes = max_datagram_bytes;
  std::vector<std::string> seen;
  int too_large = 0;
  int passed_down = 0;

 private:
  bool passes(const Address& client, const std::vector<std::byte>& bytes, std::size_t max_bytes) {
    seen.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (bytes.size() > max_bytes) ++too_large;
    return bytes.size() <= max_bytes && !blocked_.contains(client);
  }

  Address server_;
  UdpSocket inner_{any_loopback_port};
  std::map<Address, UdpSocket> outers_;
  std::set<Address> blocked_;
};

}  // namespace mastaba::test
