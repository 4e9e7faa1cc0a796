#pragma once

#include <string>

#include "client/gui/gui_input.hpp"

namespace mastaba {

// A grid of letters, for typing with a pad.
class OnScreenKeyboard {
 public:
  // Acts on this frame's keys, and adds the grid to the open panel.
  void show(const GuiInput& input, std::string& text, std::size_t max_bytes, float row_height);

 private:
  int column_ = 0;
  int row_ = 0;
};

}  // namespace mastaba
