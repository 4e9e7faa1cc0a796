#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/udp_socket.hpp"
#include "net/transport/memory/simulated_network.hpp"
#include "sim/input_error.hpp"
#include "tests/support/seed.hpp"

namespace mastaba::test {

using namespace std::chrono_literals;

constexpr Time rig_tick = 16667us;

// A transport, and all that it has reported.
struct Station {
  std::unique_ptr<Transport> transport;
  Address server;  // where it connects
  std::vector<PeerId> connected;
  std::vector<PeerId> closed;
  std::vector<std::string> reliable;
  std::vector<std::string> unreliable;

  PeerId connect() const { return transport->connect(server); }
  // To its latest peer.
  void send(Delivery delivery, const std::string& text) const;
  void tick(Time now);
};

enum class Wire : std::uint8_t { Simulated, Enet };

// A server and its clients on a made-up clock, over simulated wires or over loopback.
class Rig {
 public:
  explicit Rig(Wire wire, const ListenLimits& limits = {}, std::uint64_t seed = test::seed());

  // All of them share one IP address.
  Station& add_client();
  Station& add_connected_client();
  Station& add(std::unique_ptr<Transport> transport);
  void set_conditions(const LinkConditions& conditions);
  void restart_server();
  // The client and the server each send it once with each delivery.
  void send_both_ways(const Station& client, const std::string& text) const;

  void run(Time duration);
  // Returns how long it took. Fails the test after a minute.
  Time run_until(const std::function<bool()>& done);

  Time now = 1000h;
  SimulatedNetwork network;
  Address address;
  Station server;
  std::function<void()> between_ticks = [] {};  // before the server's, and after it

 private:
  void tick();

  Wire wire_;
  ListenLimits limits_;
  std::uint64_t seed_;
  std::shared_ptr<LinkConditions> conditions_ = std::make_shared<LinkConditions>();
  std::list<Station> clients_;
};

// "0", "1" and so on, padded to a length.
std::vector<std::string> numbered(std::size_t count, std::size_t length = 0);

inline auto refused_with(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

}  // namespace mastaba::test
