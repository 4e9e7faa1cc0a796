#include "tomb/rules/enemies/enemy.hpp"

namespace tomb::enemies {

extern const Archetype guard{
    .name = "guard",
    .components = {Body{{12, 26}}, Velocity{},
                   Gravity{.px_per_tick2 = 0.42_fx, .max_fall_px_per_tick = 5.5_fx}, Collider{},
                   Health{.max_points = 5, .invulnerable_ticks = 8},
                   Sting{.damage = 1, .knockback_px_per_tick = {3, -2.5_fx}},
                   Senses{.range_px = 150, .needs_sight = true},
                   Pace{.patrol_px_per_tick = 0.5_fx, .chase_px_per_tick = 1, .px_per_tick2 = 0.2_fx},
                   Blowpipe{.dart_px_per_tick = 3, .windup_ticks = 36, .reload_ticks = 110}, Facing{}, Home{},
                   PastBoxes{}},
    .services = {&health::service, &mortal},
    .states = {&patrolling, &chasing, &shooting, &slain},
    .modules = {&match::gate, &hunt},
    .refs = {&target_ref},
    .placing = Placing::AtPoint,
};

}  // namespace tomb::enemies
