#include "client/gui/gui_input.hpp"

#include <imgui.h>

#include <map>

#include "client/gui/imgui_mouse.hpp"
#include "client/sdl.hpp"

namespace mastaba {
namespace {

constexpr std::chrono::milliseconds first_repeat_delay{400};
constexpr std::chrono::milliseconds repeat_interval{90};
constexpr int stick_press_tilt = 20'000;
constexpr int stick_release_tilt = 12'000;

SDL_Scancode menu_key_of(const SDL_KeyboardEvent& event) {
  const SDL_Scancode key = event.keysym.scancode;
  const SDL_Scancode code = key == SDL_SCANCODE_KP_ENTER ? SDL_SCANCODE_RETURN : key;
  if (code == SDL_SCANCODE_RETURN || code == SDL_SCANCODE_ESCAPE || code == SDL_SCANCODE_SPACE)
    return event.repeat == 0 ? code : SDL_SCANCODE_UNKNOWN;
  const bool moves = code == SDL_SCANCODE_TAB || (code >= SDL_SCANCODE_RIGHT && code <= SDL_SCANCODE_UP);
  return moves ? code : SDL_SCANCODE_UNKNOWN;
}

SDL_Scancode menu_key_of_button(int button) {
  static const std::map<int, SDL_Scancode> keys{{SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_SCANCODE_UP},
                                                {SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_SCANCODE_DOWN},
                                                {SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_SCANCODE_LEFT},
                                                {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_SCANCODE_RIGHT},
                                                {SDL_CONTROLLER_BUTTON_A, SDL_SCANCODE_RETURN},
                                                {SDL_CONTROLLER_BUTTON_B, SDL_SCANCODE_ESCAPE},
                                                {SDL_CONTROLLER_BUTTON_START, SDL_SCANCODE_ESCAPE},
                                                {SDL_CONTROLLER_BUTTON_X, SDL_SCANCODE_BACKSPACE}};
  return keys.contains(button) ? keys.at(button) : SDL_SCANCODE_UNKNOWN;
}

}  // namespace

GuiInput::GuiInput(SDL_Window& window) : window_(window) { imgui_mouse::prepare(); }

bool GuiInput::takes(const SDL_Event& event) const {
  // A space that chose a row must not be typed into the screen which that row opens.
  if (event.type == SDL_TEXTINPUT && pressed(SDL_SCANCODE_SPACE) && edits_.empty()) return true;
  if (busy_frames_ > 0 || edits_.size() >= max_edits_per_frame) return false;
  const bool presses = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONDOWN ||
                       (event.type == SDL_KEYDOWN && menu_key_of(event.key) != SDL_SCANCODE_UNKNOWN);
  return !presses || edits_.empty();
}

bool GuiInput::works_menus(Control control) {
  if (control.is_axis())
    return control.code == SDL_CONTROLLER_AXIS_LEFTX || control.code == SDL_CONTROLLER_AXIS_LEFTY;
  // X only deletes, on the on-screen keyboard.
  if (control.kind == Control::Kind::PadButton)
    return control.code != SDL_CONTROLLER_BUTTON_X &&
           menu_key_of_button(control.code) != SDL_SCANCODE_UNKNOWN;
  const SDL_KeyboardEvent key{.keysym = {.scancode = static_cast<SDL_Scancode>(control.code)}};
  return control.kind == Control::Kind::Scancode && menu_key_of(key) != SDL_SCANCODE_UNKNOWN;
}

bool GuiInput::mouse_on_window() const { return ImGui::GetIO().WantCaptureMouse; }

float GuiInput::pixels_per_point() const {
  int width = 1;
  SDL_GetWindowSize(&window_, &width, nullptr);
  return ImGui::GetIO().DisplaySize.x / static_cast<float>(width);
}

void GuiInput::handle_mouse(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION) {
    const float density = pixels_per_point();
    imgui_mouse::move(
        {static_cast<float>(event.motion.x) * density, static_cast<float>(event.motion.y) * density});
  } else if (event.type == SDL_MOUSEWHEEL) {
    imgui_mouse::turn_wheel(event.wheel.preciseY);
  } else if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
             event.button.button == SDL_BUTTON_LEFT) {
    imgui_mouse::set_button(event.type == SDL_MOUSEBUTTONDOWN);
    pad_in_use_ = false;
    hold_events(1);
  }
}

void GuiInput::place_input_method(Rect cursor, Secrecy secrecy) {
  edited_field_ = secrecy;
  if (cursor == input_method_at_) return;
  input_method_at_ = cursor;
  const float density = pixels_per_point();
  const auto points = [&](int pixels) { return static_cast<int>(static_cast<float>(pixels) / density); };
  SDL_Rect area{points(cursor.x), points(cursor.y), points(cursor.width), points(cursor.height)};
  SDL_SetTextInputRect(&area);
}

void GuiInput::release_keys() {
  held_direction_ = SDL_SCANCODE_UNKNOWN;
  stick_direction_ = SDL_SCANCODE_UNKNOWN;
  edit_reader_ = {};
}

// The key counts for one frame, however long it is really held.
void GuiInput::press(SDL_Scancode key, bool on_pad) {
  if (key == SDL_SCANCODE_UNKNOWN) return;
  pressed_ = key;
  pad_in_use_ = on_pad;
  hold_events(1);
}

void GuiInput::hold_direction(SDL_Scancode key) {
  held_direction_ = key;
  repeat_at_.reset();
  press(key, true);
}

void GuiInput::handle_stick(const SDL_ControllerAxisEvent& motion) {
  if (motion.axis != SDL_CONTROLLER_AXIS_LEFTX && motion.axis != SDL_CONTROLLER_AXIS_LEFTY) return;
  const bool across = motion.axis == SDL_CONTROLLER_AXIS_LEFTX;
  const SDL_Scancode less = across ? SDL_SCANCODE_LEFT : SDL_SCANCODE_UP;
  const SDL_Scancode more = across ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_DOWN;
  if ((stick_direction_ == less && motion.value > -stick_release_tilt) ||
      (stick_direction_ == more && motion.value < stick_release_tilt)) {
    release_keys();
  }
  if (stick_direction_ != SDL_SCANCODE_UNKNOWN || std::abs(motion.value) < stick_press_tilt) return;
  stick_direction_ = motion.value < 0 ? less : more;
  hold_direction(stick_direction_);
}

void GuiInput::handle_keys(const SDL_Event& event) {
  std::optional<TextEdit> edit = edit_reader_.read(event);
  // Repeats must not pile up when frames are slow.
  const bool is_repeat = event.type == SDL_KEYDOWN && event.key.repeat != 0;
  if (is_repeat && SDL_GetTicks() - event.key.timestamp > repeat_interval.count()) return;
  if (edit) {
    if (event.type != SDL_WINDOWEVENT) pad_in_use_ = false;
    edits_.push_back(std::move(*edit));
  }
  if (event.type == SDL_KEYDOWN) {
    shift_held_ = (event.key.keysym.mod & KMOD_SHIFT) != 0;
    if (!edit_reader_.composing()) press(menu_key_of(event.key), false);
  } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
    const int button = event.cbutton.button;
    if (button >= SDL_CONTROLLER_BUTTON_DPAD_UP && button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
      hold_direction(menu_key_of_button(button));
    } else {
      release_keys();
      press(menu_key_of_button(button), true);
    }
  } else if (event.type == SDL_CONTROLLERAXISMOTION) {
    handle_stick(event.caxis);
  } else if (event.type == SDL_CONTROLLERBUTTONUP || event.type == SDL_CONTROLLERDEVICEREMOVED) {
    held_direction_ = SDL_SCANCODE_UNKNOWN;
  }
}

void GuiInput::begin_frame(Time now) {
  ImGui::GetIO().DeltaTime =
      std::clamp(std::chrono::duration<float>(now - frame_began_).count(), 0.001F, 0.1F);
  frame_began_ = now;
}

void GuiInput::repeat_held_direction(Time now) {
  if (!repeat_at_) repeat_at_ = now + first_repeat_delay;
  if (held_direction_ != SDL_SCANCODE_UNKNOWN && busy_frames_ == 0 && now >= *repeat_at_) {
    press(held_direction_, true);
    repeat_at_ = now + repeat_interval;
  }
}

void GuiInput::end_frame() {
  pressed_ = SDL_SCANCODE_UNKNOWN;
  edits_.clear();
  busy_frames_ = std::max(0, busy_frames_ - 1);
}

}  // namespace mastaba
