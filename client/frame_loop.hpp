#pragma once

#include <SDL_events.h>

#include <memory>
#include <optional>

#include "client/shell.hpp"

namespace mastaba {

// In each frame it reads the events, updates the screens and draws them.
class FrameLoop {
 public:
  FrameLoop(Shell& shell, std::unique_ptr<Screen> first);

  // Draws one frame, and does not present it. False if that was the last.
  bool run_frame();
  // After the last frame. Returns whether the run ended well.
  bool finish();

 private:
  Screen& top() const { return *shell_.screens().back(); }
  bool user_leaves() const { return shell_.quitting() || shell_.screens().front()->closed(); }
  bool gui_has_keys() const;
  bool is_for_gui(const SDL_Event& event) const;
  void route_keys();
  std::optional<SDL_Event> next_event();
  void read_events();
  void dispatch(const SDL_Event& event);
  void close_window();
  void draw(Time now);

  Shell& shell_;
  Time start_;
  std::optional<SDL_Event> postponed_;
};

// Runs until the first screen closes, the window does, or the time is up. Returns whether it ended well.
bool run_frames(Shell& shell, std::unique_ptr<Screen> first);

}  // namespace mastaba
