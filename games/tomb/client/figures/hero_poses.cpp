#include "tomb/client/figures/figure.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb::client {
namespace {

// The sprite's thirds are the wind-up, the strike and the recovery.
double share_of_attack(const Attack& attack, double ticks) {
  double thirds = 0;
  for (const int length : {attack.windup_ticks, attack.active_ticks, attack.recovery_ticks}) {
    if (ticks < length) return (thirds + ticks / length) / 3;
    ticks -= length;
    ++thirds;
  }
  return 1;
}

std::string_view whip_sprite(const Figure& figure) {
  if (figure.in(hero::whip2)) return "hero_whip2";
  if (figure.in(hero::whip_air)) return "hero_whip_air";
  if (figure.in(hero::whip_run)) return "hero_whip_run";
  return figure.in(hero::whip_up) ? "hero_whip_up" : "hero_whip1";
}

Pose pose_in_air(const Canvas& canvas, const Figure& figure, const JumpTuning& jump) {
  const double down_px_per_tick = figure.px_per_tick.y;
  if (down_px_per_tick > 1) return {"hero_fall", figure.beat(4)};
  return played_once(canvas, "hero_jump", 1 + down_px_per_tick / std::max(1, jump.rise_px_per_tick.round()));
}

// The states in which a turn shows.
Pose free_pose(const Canvas& canvas, const Scene& scene, const Figure& figure) {
  const Tuning& tuning = scene.stage->tuning();
  const int turn_ticks = tuning.section<MoveTuning>().turn_ticks;
  const double turn_left =
      static_cast<double>(scene.world.get<Facing>(figure.id).turn_ends.count) - figure.play_ticks;
  if (turn_left > 0 && turn_ticks > 0) return played_once(canvas, "hero_turn", 1 - turn_left / turn_ticks);
  if (figure.in(hero::jumping)) return pose_in_air(canvas, figure, tuning.section<JumpTuning>());
  if (figure.in(hero::running)) return {"hero_run", figure.beat(3)};
  if (figure.in(hero::walking)) return {"hero_walk", figure.beat(6)};
  if (!figure.in(hero::drone)) return {"hero_stand", figure.idle_beat(14)};
  return figure.moves_sideways() ? Pose{"hero_walk", figure.beat(6)} : Pose{"hero_drone", figure.beat(16)};
}

}  // namespace

Pose hero_pose(const Canvas& canvas, const Scene& scene, const Figure& hero) {
  constexpr int collapse_ticks = 35;
  const Tuning& tuning = scene.stage->tuning();
  const auto lasting = [&](std::string_view sprite, int ticks) {
    return played_once(canvas, sprite, hero.ticks_in_state / std::max(1, ticks));
  };
  if (hero.in(hero::dead)) return lasting("hero_dead", collapse_ticks);
  if (hero.in(hero::flowering)) return {"hero_flower", hero.beat(6)};
  if (hero.in(hero::blasting)) {
    const FinePoint way = FinePoint::of(scene.world.get<hero::Aim>(hero.id).direction);
    return {"hero_blast", hero.beat(2), degrees_of(way) + 90};
  }
  if (const Attack* attack = hero::attack_in(*hero.state, tuning.section<AttackTuning>()))
    return played_once(canvas, whip_sprite(hero), share_of_attack(*attack, hero.ticks_in_state));
  // Under a low ceiling the body stays small in any state.
  if (hero.in(hero::ducking) ||
      hero.box.height < tuning.first_value<Body>(hero::archetype).size.y.round() - 1)
    return hero.moves_sideways() ? Pose{"hero_crawl", hero.beat(6)} : Pose{"hero_duck", hero.beat(16)};
  if (hero.in(hero::hurt)) return lasting("hero_hurt", tuning.section<LifeTuning>().stun_ticks);
  if (hero.in(hero::walljumping)) return lasting("hero_walljump", tuning.section<WallTuning>().kick_ticks);
  if (hero.in(hero::sliding)) return {"hero_slide", hero.beat(4)};
  if (hero.in(hero::gliding)) return {"hero_glide", hero.beat(9)};
  if (hero.in(hero::god)) return {"hero_god", hero.beat(12)};
  return free_pose(canvas, scene, hero);
}

}  // namespace tomb::client
