#include "mastaba/sim/lag_compensation.hpp"

#include <algorithm>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/sweep.hpp"
#include "sim/prefetch.hpp"
#include "sim/spare_columns.hpp"

namespace mastaba {
namespace {

std::size_t ring_place(PlayTick moment) {
  return static_cast<std::uint64_t>(moment.count) % max_view_lag_ticks;
}

// A client predicts such a target from its last snapshot, as if the target's player kept the same input.
// This repeats that guess, by carrying on the motion that the target had then.
Box box_as_guessed(ServerActor target, const PastBoxes& past, int view_lag_ticks) {
  // About a third of the view lag is the wait for interpolation, which prediction does without.
  const int lag_ticks = view_lag_ticks * 2 / 3;
  if (lag_ticks == 0 || lag_ticks >= past.known_ticks) return target.box();
  const Box& known = past.ring[ring_place(target.now() + -lag_ticks)];
  const Vec2 px_per_tick = known.min - past.ring[ring_place(target.now() + -lag_ticks + -1)].min;
  // It starts the tick where the guess has it after the tick before.
  const Vec2 motion = px_per_tick * (lag_ticks - 1);
  return known.moved(slide({target.world().terrain(), {}}, known, motion).moved);
}

}  // namespace

void remember_boxes(ServerContext world) {
  world.each<PastBoxes>([](ServerActor self, PastBoxes& past) {
    past.ring[ring_place(self.now())] = self.box();
    if (past.known_ticks < max_view_lag_ticks) ++past.known_ticks;
  });
}

Box box_seen_by(ServerActor viewer, ServerActor target) {
  const Game& game = viewer.run().game;
  const auto* owner = viewer.find<Owner>();
  const bool is_shot = owner != nullptr && viewer.archetype().timeline != Timeline::Interpolated;
  const auto* viewpoint = (is_shot ? viewer.world()[owner->player] : viewer).find<Viewpoint>();
  const auto* past = has_column<PastBoxes>(game) ? target.find<PastBoxes>() : nullptr;
  if (viewpoint == nullptr || past == nullptr) return target.box();
  if (game.kind(target.get<Behaviour>().archetype).shared)
    return box_as_guessed(target, *past, viewpoint->lag_ticks);
  prefetch(past->ring[ring_place(target.now() + -viewpoint->lag_ticks)]);
  const int lag_ticks = std::min(viewpoint->lag_ticks, past->known_ticks);
  return lag_ticks == 0 ? target.box() : past->ring[ring_place(target.now() + -lag_ticks)];
}

}  // namespace mastaba
