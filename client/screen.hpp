#pragma once

#include <cstdint>

#include "net/transport/transport.hpp"

union SDL_Event;

namespace mastaba {

// One layer of what the window shows: a menu, a match or a replay. Screens lie in a stack. The top one gets
// the keys and shows its panels, over the picture of the highest one that has any.
class Screen {
 public:
  enum class Keys : std::uint8_t {
    Menu,     // they go to the Gui
    Play,     // to the Controls and to `handle`
    Text,     // to `handle` alone, with what they type
    Waiting,  // to the Gui and to the Controls, so that what is held still counts when play goes on
  };

  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  virtual Keys keys() const { return Keys::Menu; }
  // Sees each event first. Returns true to keep it from the Controls and from `handle`.
  virtual bool intercept(const SDL_Event& /*event*/) { return false; }
  virtual void handle(const SDL_Event& /*event*/) {}
  // Called in every frame, also while the screen is covered.
  virtual void update(Time /*now*/) {}
  // Draws on the canvas. Returns false if the screen has no picture.
  virtual bool draw_picture(Time /*now*/) { return false; }
  // Shows its panels, with ImGui.
  virtual void show() {}
  // Called when the user closes the window. Returns true if it stays open, because this screen has a question
  // first.
  virtual bool delays_closing() { return false; }
  // The lowest screen's answer decides the exit status.
  virtual bool ends_well(bool /*time_ran_out*/) { return true; }

  // The screen is removed after this frame, with all above it.
  void close() { closed_ = true; }
  bool closed() const { return closed_; }

 private:
  bool closed_ = false;
};

}  // namespace mastaba
