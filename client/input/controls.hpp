#pragma once

#include <span>

#include "client/input/keymap.hpp"
#include "client/input/pads.hpp"
#include "mastaba/client/player_controls.hpp"
#include "mastaba/client/shapes.hpp"

union SDL_Event;

namespace mastaba {

// Turns the events of keyboard, mouse and pads into the state of actions. All pads act as one. Destroy it
// before SDL_Quit.
class Controls final : public PlayerControls {
 public:
  // These are shares of a stick's or a trigger's travel.
  static constexpr double dead_zone = 0.24;
  static constexpr double full_from = 0.9;
  static constexpr double pressed_from = 0.5;
  static constexpr double released_below = 0.35;

  explicit Controls(std::span<const Action> actions, const Bindings& bindings = {});

  // Give it every event, so that it sees pads come and go. True if a capture took the event, which nothing
  // else should then act on.
  bool handle(const SDL_Event& event);
  // From a control on a touch screen: how far the action at that place in the keymap is pressed, from 0 to 1.
  void touch(std::size_t position, double travel);
  // Turn it off while the keys go to something else, such as the chat or a menu. All actions stay released.
  void set_listening(bool listening);
  // Drops the presses that were not sampled, so that they do not act later.
  void forget_presses();

  bool held(std::string_view action) const override;
  Sample sample(std::string_view action) override;
  Stick stick(std::string_view left, std::string_view right, std::string_view up,
              std::string_view down) override;
  // In the window's coordinates, for Canvas::under_mouse. Nothing if a pad was used since the mouse moved.
  std::optional<Point> mouse() const { return mouse_; }

  // The control that the last event pressed, whether or not it is listening.
  std::optional<Control> last_press() const { return last_press_; }
  Device last_device() const { return last_device_; }
  // These work like the Keymap's, for the device and the make of pad that were last used.
  std::string name_of(std::string_view action) const;
  std::string names_of(std::string_view action, Device device) const {
    return keymap_.names_of(action, device, pad_type_);
  }

  Keymap& keymap() { return keymap_; }
  // Rebinds the action to whatever is pressed next. Esc, or a control of a fixed action, cancels.
  void capture(std::string_view action);
  bool capturing() const { return capturing_.has_value(); }
  // Returns what the last capture did, and forgets it.
  std::optional<Keymap::Rebinding> take_rebinding();

 private:
  struct ControlState {  // of a control that is not at rest
    Control control;
    SDL_JoystickID pad;
    double travel = 0;
    bool down = false;
    bool captured = false;
  };
  struct Reading {  // of an action
    double travel = 0;
    bool down = false;
    bool pressed = false;
  };

  bool move(Control control, SDL_JoystickID pad, double travel);
  bool press(Control control, SDL_JoystickID pad);
  Reading read(std::size_t position) const;
  Reading take_reading(std::string_view action);

  Keymap keymap_;
  std::vector<bool> pressed_;    // for each action
  std::vector<double> touches_;  // the same
  bool is_touched_ = false;      // since a key or a pad was last used
  std::vector<ControlState> states_;
  Pads pads_;
  SDL_GameControllerType pad_type_ = SDL_CONTROLLER_TYPE_UNKNOWN;
  Device last_device_ = Device::Keyboard;
  std::optional<Point> mouse_;
  std::optional<Control> last_press_;
  bool listening_ = true;
  std::optional<std::size_t> capturing_;
  std::optional<Keymap::Rebinding> rebinding_;
};

}  // namespace mastaba
