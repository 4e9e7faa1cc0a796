// Usage: tick-probe HOST:PORT NAME SECONDS
// A native player who stands still. In each of 59 frames a second, which keep no step with the ticks, it
// prints the time of day in milliseconds, and the tick and the tick of play of its newest snapshot.

#include <fmt/core.h>

#include <thread>

#include "net/session/session.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/resolver.hpp"
#include "platform/clock.hpp"
#include "platform/tick_schedule.hpp"
#include "tomb/rules/tomb.hpp"

int main(int argc, char** argv) {
  using namespace mastaba;
  if (argc != 4) return 2;
  const std::unique_ptr<Transport> transport = make_enet_client();
  ClientSession session(tomb::game(), *transport, resolve_address(argv[1], 0), {.name = argv[2]});
  const Time end = monotonic_now() + std::chrono::seconds{std::stoi(argv[3])};
  for (TickSchedule frames(monotonic_now(), 59); frames.deadline() < end; frames.advance(monotonic_now())) {
    std::this_thread::sleep_for(frames.deadline() - monotonic_now());
    session.update(monotonic_now(), [] { return Payload{}; });
    if (!session.has_world()) continue;
    const std::chrono::duration<double, std::milli> now = std::chrono::system_clock::now().time_since_epoch();
    fmt::print("{:.1f} {} {}\n", now.count(), session.received_world().tick(),
               session.received_world().now().count);
    std::fflush(stdout);
  }
}
