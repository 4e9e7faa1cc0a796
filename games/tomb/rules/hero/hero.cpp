#include "tomb/rules/hero/hero.hpp"

#include "mastaba/sim/lag_compensation.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/services.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/rules/match/visitor.hpp"
#include "tomb/rules/systems/systems.hpp"

namespace tomb::hero {

const Archetype archetype{
    .name = "hero",
    .components = {Body{size_px}, Velocity{},
                   Gravity{.px_per_tick2 = 0.42_fx, .max_fall_px_per_tick = 5.5_fx}, Collider{.corner_px = 5},
                   Health{.max_points = 6, .invulnerable_ticks = 17}, Facing{}, Grace{}, Boost{}, Aim{},
                   Untaught{}, Script{}, match::PauseVote{}, PastBoxes{}},
    .services = {&life::service, &health::service, &input_buffer::service, &coyote_time::service,
                 &adjust_limit::service, &movement::service, &body_collisions::service,
                 &whip_collisions::service, &match::colour_keeping},
    .states = {&drone, &god, &standing, &walking, &running, &ducking, &jumping, &sliding, &walljumping,
               &gliding, &flowering, &blasting, &whip1, &whip2, &whip_air, &whip_run, &whip_up, &hurt, &dead},
    .modules = {&match::gate, &presence_gate, &stun_gate, &tutorial_gate, &player_input},
    .spare_modules = {&script_input},
    .parts = {&whip},
    .refs = {&hero_ref, &target_ref},
};

// The whip is made with its hero, because prediction cannot spawn. Others draw it from the hero's state.
const Archetype whip{
    .name = "whip",
    .components = {Body{}, disabled(Strike{}), Victims{}},
    .reach = Reach::Owner,
};

}  // namespace tomb::hero
