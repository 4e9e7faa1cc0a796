#pragma once

#include <memory>

#include "net/transport/link_conditions.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

// Connects a server with a client in the same process, with no socket. Each end may be on a thread of its
// own, and both must be handed the same clock.
//
// The ends acknowledge and repeat as those of a SimulatedNetwork do, so bad conditions have the effects that
// they have on ENet. The limits in net/transport/limits.hpp hold. At most 65,536 datagrams wait for an end
// that is not serviced, and further ones are lost.
class MemoryLink {
 public:
  explicit MemoryLink(const Address& server);

  Transport& server_end() { return *server_end_; }
  // The server sees the new end at its own IP address. The end follows each change of the conditions, which
  // apply in both directions, and it may outlive the link. Any thread may call this.
  std::unique_ptr<Transport> make_client_end(std::shared_ptr<const LinkConditions> conditions);

 private:
  struct Shared;
  class End;

  Address server_;
  std::shared_ptr<Shared> shared_;
  std::unique_ptr<Transport> server_end_;
};

}  // namespace mastaba
