#pragma once

#include <memory>

#include "client/match/destination.hpp"
#include "client/menus/menu.hpp"
#include "client/shell.hpp"

namespace mastaba {

// A screen that is one panel of rows.
class MenuScreen : public Screen {
 public:
  explicit MenuScreen(Shell& shell) : shell_(shell), menu_(shell.gui, shell.audio) {}

  void show() override {
    menu_.begin(panel());
    rows();
    if (menu_.end()) close();
  }

 protected:
  virtual Panel panel() const = 0;
  virtual void rows() = 0;

  Shell& shell() const { return shell_; }
  Menu& menu() { return menu_; }

 private:
  Shell& shell_;
  Menu menu_;
};

enum class Guests : std::uint8_t { None, Welcome };

std::unique_ptr<Screen> make_main_menu(Shell& shell);
// Asks a new player for a name.
std::unique_ptr<Screen> make_name_menu(Shell& shell);
// Sets up a match on this machine.
std::unique_ptr<Screen> make_host_menu(Shell& shell, Guests guests);
std::unique_ptr<Screen> make_join_menu(Shell& shell);
std::unique_ptr<Screen> make_rooms_menu(Shell& shell, Destination destination);
std::unique_ptr<Screen> make_replays_menu(Shell& shell);
std::unique_ptr<Screen> make_settings_menu(Shell& shell);
std::unique_ptr<Screen> make_controls_menu(Shell& shell);
// Says what went wrong, and what to try. The heading must outlive it.
std::unique_ptr<Screen> make_notice(Shell& shell, std::string_view heading, std::string problem,
                                    std::string advice);

}  // namespace mastaba
