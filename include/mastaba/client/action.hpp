#pragma once

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mastaba {

enum class Device : std::uint8_t { Keyboard, Pad };  // the mouse counts as part of the keyboard

// One thing to press: a key by its physical position, a button, or one direction of a stick or trigger.
struct Control {
  enum class Kind : std::uint8_t { Scancode, MouseButton, PadButton, AxisMinus, AxisPlus };

  Kind kind;
  int code;

  constexpr Control(Kind its_kind, int its_code) : kind(its_kind), code(its_code) {}
  constexpr Control(SDL_Scancode key) : Control(Kind::Scancode, key) {}
  constexpr Control(SDL_GameControllerButton button) : Control(Kind::PadButton, button) {}
  static constexpr Control mouse(int button) { return {Kind::MouseButton, button}; }
  static constexpr Control minus(SDL_GameControllerAxis axis) { return {Kind::AxisMinus, axis}; }  // left, up
  static constexpr Control plus(SDL_GameControllerAxis axis) { return {Kind::AxisPlus, axis}; }

  constexpr Device device() const { return kind >= Kind::PadButton ? Device::Pad : Device::Keyboard; }
  constexpr bool is_axis() const { return kind >= Kind::AxisMinus; }

  // Its name in the settings file, on any keyboard layout: "Space", "mouse left", "pad a", "pad leftx-".
  std::string spelling() const;
  static std::optional<Control> spelled(std::string_view text);
  // Its name on screen, as the user's keyboard layout or that make of pad labels it.
  std::string label(SDL_GameControllerType pad = SDL_CONTROLLER_TYPE_UNKNOWN) const;

  friend constexpr bool operator==(const Control&, const Control&) = default;
};

// Something that a player can do. Both texts must outlive it.
struct Action {
  std::string_view name;   // in code and in the settings file
  std::string_view label;  // in menus
  std::vector<Control> controls;
  bool fixed = false;  // it cannot be rebound, and no other action can take its controls
};

// Maps an action's name to the controls that the user chose in place of its defaults.
using Bindings = std::map<std::string, std::vector<Control>, std::less<>>;

}  // namespace mastaba
