#pragma once

#include <string>
#include <string_view>

#include "client/gui/gui_input.hpp"

namespace mastaba {

// A grid of letters, for typing with a pad.
class OnScreenKeyboard {
 public:
  static constexpr int columns = 19;
  static constexpr int rows = 5;
  static constexpr std::string_view letters =
      "abcdefghijklm123.:-"
      "nopqrstuvwxyz456_ @"
      "ABCDEFGHIJKLM789!?#"
      "NOPQRSTUVWXYZ0+*/=&"
      ",;'\"`()[]{}<>|\\^~$%";
  static_assert(letters.size() == std::size_t{columns} * rows);

  // Acts on this frame's keys.
  void type(const GuiInput& input, std::string& text, std::size_t max_bytes);
  // The place among the letters that A would type.
  int chosen() const { return row_ * columns + column_; }
  // Acts on this frame's keys, and adds the grid to the open panel.
  void show(const GuiInput& input, std::string& text, std::size_t max_bytes, float row_height);

 private:
  int column_ = 0;
  int row_ = 0;
};

}  // namespace mastaba
