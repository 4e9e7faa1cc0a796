#pragma once

#include "tomb/bots/navigation/route_follower.hpp"

namespace tomb {

// Where a mode wants a bot: at any one of some landmarks, or else near a point on a floor.
struct Errand {
  std::vector<navigation::LandmarkId> landmarks;  // by rising id
  Vec2 point;
  Fixed near_enough_px;  // zero for the very spot
  navigation::Channels barred = 0;
  bool is_urgent = false;  // it goes before healing, and before a fight that can be avoided
};

inline Fixed block_distance_px(Vec2 a, Vec2 b) { return abs(a.x - b.x) + abs(a.y - b.y); }

}  // namespace tomb
