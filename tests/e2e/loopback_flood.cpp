#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <list>
#include <random>

#include "cli/program.hpp"
#include "net/transport/enet/cookie.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/udp_socket.hpp"
#include "platform/threads/tick_loop.hpp"

namespace mastaba {
namespace {

constexpr int flood_ticks_per_second = 60;

// What a server on the open internet has to put up with. It reaches no other machine.
class Flood {
 public:
  Flood(std::uint16_t port, std::uint64_t seed) : server_{any_loopback_port.ip, port}, random_(seed) {}

  void send_junk() {
    ++datagrams;
    if (random_() % 8 == 0) {
      socket_.send(server_, CookieDatagram{}.encode());
      return;
    }
    std::vector<std::byte> junk(random_() % (random_() % 4 == 0 ? 1500 : 64));
    for (std::byte& byte : junk) byte = static_cast<std::byte>(random_());
    socket_.send(server_, junk);
  }

  // The client vanishes without a disconnect: before, during or just after ENet's connect.
  void begin_connect() {
    ++connects;
    callers_.push_back({make_enet_client(), 2 + static_cast<int>(random_() % 4)});
    callers_.back().transport->connect(server_);
  }

  void advance_connects(Time now) {
    for (Caller& caller : callers_) {
      caller.transport->service(now);
      caller.transport->flush();
      --caller.ticks_left;
    }
    callers_.remove_if([](const Caller& caller) { return caller.ticks_left == 0; });
  }

  std::int64_t datagrams = 0;
  std::int64_t connects = 0;

 private:
  struct Caller {
    std::unique_ptr<Transport> transport;
    int ticks_left = 0;
  };

  Address server_;
  std::mt19937_64 random_;
  UdpSocket socket_{any_loopback_port};
  std::list<Caller> callers_;
};

}  // namespace
}  // namespace mastaba

int main(int argc, char** argv) {
  using namespace mastaba;
  TickLoop loop(flood_ticks_per_second);
  CLI::App app("Sends junk and unfinished connects to a server on loopback", "loopback-flood");
  std::uint16_t port = 0;
  int seconds = 10;
  std::int64_t junk_per_s = 20'000;
  std::int64_t connects_per_s = 300;
  std::uint64_t seed = 1;
  app.add_option("--port", port, "The server's port on 127.0.0.1")->required();
  app.add_option("--seconds", seconds)->check(CLI::Range(1, 600))->capture_default_str();
  app.add_option("--junk", junk_per_s, "Datagrams a second")->capture_default_str();
  app.add_option("--connects", connects_per_s, "Connects a second")->capture_default_str();
  app.add_option("--seed", seed)->capture_default_str();
  return run_program(app, argc, argv, [&] {
    Flood flood(port, seed);
    std::int64_t ticks = 0;
    loop.run([&](const LoopTick& tick) {
      ticks += 1 + tick.skipped_ticks;
      while (flood.datagrams < ticks * junk_per_s / flood_ticks_per_second) flood.send_junk();
      while (flood.connects < ticks * connects_per_s / flood_ticks_per_second) flood.begin_connect();
      flood.advance_connects(tick.now);
      return ticks < std::int64_t{seconds} * flood_ticks_per_second;
    });
    fmt::print("sent {} datagrams and began {} connects\n", flood.datagrams, flood.connects);
    return exit_success;
  });
}
