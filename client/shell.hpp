#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/gui/gui.hpp"
#include "client/input/controls.hpp"
#include "client/match/destination.hpp"
#include "client/screen.hpp"
#include "client/settings/settings.hpp"
#include "client/sound/audio.hpp"
#include "client/system/client_system.hpp"
#include "client/window.hpp"
#include "mastaba/client/presenter.hpp"

namespace mastaba {

// What the flags ask of the whole run.
struct RunPlan {
  std::optional<std::string> name;  // in place of the one in the settings
  LinkConditions link;
  std::optional<Time> duration;
  std::filesystem::path screenshot;                   // of the last frame, unless empty
  std::function<void(const std::string&)> report;     // writes a line for the terminal
  bool asks_name = false;                             // at the first launch
  std::optional<Destination> first_destination = {};  // that the main menu goes on to
  std::string first_token = {};                       // which admits the player there
};

// The window, all that its screens share, and the stack of them.
class Shell {
 public:
  // The first three must outlive it. Throws if there is no display.
  Shell(const Game& its_game, ClientSystem& its_system, Presenter& its_presenter, RunPlan its_plan);
  ~Shell();

  // The screen lies on top from the next frame on.
  void open(std::unique_ptr<Screen> screen) { opening_ = std::move(screen); }
  // Closes `leaving`, and every screen above the lowest.
  void go_home(Screen& leaving);
  void close_above(const Screen& staying);
  // Ends the program after this frame.
  void quit() { quitting_ = true; }
  bool quitting() const { return quitting_; }
  const std::vector<std::unique_ptr<Screen>>& screens() const { return screens_; }
  bool on_top(const Screen& screen) const { return screens_.back().get() == &screen; }
  bool at_bottom(const Screen& screen) const { return screens_.front().get() == &screen; }
  // Whether a screen is about to open or close.
  bool restacking() const;
  // Opens and closes them. Call it between frames.
  void restack();

  Settings& settings() { return settings_file.settings(); }
  const std::string& player_name() { return plan.name ? *plan.name : settings().name; }
  // What the menus call the map of that name, which may come from a server.
  std::string label_of_map(const std::string& name) const;
  // Hands the volumes and full screen to the devices.
  void apply_settings();
  // A failure is reported, and stays in settings_file.problem().
  void save_settings();

  const Game& game;
  ClientSystem& system;
  Presenter& presenter;
  RunPlan plan;
  std::vector<MapOffer> maps;
  SettingsFile settings_file;
  Window window;
  Canvas canvas;
  Gui gui;
  Controls controls;  // the game's actions, and the client's own
  Audio audio;  // last, since its thread reads SDL's hints, which starting the pads adds to without a lock

 private:
  void report_settings_problem();

  bool quitting_ = false;
  std::string reported_problem_;
  std::vector<std::unique_ptr<Screen>> screens_;
  std::unique_ptr<Screen> opening_;
};

}  // namespace mastaba
