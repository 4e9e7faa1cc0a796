#pragma once

#include "mastaba/sim/physics.hpp"

// Round bodies that push each other, and bounce off each other and off solid tiles.

namespace mastaba::circles {

// A faster body is slowed to this.
constexpr Fixed max_speed_px_per_tick = 256;
// A body of another width collides as if it had the nearer of these.
constexpr Fixed min_diameter_px = 1;
constexpr Fixed max_diameter_px = 1024;
// A slower contact does not bounce, so that bodies come to rest.
constexpr Fixed min_bounce_px_per_tick = 0.25_fx;
// After this many collisions in one tick, a body stays where it is until the next.
constexpr int max_collisions_per_tick = 16;

// Makes the entity a circle as wide as its Body, centred on its box. Without a Velocity it stands still.
struct Round {
  Fixed mass = 1;
  Fixed bounce = 0;        // the share of a contact's speed that comes back; a pair uses its greater one
  bool immovable = false;  // no other body pushes it, though it follows its own velocity
  bool sensor = false;     // it stops at its first contact, pushes nothing, and passes through other sensors
  EntityId ignores = {};   // the two pass through each other

  static constexpr auto describe() {
    return component("round_body", Sees::Owner, field("mass", &Round::mass).tunable(0, 1000),
                     field("bounce", &Round::bounce).tunable(0, 1), field("immovable", &Round::immovable),
                     field("sensor", &Round::sensor), field("ignores", &Round::ignores));
  }
};

// Raised on both bodies, once in each tick in which they collide or press on each other. All tiles count as
// one body. Of several collisions, it tells of the fastest.
struct Contact {
  EntityId other;           // none for a tile
  Vec2 normal;              // of length 1, from the other toward this body
  Fixed speed_px_per_tick;  // at which they closed along the normal
};

// A system that moves the round bodies. List it in place of move_bodies.
void move(Context world);

// A system that is move_bodies for all that is not round. A game with both kinds lists it beside `move`.
void move_boxes(Context world);

}  // namespace mastaba::circles
