#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "net/transport/limits.hpp"
#include "net/transport/link_conditions.hpp"
#include "net/transport/query_mark.hpp"

// Transports over UDP and IPv4. Each may be on a thread of its own.
namespace mastaba {

// The size of socket buffer that a server asks the system for. It holds about 10,000 small datagrams.
constexpr std::size_t wanted_receive_buffer_bytes = std::size_t{4} * 1024 * 1024;

// A server that listens on 0.0.0.0 holds connections at up to this many of its machine's addresses at once.
constexpr std::size_t max_local_addresses = 64;
// A client takes a new port when its attempts to connect have had no answer for this long.
constexpr Time port_answer_timeout = std::chrono::seconds{2};

struct EnetServer {
  std::unique_ptr<Transport> transport;
  Address address;                       // with the port that was picked, if 0 was asked for
  std::size_t receive_buffer_bytes = 0;  // worth a warning if less than wanted: see net.core.rmem_max

  // The transport's service calls `answer`, and sends back any answer that is no longer than its query.
  void answer_queries(AnswerQuery answer) const;
};

// Throws InputError, with the cause, if the address cannot be bound.
EnetServer listen_enet(const Address& address, const ListenLimits& limits = {});

// A client with sockets of its own. The conditions are imposed on its datagrams in each direction, below
// ENet, from the seed; the round trip is then exact to about one tick. Throws InputError if no
// socket is to be had, and so does its connect for an address that no server can have.
std::unique_ptr<Transport> make_enet_client(const LinkConditions& conditions = {}, std::uint64_t seed = 0);

// The same, but it follows each change of the conditions at once, and keeps its connections. While they are
// perfect, its datagrams go straight to the server.
std::unique_ptr<Transport> make_adjustable_enet_client(std::shared_ptr<const LinkConditions> conditions,
                                                       std::uint64_t seed = 0);

}  // namespace mastaba
