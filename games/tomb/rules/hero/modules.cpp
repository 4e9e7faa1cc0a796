#include "tomb/rules/hero/hero.hpp"

namespace tomb::hero {
namespace {

void veto_while_absent(Actor self) {
  if (self.get<Player>().connected) return;
  self.access<Veto>().everything = true;
  self.access<Intent>().puppet = true;
}

void veto_while_helpless(Actor self) {
  if (self.in(hurt) || self.in(dead) || self.in(drone)) self.access<Veto>().everything = true;
}

void veto_untaught_moves(Actor self) {
  MoveSet& vetoed = self.access<Veto>().moves;
  const MoveSet& untaught = self.get<Untaught>().moves;
  for (std::size_t move = 0; move < vetoed.size(); ++move) vetoed[move] = vetoed[move] || untaught[move];
}

void obey_player(Actor self) {
  const auto& veto = self.access<Veto>();
  if (veto.everything) return;
  const auto& input = self.get<Input>();
  auto& intent = self.access<Intent>();
  intent.stick = {Fixed::ratio(input.stick_x, Input::full_tilt),
                  Fixed::ratio(input.stick_y, Input::full_tilt)};
  if (input.stick_y > 0 && !veto.allows(Move::Duck)) intent.stick.y = 0;
  intent.jump_held = input.jump_held && veto.allows(Move::Jump);
  intent.jump_pressed = input.jump_pressed && veto.allows(Move::Jump);
  intent.whip_pressed = input.whip_pressed && veto.allows(Move::Whip);
  intent.glides = input.jump_held && veto.allows(Move::Glide) && !self.get<Boost>().is_burdened;
  intent.grips_walls = veto.allows(Move::WallJump);
}

void obey_script(Actor self) {
  auto& script = self.get<Script>();
  auto& intent = self.access<Intent>();
  intent.puppet = true;
  const Fixed to_go_px = script.goal_x - self.position().x;
  if (!self.in(dead) && abs(to_go_px) > self.get<Body>().size.x / 2) {
    intent.stick.x = Fixed::ratio(Input::walk_tilt, Input::full_tilt) * sign(to_go_px);
  }
  if (self.now() < script.ends) return;
  script.cutscene = {};
  self.replace_module(script_input, player_input);
}

}  // namespace

const Module presence_gate{"presence_gate", veto_while_absent};
const Module stun_gate{"stun_gate", veto_while_helpless};
const Module tutorial_gate{"tutorial_gate", veto_untaught_moves};
const Module player_input{"player_input", obey_player};
const Module script_input{"script_input", obey_script};

}  // namespace tomb::hero
