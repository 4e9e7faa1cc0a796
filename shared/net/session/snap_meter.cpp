#include "net/session/snap_meter.hpp"

#include <algorithm>

#include "mastaba/sim/physics.hpp"

namespace mastaba {

void SnapMeter::note_frame(const WorldState& drawn) {
  seen_.swap(seen_before_);
  seen_.clear();
  drawn.each<Position, Behaviour>([&](EntityId entity, const Position& position, const Behaviour& /*any*/) {
    // What is attached and has no motion of its own, such as a weapon, jumps only with its parent.
    const auto* velocity = drawn.find<Velocity>(entity);
    if (position.parent && velocity == nullptr && !drawn.has<Player>(entity)) return;
    Seen& now = seen_.emplace_back(Seen{entity, drawn.position(entity), {}, Continuity::of(drawn, entity)});
    if (velocity != nullptr) now.px_per_tick = velocity->px_per_tick;
    const auto before = std::ranges::lower_bound(seen_before_, entity, {}, &Seen::entity);
    if (before == seen_before_.end() || before->entity != entity ||
        before->continuity.is_broken_in(drawn, entity))
      return;
    const Vec2 moved = now.position - before->position;
    const auto misses = [&](Vec2 px_per_tick) { return length(moved - px_per_tick) > snap_px; };
    // A tick changes the velocity and then moves, so a bounce follows the new one. A client is not sent the
    // velocity of what it interpolates, and the last step stands for it.
    if (before->px_per_tick && misses(*before->px_per_tick) &&
        (velocity == nullptr || misses(velocity->px_per_tick)))
      ++snaps_;
    if (velocity == nullptr) now.px_per_tick = moved;
  });
}

}  // namespace mastaba
