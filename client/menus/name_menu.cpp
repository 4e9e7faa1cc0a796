#include "client/menus/screens.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

class NameMenu final : public MenuScreen {
 public:
  using MenuScreen::MenuScreen;

 private:
  Panel panel() const override {
    return {.heading = "Welcome", .back = "Later", .width_px = 340, .top_px = below_logo_px};
  }

  void rows() override {
    menu().note("What shall the other players call you?");
    const bool entered = menu().text("Name", name_, Settings::max_name_bytes);
    menu().hint("You can change it in the settings");
    if (!menu().button("Go on") && !entered) return;
    const std::string name = clean_text(name_, Settings::max_name_bytes);
    if (!name.empty()) shell().settings().name = name;
    shell().settings_file.want_written();
    shell().save_settings();
    close();
  }

  std::string name_;
};

}  // namespace

std::unique_ptr<Screen> make_name_menu(Shell& shell) { return std::make_unique<NameMenu>(shell); }

}  // namespace mastaba
