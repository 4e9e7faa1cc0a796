#include "mastaba/client/action.hpp"

#include <SDL.h>

#include <array>

namespace mastaba {
namespace {

constexpr std::array mouse_button_names{"left", "middle", "right", "back", "forward"};

// In the order of SDL_GameControllerButton.
constexpr std::array pad_button_labels{
    "A",           "B",          "X",        "Y",        "Back",     "Guide",      "Start",
    "L stick in",  "R stick in", "LB",       "RB",       "D-pad up", "D-pad down", "D-pad left",
    "D-pad right", "Share",      "Paddle 1", "Paddle 2", "Paddle 3", "Paddle 4",   "Touchpad"};
constexpr std::array playstation_button_labels{"Cross",   "Circle", "Square", "Triangle", "Share", "PS",
                                               "Options", "L3",     "R3",     "L1",       "R1"};
constexpr std::array switch_button_labels{"A",    "B",          "X",          "Y", "Minus", "Home",
                                          "Plus", "L stick in", "R stick in", "L", "R"};

bool is_playstation(SDL_GameControllerType pad) {
  return pad == SDL_CONTROLLER_TYPE_PS3 || pad == SDL_CONTROLLER_TYPE_PS4 || pad == SDL_CONTROLLER_TYPE_PS5;
}

std::string pad_button_label(std::size_t button, SDL_GameControllerType pad) {
  if (is_playstation(pad) && button < playstation_button_labels.size())
    return playstation_button_labels[button];
  if (pad == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO && button < switch_button_labels.size())
    return switch_button_labels[button];
  return button < pad_button_labels.size() ? pad_button_labels[button] : "Button " + std::to_string(button);
}

std::string pad_axis_label(int axis, bool plus, SDL_GameControllerType pad) {
  if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
    const std::string side = axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? "L" : "R";
    if (pad == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO) return "Z" + side;
    return side + (is_playstation(pad) ? "2" : "T");
  }
  constexpr std::array directions{"left", "right", "up", "down"};
  return std::string(axis < SDL_CONTROLLER_AXIS_RIGHTX ? "L stick " : "R stick ") +
         directions[axis % 2 * 2 + (plus ? 1 : 0)];
}

std::string key_spelling(SDL_Scancode key) {
  const char* name = SDL_GetScancodeName(key);
  // Some keys have no name, or share one.
  return *name != '\0' && SDL_GetScancodeFromName(name) == key ? name : "key " + std::to_string(key);
}

}  // namespace

std::string Control::spelling() const {
  if (kind == Kind::Scancode) return key_spelling(static_cast<SDL_Scancode>(code));
  if (kind == Kind::MouseButton) return std::string("mouse ") + mouse_button_names.at(code - SDL_BUTTON_LEFT);
  if (kind == Kind::PadButton)
    return std::string("pad ") +
           SDL_GameControllerGetStringForButton(static_cast<SDL_GameControllerButton>(code));
  const bool is_trigger = code >= SDL_CONTROLLER_AXIS_TRIGGERLEFT;
  const char* direction = kind == Kind::AxisPlus ? "+" : "-";
  return std::string("pad ") + SDL_GameControllerGetStringForAxis(static_cast<SDL_GameControllerAxis>(code)) +
         (is_trigger ? "" : direction);
}

std::optional<Control> Control::spelled(std::string_view text) {
  // This does not use same_name, which would take "Keypad -" for "Keypad".
  const auto folded = [](std::string_view name) {
    std::string kept;
    for (const char letter : name) {
      if (letter != ' ') kept += static_cast<char>(SDL_tolower(letter));
    }
    return kept;
  };
  static const auto by_spelling = [&] {
    std::map<std::string, Control> all;
    const auto add = [&](Kind of_kind, int first, int end) {
      for (Control control(of_kind, first); control.code < end; ++control.code)
        all.emplace(folded(control.spelling()), control);
    };
    add(Kind::Scancode, SDL_SCANCODE_UNKNOWN + 1, SDL_NUM_SCANCODES);
    add(Kind::MouseButton, SDL_BUTTON_LEFT, SDL_BUTTON_X2 + 1);
    add(Kind::PadButton, 0, SDL_CONTROLLER_BUTTON_MAX);
    add(Kind::AxisMinus, 0, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    add(Kind::AxisPlus, 0, SDL_CONTROLLER_AXIS_MAX);
    // A later SDL may name a key that was saved by its number.
    for (int key = 1; key < SDL_NUM_SCANCODES; ++key)
      all.emplace("key" + std::to_string(key), Control(Kind::Scancode, key));
    return all;
  }();
  const auto found = by_spelling.find(folded(text));
  return found == by_spelling.end() ? std::nullopt : std::optional(found->second);
}

std::string Control::label(SDL_GameControllerType pad) const {
  if (kind == Kind::PadButton) return pad_button_label(code, pad);
  if (is_axis()) return pad_axis_label(code, kind == Kind::AxisPlus, pad);
  if (kind == Kind::MouseButton) return std::string("Mouse ") + mouse_button_names.at(code - SDL_BUTTON_LEFT);
  if (code == SDL_SCANCODE_RETURN) return "Enter";
  if (code == SDL_SCANCODE_ESCAPE) return "Esc";
  const std::string on_layout = SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code)));
  return on_layout.empty() ? spelling() : on_layout;
}

}  // namespace mastaba
