#pragma once

#include "mastaba/sim/archetype.hpp"
#include "mastaba/sim/fields.hpp"

// Components and systems for bodies that move. A game lists the systems that it wants.

namespace mastaba {

// Only its owner is sent it. Other clients see motion as changing positions, which costs fewer bytes.
struct Velocity {
  Vec2 px_per_tick;

  static constexpr auto describe() {
    return component("velocity", Sees::Owner, field("px_per_tick", &Velocity::px_per_tick));
  }
};

struct Gravity {
  Fixed px_per_tick2;
  Fixed max_fall_px_per_tick;

  static constexpr auto describe() {
    return component("gravity", Sees::Owner, field("px_per_tick2", &Gravity::px_per_tick2).tunable(0, 8),
                     field("max_fall_px_per_tick", &Gravity::max_fall_px_per_tick).tunable(0, 32));
  }
};

// A channel that changes gravity for one tick. It resets by itself, so a state need not undo it on exit.
struct Fall {
  Fixed gravity_scale = 1;
  Fixed max_px_per_tick = 1024;

  static constexpr auto describe() {
    return record("fall", field("gravity_scale", &Fall::gravity_scale),
                  field("max_px_per_tick", &Fall::max_px_per_tick));
  }
};

struct Friction {
  Vec2 px_per_tick2;

  static constexpr auto describe() {
    return component("friction", Sees::Owner, field("px_per_tick2", &Friction::px_per_tick2).tunable(0, 8));
  }
};

// Tiles and obstacles stop the body. Without it, or while it is disabled, the body passes through them.
struct Collider {
  Fixed corner_px;  // how far a rising body is eased round a corner
  bool through_one_way = false;
  bool on_floor = false;

  static constexpr auto describe() {
    return component("collider", Sees::Owner, field("corner_px", &Collider::corner_px).tunable(0, 16),
                     field("through_one_way", &Collider::through_one_way),
                     field("on_floor", &Collider::on_floor));
  }
};

// Stops colliders while it is enabled, and carries those that stand on it. Its archetype is predicted and
// answers to obstacle_ref.
struct Obstacle {
  bool one_way = false;
  Vec2 moved_px;  // in this tick

  static constexpr auto describe() {
    return component("obstacle", Sees::Everyone, field("one_way", &Obstacle::one_way),
                     field("moved_px", &Obstacle::moved_px));
  }
};

inline constexpr Ref obstacle_ref{"obstacle"};

// Raised when something stops a body, but not while it merely rests on a floor.
struct Collided {
  Axis axis;
  Fixed px_per_tick;  // along the axis, just before
};

void apply_gravity(Context world);
void apply_friction(Context world);
void move_bodies(Context world);

namespace physics {

// Moves an obstacle that carries riders. Call it in every tick, before move_bodies.
void move_obstacle(Actor self, Vec2 place);

// Whether something would stop the body within `distance` along the axis.
bool blocked(Actor self, Axis axis, Fixed distance);
// The same for any box, as if the body had it.
bool blocked(Actor self, const Box& box, Axis axis, Fixed distance);

}  // namespace physics
}  // namespace mastaba
