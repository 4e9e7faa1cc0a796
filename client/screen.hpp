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
  virtual void handle(const SDL_Event& /*event*/) {}
  // In every frame, also while it is covered.
  virtual void update(Time /*now*/) {}
  // On the canvas. False if it has no picture.
  virtual bool draw_picture(Time /*now*/) { return false; }
  // With ImGui.
  virtual void show() {}
  // The user closes the window. True if it stays open, because this screen has a question first.
  virtual bool delays_closing() { return false; }
  // For the exit status, which the lowest screen decides.
  virtual bool ends_well(bool /*time_ran_out*/) { return true; }

  // It goes at the end of the frame, with all above it.
  void close() { closed_ = true; }
  bool closed() const { return closed_; }

 private:
  bool closed_ = false;
};

}  // namespace mastaba
