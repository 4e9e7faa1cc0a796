#pragma once

#include "tomb/rules/control.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::hero {

constexpr Vec2 size_px{10, 22};

extern const Archetype archetype;
extern const Archetype whip;

extern const State drone, god, hurt, dead;
extern const State standing, walking, running, ducking;
extern const State jumping, sliding, walljumping, gliding;
extern const State flowering, blasting;
extern const State whip1, whip2, whip_air, whip_run, whip_up;

extern const Module presence_gate, stun_gate, tutorial_gate, player_input, script_input;

// Deadlines: the last tick at which a buffered press, coyote time, a held jump or a combo still counts.
struct Grace {
  PlayTick jump_press;
  PlayTick whip_press;
  PlayTick coyote;
  PlayTick jump_hold;
  PlayTick combo;
  bool had_floor = false;

  static constexpr auto describe() {
    return component("grace", Sees::Owner, field("jump_press", &Grace::jump_press),
                     field("whip_press", &Grace::whip_press), field("coyote", &Grace::coyote),
                     field("jump_hold", &Grace::jump_hold), field("combo", &Grace::combo),
                     field("had_floor", &Grace::had_floor));
  }
};

// What sets the speed limit apart from the running speed.
struct Boost {
  Fixed px_per_tick;
  bool is_burdened = false;  // by a team's relic, so the hero is slower and cannot glide

  static constexpr auto describe() {
    return component("boost", Sees::Owner, field("px_per_tick", &Boost::px_per_tick),
                     field("is_burdened", &Boost::is_burdened));
  }
};

// The flower that last held the hero, and where it points.
struct Aim {
  EntityId flower;
  Vec2 direction{0, -1};

  static constexpr auto describe() {
    return component("aim", Sees::Everyone, field("flower", &Aim::flower),
                     field("direction", &Aim::direction).precision(0.125_fx));
  }
};

// The moves that the tutorial has yet to teach.
struct Untaught {
  MoveSet moves{};

  static constexpr auto describe() {
    return component("untaught", Sees::Owner, field("moves", &Untaught::moves));
  }
};

// What script_input does: walk to a place, and give control back at a set time.
struct Script {
  EntityId cutscene;  // none when no script runs
  Fixed goal_x;
  PlayTick ends;
  List<EntityId, 8> seen;  // further cutscenes are skipped

  static constexpr auto describe() {
    return component("script", Sees::Owner, field("cutscene", &Script::cutscene),
                     field("goal_x", &Script::goal_x), field("ends", &Script::ends),
                     field("seen", &Script::seen));
  }
};

// Raised on a hero who touches a flower.
struct MetFlower {
  EntityId flower;
};

// The attack that a state makes, or null. With the next two, clients draw the whip where it hits.
const Attack* attack_in(const State& state, const AttackTuning& tuning);
Box hit_box(const Attack& attack, Vec2 feet, const Facing& facing);
constexpr bool is_active(const Attack& attack, std::int64_t ticks_in_state) {
  return attack.windup_ticks <= ticks_in_state && ticks_in_state < attack.windup_ticks + attack.active_ticks;
}

// Puts the hero at a spawn or the checkpoint, whole and shielded.
void respawn(ServerActor self);
void respawn_at(ServerActor self, Vec2 feet);

}  // namespace tomb::hero
