#include "tomb/bots/fighter.hpp"

#include "mastaba/sim/sweep.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb {
namespace {

using navigation::Whereabouts;

constexpr Fixed notice_px = 88;
constexpr Fixed flier_notice_px = 72;
constexpr Vec2 strike_range_px{64, 56};
constexpr int stalemate_ticks = 100;

// A bot comes no closer to a foe than this, which is its whip's reach.
Fixed stand_off_px(const Stage& stage) {
  const Attack& whip = stage.tuning().section<AttackTuning>().whip1;
  return whip.offset_px.x + whip.size_px.x / 2;
}

bool floor_reaches(const Stage& stage, Vec2 feet, Fixed distance_px) {
  for (Fixed along_px = 8; along_px <= abs(distance_px); along_px += 8) {
    if (!navigation::can_stand(stage, feet + Vec2{along_px * sign(distance_px), 0})) return false;
  }
  return true;
}

bool is_worth_a_stop(const Stage& stage, const Box& body, const Foe& foe) {
  const Vec2 offset = foe.box.feet() - body.feet();
  if (!foe.has_health || abs(offset.x) > notice_px || abs(offset.y) > notice_px) return false;
  if (foe.flies_at_heroes) {
    return length(offset) < flier_notice_px && in_sight(stage.terrain(), body.centre(), foe.box.centre());
  }
  if (offset.y > 2 || offset.y < -16) return false;
  const Fixed to_close_px = std::max(abs(offset.x) - stand_off_px(stage) + 12, Fixed(0));
  return floor_reaches(stage, body.feet(), to_close_px * sign(offset.x)) &&
         in_sight(stage.terrain(), body.centre(), foe.box.centre());
}

std::int8_t stick_toward(Fixed offset_px, int tilt) {
  return static_cast<std::int8_t>(sign(offset_px) * tilt);
}

}  // namespace

std::optional<Input> Fighter::square_up(const Stage& stage, const Whereabouts& self,
                                        std::span<const Foe> foes) {
  if (!self.pose.on_floor || !self.place || self.world.now() < ignores_foes_until_) return std::nullopt;
  if (self.situation.untaught[static_cast<std::size_t>(Move::Whip)]) return std::nullopt;
  const Box body = self.world.box(self.hero);
  const auto distance = [&](const Foe& foe) { return raw_length_squared(foe.box.centre() - body.centre()); };
  const Foe* nearest = nullptr;
  for (const Foe& foe : foes) {
    if ((nearest == nullptr || distance(foe) < distance(*nearest)) && is_worth_a_stop(stage, body, foe))
      nearest = &foe;
  }
  if (nearest == nullptr) {
    fruitless_ticks_ = std::max(fruitless_ticks_ - 1, 0);
    return std::nullopt;
  }
  ++fruitless_ticks_;
  if (fruitless_ticks_ > stalemate_ticks) {
    fruitless_ticks_ = 0;
    ignores_foes_until_ = self.world.now() + stalemate_ticks;
  }

  const Fixed offset_px = nearest->box_after(4).centre().x - self.pose.feet.x;
  const Fixed to_close_px = abs(offset_px) - stand_off_px(stage);
  if (to_close_px > 0 && !nearest->flies_at_heroes &&
      floor_reaches(stage, self.pose.feet, 16 * sign(offset_px))) {
    // It runs at heroes, but walks the last steps toward what stings.
    const bool wary = !nearest->is_hero && to_close_px < 16;
    return Input{.stick_x = stick_toward(offset_px, wary ? Input::walk_tilt : Input::full_tilt)};
  }
  return Input{.stick_x = stick_toward(offset_px, sign(offset_px) == self.pose.facing ? 0 : 1)};
}

std::optional<Input> Fighter::strike(navigation::Sandbox& sandbox, const Whereabouts& self,
                                     std::span<const Foe> foes, const Input& moving, bool may_turn) {
  const bool busy =
      hero::attack_in(*self.pose.state, sandbox.stage().tuning().section<AttackTuning>()) != nullptr;
  if (busy || moving.jump_pressed || self.pose.state == &hero::flowering) return std::nullopt;
  if (!random_.one_in(reflexes_.strike_ticks)) return std::nullopt;

  constexpr int most_tried = 3;
  int tried = 0;
  const Box range = Box::around(self.world.box(self.hero).centre(), strike_range_px);
  for (const Foe& foe : foes) {
    if (!foe.vulnerable || !range.contains(foe.box.centre())) continue;
    if (tried == most_tried) break;
    ++tried;
    Input input = moving;
    input.whip_pressed = true;
    const Fixed offset_px = foe.box.centre().x - self.pose.feet.x;
    if (may_turn && sign(offset_px) != sign(input.stick_x)) input.stick_x = stick_toward(offset_px, 1);
    for (const int stick_y : {0, -Input::full_tilt}) {
      input.stick_y = static_cast<std::int8_t>(stick_y);
      if (!would_land(sandbox, self, foe, input)) continue;
      fruitless_ticks_ = 0;
      return input;
    }
  }
  return std::nullopt;
}

// The rules choose the attack, so runs, combos and the tutorial's veto need no thought here.
bool Fighter::would_land(navigation::Sandbox& sandbox, const Whereabouts& self, const Foe& foe,
                         Input input) const {
  sandbox.start_from(self.world, self.hero, self.situation.relics);
  sandbox.advance(input);
  const Attack* attack =
      hero::attack_in(*sandbox.pose().state, sandbox.stage().tuning().section<AttackTuning>());
  if (attack == nullptr) return false;
  input.whip_pressed = false;
  for (int tick = 1; tick < attack->windup_ticks + attack->active_ticks; ++tick) {
    sandbox.advance(input);
    if (!hero::is_active(*attack, tick)) continue;
    const navigation::Pose pose = sandbox.pose();
    const Box reach = hero::hit_box(*attack, pose.feet, {.left = pose.facing < 0}).grown({-2, -1});
    if (reach.overlaps(foe.box_after(reflexes_.leads ? tick : 0))) return true;
  }
  return false;
}

}  // namespace tomb
