#include "tomb/client/figures/figure.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb::client {
namespace {

constexpr Colour grip_colour = Colour::hex(0xFFF3B1);  // '@' in the art

int nearest_px(double value) { return static_cast<int>(std::lround(value)); }

Point grip_of(const Canvas& canvas, const Figure& hero, const Pose& pose) {
  const Sprite& sprite = canvas.art(pose.sprite).frame(pose.frame);
  const auto grip = std::ranges::find(sprite.pixels, grip_colour);
  if (grip == sprite.pixels.end()) return hero.box.centre();
  const auto at = static_cast<int>(grip - sprite.pixels.begin());
  const int x = at % sprite.size.x - sprite.size.x / 2;
  return hero.soles() + Point{hero.faces_left ? -x - 1 : x, at / sprite.size.x - sprite.size.y};
}

// A bandage from the hand to the tip, in a wave of so many half turns.
void draw_cord(Canvas& canvas, Point hand, Point tip, double sway_px, int half_turns) {
  const Point span = tip - hand;
  const double length = std::max(1.0, std::hypot(span.x, span.y));
  const int steps = nearest_px(length + std::abs(sway_px) * half_turns * 2);
  Point last = hand;
  for (int step = 1; step <= steps; ++step) {
    const double share = 1.0 * step / steps;
    const double sway = sway_px * std::sin(share * half_turns * std::numbers::pi) / length;
    const Point at =
        hand + Point{nearest_px(span.x * share + span.y * sway), nearest_px(span.y * share - span.x * sway)};
    if (at == last) continue;
    last = at;
    const int thickness_px = share < 0.6 ? 2 : 1;
    canvas.fill({at.x, at.y, thickness_px, thickness_px}, step % 5 == 0 ? palette::sand : palette::linen);
  }
}

// A crescent that spans the hit box, and thins as the strike passes.
void draw_sweep(Canvas& canvas, const Scene& scene, const Figure& hero, const Rect& box, double share_left) {
  const bool upward = hero.in(hero::whip_up);
  const int breadth = upward ? box.width : box.height;
  const int reach = upward ? box.height : box.width;
  const Colour tail = palette::paler(dye_of(scene.world, hero.id)).faded(0.7);
  for (int line = 0; line < breadth; ++line) {
    const double off_centre = (2.0 * line + 1) / breadth - 1;
    const int far = nearest_px(reach * std::sqrt(1 - 0.8 * off_centre * off_centre));
    const auto band = [&](double depth_px, Colour colour) {
      const int depth = std::max(1, nearest_px(depth_px));
      const Rect sideways{hero.faces_left ? box.right() - far : box.x + far - depth, box.y + line, depth, 1};
      canvas.fill(upward ? Rect{box.x + line, box.bottom() - far, 1, depth} : sideways, colour);
    };
    band(far * (0.15 + 0.45 * share_left), tail);
    band(far * (0.04 + 0.14 * share_left), palette::linen.faded(0.85));
  }
}

}  // namespace

void draw_whip(Canvas& canvas, const Scene& scene, const Figure& hero) {
  const Attack* attack = hero::attack_in(*hero.state, scene.stage->tuning().section<AttackTuning>());
  if (attack == nullptr || hero.in(hero::blasting)) return;
  const Canvas::Nudge nudge(canvas, hero.place);
  const Rect box = Rect::of(hero::hit_box(*attack, hero.place, {.left = hero.faces_left}));
  const Point hand = grip_of(canvas, hero, hero_pose(canvas, scene, hero));
  const bool upward = hero.in(hero::whip_up);
  const Point tip = upward ? Point{box.centre().x, box.y}
                           : Point{hero.faces_left ? box.x : box.right() - 1, box.centre().y};
  // The follow-up and the upward strike come from below.
  const int overhand = upward || hero.in(hero::whip2) ? -1 : 1;
  const int curl = overhand * hero.facing();
  const double striking_ticks = hero.ticks_in_state - attack->windup_ticks;
  if (hero::is_active(*attack, static_cast<std::int64_t>(hero.ticks_in_state))) {
    const double left = 1 - striking_ticks / attack->active_ticks;
    draw_sweep(canvas, scene, hero, box, left);
    draw_cord(canvas, hand, tip, curl * (5 * left - 1.5), 2);
  } else if (striking_ticks < 0) {
    const double share = hero.ticks_in_state / attack->windup_ticks;
    const Point back{-hero.facing() * nearest_px(11 + 6 * share),
                     overhand > 0 ? nearest_px(6 - 14 * share) : -3};
    draw_cord(canvas, hand, hand + back, -curl * 4, 1);
  } else if (hero.ticks_in_state < attack->total_ticks()) {
    const double left = (attack->total_ticks() - hero.ticks_in_state) / attack->recovery_ticks;
    const Point slack{nearest_px((tip.x - hand.x) * left * 0.75),
                      nearest_px((tip.y - hand.y) * left * 0.75 + 5 * std::sin(left * std::numbers::pi))};
    draw_cord(canvas, hand, hand + slack, curl * 2.5 * left * std::cos(7 * left), 3);
  }
}

}  // namespace tomb::client
