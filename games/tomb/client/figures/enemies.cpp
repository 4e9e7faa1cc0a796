#include <array>

#include "tomb/client/figures/figure_tracker.hpp"
#include "tomb/rules/enemies/enemy.hpp"

namespace tomb::client {
namespace {

Pose jellyfish_pose(const Canvas& /*canvas*/, const Scene& /*scene*/, const Figure& jellyfish) {
  constexpr double degrees_per_px_per_tick = 22;
  const double tilt = std::round(std::clamp(jellyfish.px_per_tick.x * degrees_per_px_per_tick, -40.0, 40.0));
  if (jellyfish.in(enemies::creeping)) return {"jellyfish_creep", jellyfish.idle_beat(3), tilt};
  return {"jellyfish_float", jellyfish.idle_beat(10), tilt};
}

Pose guard_pose(const Canvas& canvas, const Scene& scene, const Figure& guard) {
  if (guard.in(enemies::shooting)) {
    const auto& blowpipe = scene.stage->tuning().first_value<enemies::Blowpipe>(*guard.archetype);
    return played_once(canvas, "guard_shoot", guard.ticks_in_state / blowpipe.windup_ticks);
  }
  const bool chasing = guard.in(enemies::chasing);
  if (!guard.moves_sideways())
    return {chasing ? "guard_snarl" : "guard_stand", guard.idle_beat(chasing ? 10 : 30)};
  return chasing ? Pose{"guard_chase", guard.idle_beat(5)} : Pose{"guard_patrol", guard.idle_beat(7)};
}

Pose scarab_pose(const Canvas& /*canvas*/, const Scene& /*scene*/, const Figure& scarab) {
  return scarab.in(enemies::chasing) ? Pose{"scarab_chase", scarab.idle_beat(2)}
                                     : Pose{"scarab_patrol", scarab.idle_beat(5)};
}

struct EnemyLook {
  std::string_view kind;
  Pose (*pose)(const Canvas&, const Scene&, const Figure&);
  std::string_view slain_sprite;
  bool glows = false;
};

// Each enemy's art, by its archetype's name. One that is missing here is drawn as a plain shade.
constexpr std::array enemy_looks{EnemyLook{"jellyfish", jellyfish_pose, "jellyfish_slain", true},
                                 EnemyLook{"guard", guard_pose, "guard_slain"},
                                 EnemyLook{"scarab", scarab_pose, "scarab_slain"}};

// Null for a kind without art.
const EnemyLook* look_of(const Figure& enemy) {
  const auto look = std::ranges::find(enemy_looks, enemy.archetype->name, &EnemyLook::kind);
  return look == enemy_looks.end() ? nullptr : &*look;
}

double crumbled_share(const Figure& enemy) {
  return enemy.in(enemies::slain) ? enemy.ticks_in_state / FigureTracker::slain_ticks : 0;
}

void draw_enemy(Canvas& canvas, const Scene& scene, const Figure& enemy) {
  constexpr double alarm_ticks = 24;
  const double left = 1 - crumbled_share(enemy);
  if (left <= 0) return;
  const Canvas::Nudge nudge(canvas, enemy.place);
  const Pose pose = enemy_pose(canvas, scene, enemy);
  if (const EnemyLook* look = look_of(enemy)) {
    const Colour light = enemy.in(enemies::creeping) ? palette::blood : palette::turquoise;
    if (look->glows) canvas.glow(enemy.box.centre(), 22, light.faded(0.35 * left));
    draw_body(canvas, scene, enemy, pose, {});
  } else {
    canvas.stretch(pose.sprite, enemy.box.grown(1),
                   {.mirrored = enemy.faces_left, .light = Colour{}.faded(left), .frame = pose.frame});
  }
  draw_health_bar(canvas, scene, enemy, enemy.box.y - 2);
  if ((enemy.in(enemies::creeping) || enemy.in(enemies::shooting)) && enemy.ticks_in_state < alarm_ticks)
    canvas.sprite("alarm", {enemy.box.centre().x, enemy.box.y - 7 - std::min(enemy.beat(1), 2)});
}

void draw_dart(Canvas& canvas, const Figure& dart) {
  const Canvas::Nudge nudge(canvas, dart.place);
  canvas.glow(dart.box.centre(), 10, palette::blood.faded(0.7));
  canvas.sprite("dart", dart.box.feet(),
                {.tilt_degrees = degrees_of(dart.px_per_tick), .frame = dart.beat(3)});
}

}  // namespace

Pose enemy_pose(const Canvas& canvas, const Scene& scene, const Figure& enemy) {
  const EnemyLook* look = look_of(enemy);
  if (look == nullptr) return {"shade", enemy.idle_beat(8)};
  if (enemy.in(enemies::slain)) return played_once(canvas, look->slain_sprite, crumbled_share(enemy));
  return look->pose(canvas, scene, enemy);
}

void draw_enemies(Canvas& canvas, const Scene& scene, std::span<const Figure> figures) {
  static const std::vector<const Archetype*> kinds = enemies::all();
  for (const Figure& figure : figures) {
    if (figure.archetype == &enemies::dart) {
      draw_dart(canvas, figure);
    } else if (std::ranges::count(kinds, figure.archetype) > 0) {
      draw_enemy(canvas, scene, figure);
    }
  }
}

}  // namespace tomb::client
