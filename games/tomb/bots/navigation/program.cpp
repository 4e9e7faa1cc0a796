#include "tomb/bots/navigation/program.hpp"

#include <algorithm>

#include "tomb/rules/hero/hero.hpp"

namespace tomb::navigation {
namespace {

std::int8_t fully(int direction) { return static_cast<std::int8_t>(direction * Input::full_tilt); }

}  // namespace

Input Pilot::next(const Pose& pose) {
  const int tick = ticks_;
  ++ticks_;
  const bool leaves_floor = flight_ticks_ == 0 && !pose.on_floor;
  const Fixed aim_px = flight_ticks_ < program_.turn_tick ? program_.via_px : program_.goal_px;
  Input input{.stick_x = tilt_toward(origin_x_ + aim_px - pose.feet.x),
              .jump_held = program_.glides || flight_ticks_ < program_.hold_ticks};
  if (flight_ticks_ > 0 || leaves_floor) ++flight_ticks_;
  switch (program_.opening) {
    case Opening::Steer:
      break;
    case Opening::Crawl:
      input.stick_y = fully(1);
      break;
    case Opening::Jump:
      input.jump_pressed = tick == 0;
      break;
    case Opening::LedgeJump:
      input.jump_pressed = leaves_floor;
      break;
    case Opening::Drop:
      // Jump must wait for the crouch, or it would be a jump.
      if (tick <= 1) return {.stick_y = fully(1), .jump_pressed = tick == 1};
      break;
    case Opening::Blast:
      if (pose.state != &hero::flowering) break;
      return {.stick_x = fully(program_.aim_x), .stick_y = fully(program_.aim_y), .jump_pressed = true};
  }
  return input;
}

std::int8_t tilt_toward(Fixed distance_px) {
  if (abs(distance_px) < 0.2_fx) return 0;
  return static_cast<std::int8_t>(sign(distance_px) *
                                  std::clamp(abs(distance_px).round(), 1, Input::full_tilt));
}

Input hold_on(const Place& place, const Pose& pose) {
  switch (place.footing) {
    case Footing::Floor:
      return {.stick_x = tilt_toward(place.x_px - pose.feet.x)};
    case Footing::Carrier:
      return {.stick_x = tilt_toward(-pose.off_centre_px)};
    case Footing::Wall:
      return {.stick_x = fully(place.wall_side)};
    case Footing::Updraft:
      return {.stick_x = tilt_toward(place.x_px - pose.feet.x), .jump_held = true};
    case Footing::Flower:
      break;
  }
  return {};
}

}  // namespace tomb::navigation
