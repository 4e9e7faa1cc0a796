#include "client/input/keymap.hpp"

#include <algorithm>
#include <stdexcept>

#include "mastaba/sim/level.hpp"

namespace mastaba {
namespace {

auto is_on(Device device) {
  return [device](const Control& control) { return control.device() == device; };
}

}  // namespace

Keymap::Keymap(std::span<const Action> actions, const Bindings& bindings)
    : defaults_(actions.begin(), actions.end()), actions_(defaults_) {
  std::vector<Control> claimed;
  std::vector<bool> is_chosen(actions_.size());
  for (const auto& binding : bindings) {
    const auto action = std::ranges::find_if(
        actions_, [&](const Action& known) { return same_name(known.name, binding.first); });
    if (action == actions_.end() || action->fixed) {
      foreign_bindings_.insert(binding);
      continue;
    }
    action->controls = binding.second;
    is_chosen[action - actions_.begin()] = true;
    claimed.insert(claimed.end(), binding.second.begin(), binding.second.end());
  }
  // The user's choice goes before a default, such as that of an action which is new in this release.
  for (std::size_t position = 0; position < actions_.size(); ++position) {
    if (is_chosen[position] || actions_[position].fixed) continue;
    for (const Control& control : claimed) std::erase(actions_[position].controls, control);
  }
}

std::string Keymap::name_of(std::string_view action, Device device, SDL_GameControllerType pad) const {
  const auto found = std::ranges::find(actions_, action, &Action::name);
  if (found == actions_.end() || found->controls.empty()) return {};
  const auto at_hand = std::ranges::find_if(found->controls, is_on(device));
  return (at_hand == found->controls.end() ? found->controls.front() : *at_hand).label(pad);
}

std::string Keymap::names_of(std::string_view action, Device device, SDL_GameControllerType pad) const {
  std::string names;
  for (const Control& control : actions_[position_of(action)].controls) {
    if (control.device() == device) names += (names.empty() ? "" : ", ") + control.label(pad);
  }
  return names;
}

Bindings Keymap::bindings() const {
  Bindings chosen = foreign_bindings_;
  for (std::size_t position = 0; position < actions_.size(); ++position) {
    const Action& action = actions_[position];
    if (action.controls != defaults_[position].controls) chosen.emplace(action.name, action.controls);
  }
  return chosen;
}

void Keymap::reset() { actions_ = defaults_; }

std::optional<Keymap::Rebinding> Keymap::rebind(std::string_view action, Control control) {
  Action& target = actions_[position_of(action)];
  const auto has_it = [&](const Action& other) { return std::ranges::count(other.controls, control) > 0; };
  const auto reserves_it = [&](const Action& other) { return other.fixed && has_it(other); };
  if (target.fixed || std::ranges::any_of(actions_, reserves_it)) return std::nullopt;

  std::vector<Control> given_up;
  std::ranges::copy_if(target.controls, std::back_inserter(given_up), is_on(control.device()));
  std::erase(given_up, control);
  std::erase_if(target.controls, is_on(control.device()));
  Rebinding done{control, {}};
  for (Action& other : actions_) {
    if (!has_it(other)) continue;
    std::erase(other.controls, control);
    done.taken_from = other.label;
    if (std::ranges::any_of(other.controls, is_on(control.device()))) continue;
    std::ranges::copy(given_up, std::back_inserter(other.controls));
    given_up.clear();
  }
  target.controls.push_back(control);
  return done;
}

std::size_t Keymap::position_of(std::string_view action) const {
  const auto found = std::ranges::find(actions_, action, &Action::name);
  if (found == actions_.end()) throw std::logic_error("no action is named " + std::string(action));
  return found - actions_.begin();
}

}  // namespace mastaba
