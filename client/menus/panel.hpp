#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "client/gui/gui.hpp"

namespace mastaba {

// Values for Panel::top_px, which leave the title's logo whole or cover it whole.
constexpr float below_logo_px = 112;
constexpr float over_logo_px = 48;

struct Panel {
  std::string_view heading;        // none for a bare list
  std::string_view back = "Back";  // what Escape does; empty if nothing
  float width_px = 300;            // less in a window that is too narrow
  float middle = 0.5F;             // as a share of the window's height
  // If not zero, it hangs from here in the game's view instead, and so does not jump when rows come and go.
  float top_px = 0;
  float centre = 0.5F;  // as a share of the window's width
};

// An ImGui window in a frame, with a heading and a foot. It is as tall as its content, moves up if that does
// not fit, and scrolls if that is not enough. Keep it between frames.
class PanelWindow {
 public:
  explicit PanelWindow(const Gui& gui) : gui_(gui) {}

  void begin(const Panel& panel);
  // Returns whether its back button was clicked.
  bool end(const Panel& panel, std::string_view hint);

 private:
  // From earlier frames, in pixels of the window.
  struct Heights {
    float body = 0;
    float tallest_body = 0;
    float tallest_foot = 0;
  };

  float top_of(const Panel& panel, float heading, float foot) const;

  const Gui& gui_;
  std::string measured_for_;  // the heading and the window's size
  Heights heights_;
};

}  // namespace mastaba
