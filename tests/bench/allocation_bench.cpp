// Counts how often a server's ticks call `new`, with 64 load bots on loopback and a recording under way.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <numeric>

#include "bots/swarm.hpp"
#include "server/host/host.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace {

thread_local int allocations = 0;

}  // namespace

void* operator new(std::size_t bytes) {
  ++allocations;
  void* block = std::malloc(bytes);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

int main() {
  using namespace mastaba;
  constexpr int settling_ticks = 120 * ticks_per_second;
  constexpr int counted_ticks = 60 * ticks_per_second;
  const test::TempFolder folder;
  const BotSupport bots = tomb::bots();
  Host host(tomb::game(), bots, {.folder = folder.path(), .addresses = {Address::ipv4({127, 0, 0, 1}, 0)}},
            [](LogLevel /*level*/, std::string_view /*line*/) {});
  RoomOptions room = test::endless_room(test::tomb_level("colosseum"));
  room.max_players = 64;
  host.data_folder().record(room);
  host.server().add_room(std::move(room));
  Swarm swarm(tomb::game(), bots, {.server = host.address(), .count = 64, .brain = {.kind = BrainKind::Load}},
              [](std::uint64_t seed) { return make_enet_client({}, seed); });

  std::vector<int> by_tick;
  by_tick.reserve(counted_ticks);
  for (int tick = 0; tick < settling_ticks + counted_ticks; ++tick) {
    const Time now = Time{std::chrono::seconds{tick}} / ticks_per_second;
    swarm.update(now);
    allocations = 0;
    host.tick(now);
    if (tick >= settling_ticks) by_tick.push_back(allocations);
  }
  fmt::print("{} of {} ticks allocated nothing, and the others {} times in all\n",
             std::ranges::count(by_tick, 0), by_tick.size(), std::reduce(by_tick.begin(), by_tick.end()));
  return swarm.all_playing() ? EXIT_SUCCESS : EXIT_FAILURE;
}
