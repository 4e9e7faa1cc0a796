#pragma once

#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/udp_socket.hpp"
#include "tests/support/harness/harness.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {

constexpr Time time_of_tick(std::int64_t tick) { return Time{tick * 1'000'000 / ticks_per_second}; }

// The real server on a real port, with a clock that the test makes up.
struct LoopbackServer {
  explicit LoopbackServer(Access access = {}, const Address& address = any_loopback_port)
      : port(listen_enet(address)),
        server(
            tomb::game(), bots, *port.transport, [](LogLevel /*level*/, std::string_view /*line*/) {},
            std::move(access)) {
    port.answer_queries(std::bind_front(&Server::answer_query, &server));
  }

  Room& add_room(std::string name, bool unlisted = false) {
    RoomOptions options = peaceful;
    options.name = std::move(name);
    options.unlisted = unlisted;
    return server.add_room(std::move(options));
  }

  RoomOptions peaceful = endless_room(tomb_level("arena", true));
  BotSupport bots = tomb::bots();
  EnetServer port;
  Server server;
};

}  // namespace mastaba::test
