#include "server/web/web_ports.hpp"

#include <fmt/core.h>

#include <boost/asio/ip/v6_only.hpp>

#include "server/web/webrtc/datagrams.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

namespace ip = boost::asio::ip;

constexpr int udp_buffer_bytes = 4 << 20;

ip::address ip_to_bind(boost::asio::io_context& context, const Address& wanted) {
  const ip::address_v6 whole(wanted.ip);
  if (!wanted.is_ipv4()) return whole;
  const ip::address_v4 ipv4 = ip::make_address_v4(ip::v4_mapped, whole);
  boost::system::error_code lacks_ipv6;
  ip::tcp::socket(context).open(ip::tcp::v6(), lacks_ipv6);
  return ipv4.is_unspecified() && !lacks_ipv6 ? ip::address(ip::address_v6::any()) : ip::address(ipv4);
}

template <class Socket>
void open_and_bind(Socket& socket, const ip::address& local, std::uint16_t port) try {
  constexpr bool is_tcp = std::is_same_v<Socket, ip::tcp::acceptor>;
  const typename Socket::endpoint_type endpoint(local, port);
  socket.open(endpoint.protocol());
  if (local.is_v6()) socket.set_option(ip::v6_only(false));
  socket.set_option(boost::asio::socket_base::reuse_address(is_tcp));
  socket.bind(endpoint);
} catch (const boost::system::system_error& error) {
  throw InputError(fmt::format("cannot serve browsers on {} port {} of {}: {}",
                               std::is_same_v<Socket, ip::tcp::acceptor> ? "TCP" : "UDP", port,
                               local.to_string(), error.code().message()));
}

bool is_free_for_udp(boost::asio::io_context& context, std::uint16_t port) {
  boost::system::error_code is_taken;
  ip::udp::socket(context, ip::udp::v4()).bind({ip::udp::v4(), port}, is_taken);
  return !is_taken;
}

}  // namespace

Address address_of(const ip::tcp::endpoint& endpoint) {
  if (endpoint.address().is_v4())
    return Address::ipv4(endpoint.address().to_v4().to_bytes(), endpoint.port());
  return {endpoint.address().to_v6().to_bytes(), endpoint.port()};
}

WebPorts::WebPorts(boost::asio::io_context& context, const Address& wanted, std::uint16_t wanted_udp_port)
    : tcp(context), udp(context), address(wanted) {
  const ip::address local = ip_to_bind(context, wanted);
  is_ipv6 = local.is_v6();
  open_and_bind(udp, local, wanted_udp_port);
  udp.set_option(ip::udp::socket::receive_buffer_size(udp_buffer_bytes));
  webrtc::ask_for_local_addresses(udp.native_handle(), is_ipv6);
  udp_port = udp.local_endpoint().port();

  // Native players will get the UDP port of the same number.
  for (int tries_left = 16; tries_left > 0; --tries_left) {
    tcp.close();
    open_and_bind(tcp, local, wanted.port);
    address.port = tcp.local_endpoint().port();
    if (wanted.port != 0 || is_free_for_udp(context, address.port)) break;
  }
  tcp.listen();
}

}  // namespace mastaba
