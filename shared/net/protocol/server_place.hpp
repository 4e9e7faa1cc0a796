#pragma once

#include <functional>

#include "net/transport/address.hpp"

namespace mastaba {

// Where players reach one server of a fleet.
struct ServerPlace {
  static constexpr std::size_t max_told_to_client = 3;

  Address address;       // 0.0.0.0 stands for the host of the server that names the place
  std::string page_url;  // empty if it serves no browsers

  bool is_on_same_host() const { return address.ip == Address::ipv4({}, 0).ip; }

  friend bool operator==(const ServerPlace&, const ServerPlace&) = default;
};

// Gives the address by which a client's transport reaches that place, if it can.
using LocateServer = std::function<std::optional<Address>(const ServerPlace&)>;

}  // namespace mastaba
