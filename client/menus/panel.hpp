#pragma once

#include <imgui.h>

#include <string_view>

#include "client/gui/gui.hpp"

namespace mastaba {

// Values for Panel::top_px, which leave the title's logo whole or cover it whole.
constexpr float below_logo_px = 112;
constexpr float over_logo_px = 48;

struct Panel {
  std::string_view heading;        // none for a bare list
  std::string_view back = "Back";  // what Escape does; empty if nothing
  float width_px = 300;
  ImVec2 centre{0.5F, 0.5F};  // as shares of the window
  // If not zero, it hangs from here instead, and so does not jump when rows come and go.
  float top_px = 0;
};

// Opens an ImGui window that is as tall as its content, and scrolls if that is too much.
void begin_panel(const Gui& gui, const Panel& panel);
// Closes it, and frames it. Returns whether its way back was clicked.
bool end_panel(const Gui& gui, const Panel& panel, std::string_view hint);

}  // namespace mastaba
