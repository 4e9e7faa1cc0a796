#include <algorithm>
#include <utility>

#include "client/controls.hpp"
#include "mastaba/sim/level.hpp"

// The half of Controls that names and changes what each action is bound to.

namespace mastaba {
namespace {

auto is_on(Device device) {
  return [device](const Control& control) { return control.device() == device; };
}

}  // namespace

void Controls::adopt(const Bindings& bindings) {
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

std::string Controls::name_of(std::string_view action) const {
  const auto found = std::ranges::find(actions_, action, &Action::name);
  if (found == actions_.end() || found->controls.empty()) return {};
  const auto at_hand = std::ranges::find_if(found->controls, is_on(last_device_));
  return (at_hand == found->controls.end() ? found->controls.front() : *at_hand).label(pad_type_);
}

std::string Controls::names_of(std::string_view action, Device device) const {
  std::string names;
  for (const Control& control : actions_[position_of(action)].controls) {
    if (control.device() == device) names += (names.empty() ? "" : ", ") + control.label(pad_type_);
  }
  return names;
}

Bindings Controls::bindings() const {
  Bindings chosen = foreign_bindings_;
  for (std::size_t position = 0; position < actions_.size(); ++position) {
    const Action& action = actions_[position];
    if (action.controls != defaults_[position].controls) chosen.emplace(action.name, action.controls);
  }
  return chosen;
}

void Controls::reset_bindings() { actions_ = defaults_; }

std::optional<Controls::Rebinding> Controls::rebind(std::string_view action, Control control) {
  Action& target = actions_[position_of(action)];
  const auto has_it = [&](const Action& other) { return std::ranges::count(other.controls, control) > 0; };
  if (target.fixed ||
      std::ranges::any_of(actions_, [&](const Action& other) { return other.fixed && has_it(other); }))
    return std::nullopt;

  std::vector<Control> given_up;
  std::ranges::copy_if(target.controls, std::back_inserter(given_up), is_on(control.device()));
  std::erase(given_up, control);
  std::erase_if(target.controls, is_on(control.device()));
  Rebinding done{target.name, control, {}};
  for (Action& other : actions_) {
    if (std::erase(other.controls, control) == 0) continue;
    done.taken_from = other.label;
    if (std::ranges::none_of(other.controls, is_on(control.device())))
      std::ranges::copy(std::exchange(given_up, {}), std::back_inserter(other.controls));
  }
  target.controls.push_back(control);
  return done;
}

void Controls::capture(std::string_view action) {
  capturing_ = position_of(action);
  rebinding_.reset();
}

std::optional<Controls::Rebinding> Controls::take_rebinding() { return std::exchange(rebinding_, {}); }

}  // namespace mastaba
