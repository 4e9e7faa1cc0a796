#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>

#include "net/transport/address.hpp"

namespace mastaba {

Address address_of(const boost::asio::ip::tcp::endpoint& endpoint);

struct WebPorts {
  // 0.0.0.0 takes IPv6 too, where the system has it. Throws InputError with the cause.
  WebPorts(boost::asio::io_context& context, const Address& wanted, std::uint16_t wanted_udp_port);

  boost::asio::ip::tcp::acceptor tcp;
  boost::asio::ip::udp::socket udp;
  Address address;  // with the TCP port that was picked
  std::uint16_t udp_port = 0;
  bool is_ipv6 = false;
};

}  // namespace mastaba
