#include "client/lobby/udp_server_finder.hpp"

#include "net/transport/enet/udp_socket.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

class UdpChannel final : public QueryChannel {
 public:
  UdpChannel() { socket_.allow_broadcast(); }

  std::optional<Address> way_to(const Address& server) const override {
    try {
      return server_destination(server);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void send(const Address& to, std::span<const std::byte> query) override { socket_.send(to, query); }

  std::optional<Answer> receive() override {
    std::optional<UdpSocket::Datagram> datagram = socket_.receive();
    if (!datagram) return std::nullopt;
    return Answer{datagram->from, std::move(datagram->bytes)};
  }

 private:
  UdpSocket socket_{any_ipv4_port};
};

}  // namespace

UdpServerFinder::UdpServerFinder(std::string_view game, const Lan& lan)
    : QueryFinder(game, lan, std::make_unique<UdpChannel>()) {}

}  // namespace mastaba
