#include "tomb/rules/enemies/enemy.hpp"

namespace tomb::enemies {

extern const Archetype scarab{
    .name = "scarab",
    .components = {Body{{14, 10}}, Velocity{},
                   Gravity{.px_per_tick2 = 0.42_fx, .max_fall_px_per_tick = 5.5_fx}, Collider{},
                   Health{.max_points = 2, .invulnerable_ticks = 8},
                   Sting{.damage = 1, .knockback_px_per_tick = {2, -3.5_fx}},
                   Senses{.range_px = 80, .needs_sight = true},
                   Pace{.patrol_px_per_tick = 0.8_fx, .chase_px_per_tick = 1.7_fx, .px_per_tick2 = 0.1_fx},
                   Facing{}, Home{}, PastBoxes{}},
    .services = {&health::service, &mortal},
    .states = {&patrolling, &chasing, &slain},
    .modules = {&match::gate, &hunt},
    .refs = {&target_ref},
    .placing = Placing::AtPoint,
};

}  // namespace tomb::enemies
