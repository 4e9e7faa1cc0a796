#include "client/input/controls.hpp"

#include <SDL_events.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace mastaba {
namespace {

constexpr SDL_JoystickID no_pad = -1;

double past_dead_zone(double travel) {
  return std::clamp((travel - Controls::dead_zone) / (Controls::full_from - Controls::dead_zone), 0.0, 1.0);
}

}  // namespace

Controls::Controls(std::span<const Action> actions, const Bindings& bindings)
    : keymap_(actions, bindings), pressed_(actions.size()), touches_(actions.size()) {}

bool Controls::handle(const SDL_Event& event) {
  last_press_.reset();
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
      const Control key = event.key.keysym.scancode;
      if (key.code == SDL_SCANCODE_UNKNOWN) return false;
      if (event.key.repeat == 0) return move(key, no_pad, event.type == SDL_KEYDOWN ? 1 : 0);
      const auto is_captured = [&](const ControlState& state) {
        return state.control == key && state.captured;
      };
      return capturing() || std::ranges::any_of(states_, is_captured);
    }
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button < SDL_BUTTON_LEFT || event.button.button > SDL_BUTTON_X2) return false;
      return move(Control::mouse(event.button.button), no_pad, event.type == SDL_MOUSEBUTTONDOWN ? 1 : 0);
    case SDL_MOUSEMOTION:
      mouse_ = Point{event.motion.x, event.motion.y};
      return false;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      return move({Control::Kind::PadButton, event.cbutton.button}, event.cbutton.which,
                  event.type == SDL_CONTROLLERBUTTONDOWN ? 1 : 0);
    case SDL_CONTROLLERAXISMOTION: {
      const auto axis = static_cast<SDL_GameControllerAxis>(event.caxis.axis);
      const double tilt = event.caxis.value / double{SDL_JOYSTICK_AXIS_MAX};
      const bool took_minus = move(Control::minus(axis), event.caxis.which, -tilt);
      const bool took_plus = move(Control::plus(axis), event.caxis.which, tilt);
      return took_minus || took_plus;
    }
    case SDL_CONTROLLERDEVICEREMOVED:
      std::erase_if(states_, [&](const ControlState& state) { return state.pad == event.cdevice.which; });
      last_device_ = Device::Keyboard;
      [[fallthrough]];
    case SDL_CONTROLLERDEVICEADDED:
      pads_.refresh();
      return false;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) states_.clear();
      return false;
    default:
      return false;
  }
}

// Returns whether a capture took the control, which it keeps until that is released.
bool Controls::move(Control control, SDL_JoystickID pad, double travel) {
  auto state = std::ranges::find_if(
      states_, [&](const ControlState& known) { return known.control == control && known.pad == pad; });
  if (travel <= 0) {
    if (state != states_.end()) states_.erase(state);
    return false;
  }
  if (state == states_.end()) state = states_.insert(state, ControlState{control, pad});
  // A key that goes down twice had its release go elsewhere.
  const bool was_down = state->down && control.is_axis();
  state->travel = travel;
  state->down = travel >= (was_down ? released_below : pressed_from);
  if (!state->down) state->captured = false;
  if (state->down && !was_down) state->captured = press(control, pad);
  // What was typed into the chat must not count as held afterwards. A stick that is still tilted should.
  if (!listening_ && !control.is_axis()) state->travel = 0;
  return state->captured;
}

bool Controls::press(Control control, SDL_JoystickID pad) {
  last_press_ = control;
  last_device_ = control.device();
  if (control.kind != Control::Kind::MouseButton) is_touched_ = false;
  if (last_device_ == Device::Pad) {
    pad_type_ = SDL_GameControllerGetType(SDL_GameControllerFromInstanceID(pad));
    mouse_.reset();
  }
  if (capturing_) {
    if (control != Control(SDL_SCANCODE_ESCAPE))
      rebinding_ = keymap_.rebind(keymap_.actions()[*capturing_].name, control);
    capturing_.reset();
    return true;
  }
  for (std::size_t position = 0; listening_ && position < keymap_.actions().size(); ++position) {
    if (std::ranges::count(keymap_.actions()[position].controls, control) > 0) pressed_[position] = true;
  }
  return false;
}

void Controls::touch(std::size_t position, double travel) {
  if (position >= touches_.size()) return;
  if (listening_ && travel >= pressed_from && touches_[position] < pressed_from) pressed_[position] = true;
  touches_[position] = std::clamp(travel, 0.0, 1.0);
  is_touched_ = true;
  mouse_.reset();
}

std::string Controls::name_of(std::string_view action) const {
  const auto found = std::ranges::find(keymap_.actions(), action, &Action::name);
  if (is_touched_ && found != keymap_.actions().end()) return std::string(found->label);
  return keymap_.name_of(action, last_device_, pad_type_);
}

void Controls::set_listening(bool listening) {
  if (listening_ && !listening) {
    std::erase_if(states_, [](const ControlState& state) { return !state.control.is_axis(); });
    forget_presses();
  }
  listening_ = listening;
}

void Controls::forget_presses() { pressed_.assign(pressed_.size(), false); }

Controls::Reading Controls::read(std::size_t position) const {
  const double touched = listening_ ? touches_[position] : 0;
  Reading reading{.travel = touched, .down = touched >= pressed_from};
  for (const ControlState& state : states_) {
    if (!listening_ || state.captured || state.travel == 0) continue;
    if (std::ranges::count(keymap_.actions()[position].controls, state.control) == 0) continue;
    reading.travel = std::max(reading.travel, state.travel);
    reading.down = reading.down || state.down;
  }
  return reading;
}

Controls::Reading Controls::take_reading(std::string_view action) {
  const std::size_t position = keymap_.position_of(action);
  Reading reading = read(position);
  reading.pressed = pressed_[position];
  pressed_[position] = false;
  if (reading.pressed && !reading.down) reading.travel = 1;
  return reading;
}

bool Controls::held(std::string_view action) const { return read(keymap_.position_of(action)).down; }

Controls::Sample Controls::sample(std::string_view action) {
  const Reading reading = take_reading(action);
  return {.active = reading.pressed || reading.down,
          .pressed = reading.pressed,
          .amount = past_dead_zone(reading.travel)};
}

Controls::Stick Controls::stick(std::string_view left, std::string_view right, std::string_view up,
                                std::string_view down) {
  const double x = take_reading(right).travel - take_reading(left).travel;
  const double y = take_reading(down).travel - take_reading(up).travel;
  const double length = std::hypot(x, y);
  const double scale = length > 0 ? past_dead_zone(length) / length : 0;
  return {x * scale, y * scale};
}

void Controls::capture(std::string_view action) {
  capturing_ = keymap_.position_of(action);
  rebinding_.reset();
}

std::optional<Keymap::Rebinding> Controls::take_rebinding() { return std::exchange(rebinding_, {}); }

}  // namespace mastaba
