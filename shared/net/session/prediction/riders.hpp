#pragma once

#include <map>

#include "net/session/interpolation.hpp"
#include "net/session/prediction/predictor.hpp"

namespace mastaba {

// Others are drawn in the past, but a platform that carries them is drawn in the present. So one who steps on
// or off would leap by as far as the platform has gone meanwhile. This fades that leap out.
class Riders {
 public:
  // Call before the predicted entities are put into `drawn`.
  void note_past(const WorldState& drawn, const Predictor& predictor);
  // Call after they have been put there.
  void ease(double view_tick, WorldState& drawn);

 private:
  struct Rider {
    EntityId carrier;
    Continuity continuity;
    Vec2 past;
    Vec2 carried;  // how far the carrier has taken it from its place in the past
    Vec2 error;    // added for drawing, while it fades
  };

  std::map<EntityId, Rider> riders_;  // and those who have just stepped off
  double eased_at_tick_ = 0;
};

}  // namespace mastaba
