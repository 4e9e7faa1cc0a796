#pragma once

#include <SDL_events.h>

#include <memory>
#include <optional>

#include "client/shell.hpp"

namespace mastaba {

// The client, one frame at a time. It has no loop and no clock of its own: a desktop calls it in a loop, and
// a browser from its animation callback.
class ClientApp {
 public:
  ClientApp(Shell& shell, std::unique_ptr<Screen> first) : shell_(shell) { shell.open(std::move(first)); }

  // Reads the events, updates the screens and draws them. If it returns true, present the window and call it
  // again. It returns false when the first screen or the window has closed, or the time is up.
  bool frame(Time now);
  // A frame that draws nothing, for a page that is hidden. It keeps the player in the match.
  void update_unseen(Time now);
  // What the top screen does with the keys.
  Screen::Keys keys() const { return top().keys(); }
  // Call it after the last frame. Returns whether the run ended well.
  bool finish();

 private:
  Screen& top() const { return *shell_.screens().back(); }
  bool user_leaves() const { return shell_.quitting() || shell_.screens().front()->closed(); }
  bool gui_has_keys() const;
  bool is_for_gui(const SDL_Event& event) const;
  void route_keys();
  void read_events();
  void dispatch(const SDL_Event& event);
  void close_window();
  void draw(Time now);
  void draw_picture(Time now);

  Shell& shell_;
  std::optional<Time> first_frame_at_;
  std::optional<SDL_Event> postponed_;
};

}  // namespace mastaba
