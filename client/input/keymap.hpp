#pragma once

#include <span>

#include "mastaba/client/action.hpp"

namespace mastaba {

// Which controls each action has: a game's defaults, with the user's choices in their place.
class Keymap {
 public:
  struct Rebinding {
    Control control;
    std::string_view taken_from;  // the label of the action that had the control, if any
  };

  explicit Keymap(std::span<const Action> actions, const Bindings& bindings = {});

  // The actions come with the controls that they have now.
  const std::vector<Action>& actions() const { return actions_; }
  // What differs from the defaults, to be stored in Settings::bindings.
  Bindings bindings() const;
  std::span<const Action> defaults() const { return defaults_; }
  void reset();
  // The control replaces the action's others on its device. An action that loses its only one there gets
  // those in exchange. Nothing happens, or is returned, if either action is fixed.
  std::optional<Rebinding> rebind(std::string_view action, Control control);

  // The index in actions(). Throws if there is no such action.
  std::size_t position_of(std::string_view action) const;
  // For hints: the action's first control on that device, or else on the other. Empty if it has none, or
  // there is no such action.
  std::string name_of(std::string_view action, Device device, SDL_GameControllerType pad) const;
  // All its controls on that device, as in "Space, Z".
  std::string names_of(std::string_view action, Device device, SDL_GameControllerType pad) const;

 private:
  std::vector<Action> defaults_;
  std::vector<Action> actions_;
  Bindings foreign_bindings_;  // of actions that another release knows
};

}  // namespace mastaba
