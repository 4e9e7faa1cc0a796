#pragma once

#include <optional>

#include "tomb/bots/navigation/landmarks.hpp"

namespace tomb::navigation {

// What navigation needs to know of a hero at one tick.
struct Pose {
  Vec2 feet;
  Vec2 px_per_tick;
  const State* state = nullptr;
  bool on_floor = false;
  int facing = 1;
  std::optional<LandmarkId> holder;  // the platform or door underfoot, or the flower around it
  Fixed off_centre_px;               // on a holder
};

// Without its holder, which each world names in its own way.
Pose pose_in(const WorldState& world, EntityId hero);
EntityId holder_in(const WorldState& world, EntityId hero);

constexpr int place_spacing_px = 16;

enum class Footing : std::uint8_t { Floor, Carrier, Wall, Updraft, Flower };

// Somewhere that a hero can stay long enough to choose the next move: a node of the graph.
struct Place {
  Footing footing = Footing::Floor;
  std::int8_t wall_side = 0;
  LandmarkId holder = 0;  // of a Carrier or Flower
  int x_px = 0;
  int y_px = 0;

  Vec2 feet() const { return {x_px, y_px}; }

  friend auto operator<=>(const Place&, const Place&) = default;
};

// Nothing for a hero in free flight, or out of control.
std::optional<Place> place_of(const Stage& stage, const Landmarks& landmarks, const Pose& pose);

// Whether a hero can stand or crouch there, on tiles, unhurt.
bool can_stand(const Stage& stage, Vec2 feet);
// Where feet would come to rest if they fell straight down.
Vec2 floor_below(const Stage& stage, Vec2 feet);

// Whether a hero at `actual` gets to `wanted` by shuffling along, sliding down or floating up.
bool is_close(const Place& actual, const Place& wanted);

}  // namespace tomb::navigation
