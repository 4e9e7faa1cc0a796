#include "tomb/client/actions.hpp"

#include <algorithm>
#include <cmath>

namespace tomb::client {
namespace {

// A stick this close to an axis, as the tangent of the angle, lies on it: ducking does not turn the hero.
constexpr double straight_slope = 0.35;
// A thumb that means "right" strays further than that, and must not duck.
constexpr double level_slope = 0.65;

}  // namespace

std::vector<Action> hero_actions() {
  constexpr auto across = SDL_CONTROLLER_AXIS_LEFTX;
  constexpr auto upright = SDL_CONTROLLER_AXIS_LEFTY;
  return {{"left",
           "Left",
           {SDL_SCANCODE_LEFT, SDL_SCANCODE_A, Control::minus(across), SDL_CONTROLLER_BUTTON_DPAD_LEFT}},
          {"right",
           "Right",
           {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, Control::plus(across), SDL_CONTROLLER_BUTTON_DPAD_RIGHT}},
          {"up",
           "Aim up",
           {SDL_SCANCODE_UP, SDL_SCANCODE_W, Control::minus(upright), SDL_CONTROLLER_BUTTON_DPAD_UP}},
          {"down",
           "Duck",
           {SDL_SCANCODE_DOWN, SDL_SCANCODE_S, Control::plus(upright), SDL_CONTROLLER_BUTTON_DPAD_DOWN}},
          {"jump", "Jump", {SDL_SCANCODE_SPACE, SDL_SCANCODE_Z, SDL_SCANCODE_K, SDL_CONTROLLER_BUTTON_A}},
          {"whip",
           "Whip",
           {SDL_SCANCODE_X, SDL_SCANCODE_J, SDL_CONTROLLER_BUTTON_X,
            Control::plus(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)}},
          {"walk",
           "Walk",
           {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT, Control::plus(SDL_CONTROLLER_AXIS_TRIGGERLEFT)}},
          {"pause", "Vote for a pause", {SDL_SCANCODE_P, SDL_CONTROLLER_BUTTON_Y}},
          {"colour", "Choose a colour", {SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_RIGHTSTICK}}};
}

Input hero_input(PlayerControls& controls) {
  const auto [x, y] = controls.stick("left", "right", "up", "down");
  // The circle is stretched to a square, so that aiming up or down does not slow a run.
  const double longer = std::max(std::abs(x), std::abs(y));
  const double stretch = longer > 0 ? std::hypot(x, y) / longer : 0;
  const auto tilt = [&](double along, double least_slope, int limit) {
    if (std::abs(along) < least_slope * longer) return std::int8_t{0};
    return static_cast<std::int8_t>(
        std::clamp<long>(std::lround(along * stretch * Input::full_tilt), -limit, limit));
  };
  const PlayerControls::Sample jump = controls.sample("jump");
  return {.stick_x = tilt(x, straight_slope, controls.held("walk") ? Input::walk_tilt : Input::full_tilt),
          .stick_y = tilt(y, level_slope, Input::full_tilt),
          .jump_held = jump.active,
          .jump_pressed = jump.pressed,
          .whip_pressed = controls.sample("whip").pressed};
}

}  // namespace tomb::client
