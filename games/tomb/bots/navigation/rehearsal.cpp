#include "tomb/bots/navigation/rehearsal.hpp"

namespace tomb::navigation {
namespace {

constexpr int most_still_ticks = 4;

void note_landmarks(const Sandbox& sandbox, const Pose& pose, Rehearsal& result) {
  if (sandbox.nearby().empty()) return;
  const Box body = sandbox.box();
  for (const LandmarkId id : sandbox.nearby()) {
    const Landmark& landmark = sandbox.landmarks()[id];
    if (landmark.archetype == &props::platform) {
      const Box soles = Box::standing_at(pose.feet + Vec2{0, 1}, {body.size().x, 2});
      if (!result.platform && pose.px_per_tick.y >= 0 && soles.overlaps(landmark.extent))
        result.platform = id;
    } else if (landmark.archetype != &props::door && landmark.archetype != &props::flower) {
      if (body.overlaps(landmark.extent) && !result.touches.contains(id)) result.touches.push(id);
    }
  }
}

}  // namespace

Rehearsal rehearse(Sandbox& sandbox, Pilot pilot, std::vector<Vec2>* trail) {
  Rehearsal result;
  Pose pose = sandbox.pose();
  const std::optional<Place> start = place_of(sandbox.stage(), sandbox.landmarks(), pose);
  bool has_left = !start;
  int still_ticks = 0;
  while (result.ticks < longest_move_ticks) {
    sandbox.advance(pilot.next(pose));
    ++result.ticks;
    const Pose before = pose;
    pose = sandbox.pose();
    if (trail != nullptr) trail->push_back(pose.feet);
    note_landmarks(sandbox, pose, result);
    if (sandbox.was_hurt()) break;

    const bool still = pose.holder && before.holder ? pose.px_per_tick == Vec2{} : pose.feet == before.feet;
    still_ticks = still ? still_ticks + 1 : 0;
    const std::optional<Place> place = place_of(sandbox.stage(), sandbox.landmarks(), pose);
    has_left = has_left || place != start;
    if (still_ticks > most_still_ticks || (place && has_left && pilot.may_end(pose))) {
      result.end = place;
      break;
    }
  }
  return result;
}

}  // namespace tomb::navigation
