#include <fmt/core.h>

#include "client/menus/screens.hpp"

namespace mastaba {
namespace {

class ControlsMenu final : public MenuScreen {
 public:
  using MenuScreen::MenuScreen;

  void update(Time /*now*/) override {
    const auto done = controls().take_rebinding();
    if (!done) return;
    shell().settings().bindings = controls().keymap().bindings();
    if (!done->taken_from.empty())
      notice_ = fmt::format("{} was taken from “{}”", done->control.label(), done->taken_from);
  }

 private:
  Controls& controls() const { return shell().controls; }

  Panel panel() const override {
    return {.heading = "Controls", .back = controls().capturing() ? "Cancel" : "Back", .width_px = 440};
  }

  void rows() override {
    for (const Action& action : controls().keymap().actions()) {
      if (!action.fixed) action_row(action);
    }
    if (menu().button("Reset all")) {
      controls().keymap().reset();
      shell().settings().bindings = controls().keymap().bindings();
    }
  }

  void action_row(const Action& action) {
    if (controls().capturing() && action.name == changing_) {
      menu().button(action.label, "Press a key or a button…");
      menu().hint("Esc or Start keeps what it has");
      return;
    }
    const auto names = [&](Device device) {
      const std::string all = controls().names_of(action.name, device);
      return all.empty() ? "—" : all;
    };
    if (menu().entry(action.label, {names(Device::Keyboard), names(Device::Pad)}, 0.32F)) {
      changing_ = action.name;
      notice_.clear();
      controls().capture(action.name);
    }
    menu().hint(action.name == changing_ && !notice_.empty() ? notice_
                                                             : "Keyboard and pad. Choose it to change one");
  }

  std::string_view changing_;
  std::string notice_;
};

}  // namespace

std::unique_ptr<Screen> make_controls_menu(Shell& shell) { return std::make_unique<ControlsMenu>(shell); }

}  // namespace mastaba
