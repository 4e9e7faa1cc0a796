#include "mastaba/sim/lag_compensation.hpp"

#include <algorithm>

#include "mastaba/sim/actor.hpp"

namespace mastaba {
namespace {

std::size_t ring_place(PlayTick moment) {
  return static_cast<std::uint64_t>(moment.count) % max_view_lag_ticks;
}

}  // namespace

void remember_boxes(ServerContext world) {
  world.each<PastBoxes>([](ServerActor self, PastBoxes& past) {
    past.ring[ring_place(self.now())] = self.box();
    if (past.known_ticks < max_view_lag_ticks) ++past.known_ticks;
  });
}

Box box_seen_by(ServerActor viewer, ServerActor target) {
  const auto* viewpoint = viewer.find<Viewpoint>();
  const auto* past = target.find<PastBoxes>();
  const int lag_ticks =
      viewpoint != nullptr && past != nullptr ? std::min(viewpoint->lag_ticks, past->known_ticks) : 0;
  return lag_ticks == 0 ? target.box() : past->ring[ring_place(target.now() + -lag_ticks)];
}

}  // namespace mastaba
