#pragma once

#include "tomb/rules/common.hpp"

// The numbers of the rules. Those of one kind of entity, such as its health, stand in its archetype.

namespace tomb {

struct MoveTuning {
  Fixed run_px_per_tick = 2.5_fx;
  Fixed ground_px_per_tick2 = 0.42_fx;
  Fixed air_share = 0.65_fx;      // of the acceleration on the ground
  Fixed run_stick = 0.6_fx;       // below this the hero walks
  Fixed vertical_stick = 0.5_fx;  // from this on the stick points up or down
  Fixed crawl_share = 0.3_fx;     // of the running speed
  Fixed duck_height_px = 12;
  Fixed boost_loss_px_per_tick2 = 0.08_fx;  // how fast a raised speed limit comes down
  std::int32_t turn_ticks = 5;
  Fixed god_px_per_tick = 6;

  static constexpr auto describe() {
    return record("move", field("run_px_per_tick", &MoveTuning::run_px_per_tick).tunable(0, 12),
                  field("ground_px_per_tick2", &MoveTuning::ground_px_per_tick2).tunable(0, 12),
                  field("air_share", &MoveTuning::air_share).tunable(0, 1),
                  field("run_stick", &MoveTuning::run_stick).tunable(0, 1),
                  field("vertical_stick", &MoveTuning::vertical_stick).tunable(0, 1),
                  field("crawl_share", &MoveTuning::crawl_share).tunable(0, 1),
                  field("duck_height_px", &MoveTuning::duck_height_px).tunable(4, 22),
                  field("boost_loss_px_per_tick2", &MoveTuning::boost_loss_px_per_tick2).tunable(0, 12),
                  field("turn_ticks", &MoveTuning::turn_ticks).tunable(0, 60),
                  field("god_px_per_tick", &MoveTuning::god_px_per_tick).tunable(0, 32));
  }
};

struct JumpTuning {
  Fixed rise_px_per_tick = 3.5_fx;
  std::int32_t hold_ticks = 12;     // the rise goes on this long while jump is held
  Fixed apex_px_per_tick = 1.2_fx;  // slower than this, a held jump floats
  Fixed apex_gravity_share = 0.5_fx;
  std::int32_t buffer_ticks = 5;
  std::int32_t coyote_ticks = 6;

  static constexpr auto describe() {
    return record("jump", field("rise_px_per_tick", &JumpTuning::rise_px_per_tick).tunable(0, 16),
                  field("hold_ticks", &JumpTuning::hold_ticks).tunable(0, 60),
                  field("apex_px_per_tick", &JumpTuning::apex_px_per_tick).tunable(0, 16),
                  field("apex_gravity_share", &JumpTuning::apex_gravity_share).tunable(0, 1),
                  field("buffer_ticks", &JumpTuning::buffer_ticks).tunable(0, 30),
                  field("coyote_ticks", &JumpTuning::coyote_ticks).tunable(0, 30));
  }
};

struct WallTuning {
  Fixed slide_px_per_tick = 1.25_fx;
  Fixed reach_px = 4;  // how near a wall must be to jump off it
  Fixed kick_px_per_tick = 3;
  std::int32_t kick_ticks = 10;
  Fixed kick_steering_share = 0.15_fx;

  static constexpr auto describe() {
    return record("wall", field("slide_px_per_tick", &WallTuning::slide_px_per_tick).tunable(0, 16),
                  field("reach_px", &WallTuning::reach_px).tunable(0, 16),
                  field("kick_px_per_tick", &WallTuning::kick_px_per_tick).tunable(0, 16),
                  field("kick_ticks", &WallTuning::kick_ticks).tunable(0, 60),
                  field("kick_steering_share", &WallTuning::kick_steering_share).tunable(0, 1));
  }
};

struct GlideTuning {
  Fixed opens_at_px_per_tick = 1.5_fx;  // of falling
  Fixed fall_px_per_tick = 0.7_fx;
  Fixed updraft_px_per_tick = 2.5_fx;
  Fixed updraft_px_per_tick2 = 0.25_fx;

  static constexpr auto describe() {
    return record("glide", field("opens_at_px_per_tick", &GlideTuning::opens_at_px_per_tick).tunable(0, 16),
                  field("fall_px_per_tick", &GlideTuning::fall_px_per_tick).tunable(0, 16),
                  field("updraft_px_per_tick", &GlideTuning::updraft_px_per_tick).tunable(0, 16),
                  field("updraft_px_per_tick2", &GlideTuning::updraft_px_per_tick2).tunable(0, 8));
  }
};

struct FlowerTuning {
  std::int32_t hold_ticks = 120;  // then it shoots unasked
  Fixed blast_px_per_tick = 8;
  Fixed kept_share = 0.5_fx;  // of that speed, when the blast ends

  static constexpr auto describe() {
    return record("flower", field("hold_ticks", &FlowerTuning::hold_ticks).tunable(1, longest_ticks),
                  field("blast_px_per_tick", &FlowerTuning::blast_px_per_tick).tunable(0, 32),
                  field("kept_share", &FlowerTuning::kept_share).tunable(0, 1));
  }
};

// Ticks count from the one in which the attack starts. Offsets and knockback are for a hero who faces right.
struct Attack {
  std::int32_t windup_ticks = 0;
  std::int32_t active_ticks = 1;
  std::int32_t recovery_ticks = 0;
  std::int32_t damage = 0;
  Vec2 knockback_px_per_tick;
  Vec2 offset_px;  // from the hero's feet to the hit box's
  Vec2 size_px;
  Fixed speed_share = 1;  // of the running speed, meanwhile

  constexpr int total_ticks() const { return windup_ticks + active_ticks + recovery_ticks; }

  static constexpr auto describe() {
    return record("attack", field("windup_ticks", &Attack::windup_ticks).tunable(0, 120),
                  field("active_ticks", &Attack::active_ticks).tunable(1, 120),
                  field("recovery_ticks", &Attack::recovery_ticks).tunable(0, 120),
                  field("damage", &Attack::damage).tunable(0, 1000),
                  field("knockback_px_per_tick", &Attack::knockback_px_per_tick).tunable(-16, 16),
                  field("offset_px", &Attack::offset_px).tunable(-128, 128),
                  field("size_px", &Attack::size_px).tunable(0, 128),
                  field("speed_share", &Attack::speed_share).tunable(0, 2));
  }
};

struct AttackTuning {
  Attack whip1{3, 4, 9, 2, {2, -2}, {18, -4}, {32, 16}, 0.2_fx};
  Attack whip2{6, 5, 12, 3, {4.5_fx, -3.5_fx}, {24, -2}, {44, 20}, 0.4_fx};
  Attack air{3, 6, 9, 2, {3, -2}, {16, 2}, {32, 24}, 1};
  Attack run{4, 5, 13, 2, {4, -2.5_fx}, {20, -4}, {36, 14}, 1};
  Attack up{3, 5, 10, 2, {0.5_fx, -5}, {2, -18}, {22, 32}, 0.6_fx};
  Attack blast{0, 16, 0, 3, {5, -3}, {0, 4}, {22, 30}, 1};
  std::int32_t buffer_ticks = 8;
  std::int32_t combo_ticks = 14;  // after Whip1 ends

  static constexpr auto describe() {
    return record("attack", field("whip1", &AttackTuning::whip1), field("whip2", &AttackTuning::whip2),
                  field("air", &AttackTuning::air), field("run", &AttackTuning::run),
                  field("up", &AttackTuning::up), field("blast", &AttackTuning::blast),
                  field("buffer_ticks", &AttackTuning::buffer_ticks).tunable(0, 30),
                  field("combo_ticks", &AttackTuning::combo_ticks).tunable(0, 120));
  }
};

struct LifeTuning {
  std::int32_t spawn_ticks = 20;  // as a Drone
  std::int32_t spawn_shield_ticks = 60;
  std::int32_t stun_ticks = 12;
  Fixed stun_steering_share = 0.3_fx;  // how soon knockback fades
  std::int32_t dead_ticks = 90;
  std::int32_t spike_damage = 2;
  Fixed spike_bounce_px_per_tick = 6;
  Fixed spike_forgiveness_px = 4;  // a hero may be this far into a spike's tile

  static constexpr auto describe() {
    return record("life", field("spawn_ticks", &LifeTuning::spawn_ticks).tunable(0, 600),
                  field("spawn_shield_ticks", &LifeTuning::spawn_shield_ticks).tunable(0, 600),
                  field("stun_ticks", &LifeTuning::stun_ticks).tunable(0, 600),
                  field("stun_steering_share", &LifeTuning::stun_steering_share).tunable(0, 1),
                  field("dead_ticks", &LifeTuning::dead_ticks).tunable(1, longest_ticks),
                  field("spike_damage", &LifeTuning::spike_damage).tunable(0, 1000),
                  field("spike_bounce_px_per_tick", &LifeTuning::spike_bounce_px_per_tick).tunable(0, 16),
                  field("spike_forgiveness_px", &LifeTuning::spike_forgiveness_px).tunable(0, 4));
  }
};

struct MatchTuning {
  std::int32_t countdown_ticks = 3 * ticks_per_second;
  std::int32_t results_ticks = 8 * ticks_per_second;

  static constexpr auto describe() {
    return record("match", field("countdown_ticks", &MatchTuning::countdown_ticks).tunable(0, longest_ticks),
                  field("results_ticks", &MatchTuning::results_ticks).tunable(0, longest_ticks));
  }
};

struct ArenaTuning {
  std::int32_t min_players = 2;
  std::int32_t score_limit = 15;
  std::int32_t time_limit_ticks = 300 * ticks_per_second;
  std::int32_t kill_points = 1;
  std::int32_t enemy_return_ticks = 20 * ticks_per_second;

  static constexpr auto describe() {
    return record("arena", field("min_players", &ArenaTuning::min_players).tunable(1, 1000),
                  field("score_limit", &ArenaTuning::score_limit).tunable(1, 1000000),
                  field("time_limit_ticks", &ArenaTuning::time_limit_ticks).tunable(1, 24 * longest_ticks),
                  field("kill_points", &ArenaTuning::kill_points).tunable(0, 1000),
                  field("enemy_return_ticks", &ArenaTuning::enemy_return_ticks).tunable(1, longest_ticks));
  }
};

struct RaidTuning {
  std::int32_t min_players = 1;
  std::int32_t lives = 8;  // shared by all
  std::int32_t relic_points = 5;
  std::int32_t enemy_points = 1;
  std::int32_t exit_wait_ticks = 20 * ticks_per_second;  // for the others, once the first has arrived
  std::int32_t free_ticks = ticks_per_second;            // for which a teammate stands by a sarcophagus
  Fixed free_reach_px = 24;
  // A sarcophagus opens by itself once no person who could help has moved for this long.
  std::int32_t abandoned_ticks = 30 * ticks_per_second;

  static constexpr auto describe() {
    return record("raid", field("min_players", &RaidTuning::min_players).tunable(1, 1000),
                  field("lives", &RaidTuning::lives).tunable(1, 1000),
                  field("relic_points", &RaidTuning::relic_points).tunable(0, 1000),
                  field("enemy_points", &RaidTuning::enemy_points).tunable(0, 1000),
                  field("exit_wait_ticks", &RaidTuning::exit_wait_ticks).tunable(0, longest_ticks),
                  field("free_ticks", &RaidTuning::free_ticks).tunable(1, longest_ticks),
                  field("free_reach_px", &RaidTuning::free_reach_px).tunable(0, 256),
                  field("abandoned_ticks", &RaidTuning::abandoned_ticks).tunable(1, longest_ticks));
  }
};

// The modes with teams take the rest from ArenaTuning.
struct TeamsTuning {
  std::int32_t score_limit = 25;
  std::int32_t time_limit_ticks = 300 * ticks_per_second;

  static constexpr auto describe() {
    return record("teams", field("score_limit", &TeamsTuning::score_limit).tunable(1, 1000000),
                  field("time_limit_ticks", &TeamsTuning::time_limit_ticks).tunable(1, 24 * longest_ticks));
  }
};

struct CaptureTuning {
  std::int32_t score_limit = 3;
  std::int32_t time_limit_ticks = 600 * ticks_per_second;
  Fixed carrier_speed_share = 0.8_fx;
  std::int32_t return_ticks = 15 * ticks_per_second;  // of a dropped relic
  std::int32_t capture_points = 5;                    // these two are for the player's own score
  std::int32_t return_points = 1;

  static constexpr auto describe() {
    return record("capture", field("score_limit", &CaptureTuning::score_limit).tunable(1, 1000000),
                  field("time_limit_ticks", &CaptureTuning::time_limit_ticks).tunable(1, 24 * longest_ticks),
                  field("carrier_speed_share", &CaptureTuning::carrier_speed_share).tunable(0, 1),
                  field("return_ticks", &CaptureTuning::return_ticks).tunable(1, longest_ticks),
                  field("capture_points", &CaptureTuning::capture_points).tunable(0, 1000),
                  field("return_points", &CaptureTuning::return_points).tunable(0, 1000));
  }
};

}  // namespace tomb
