#pragma once

namespace mastaba {

// Each runs from 0 to 100.
struct Volumes {
  int master_percent = 80;
  int effects_percent = 100;    // of the game
  int interface_percent = 100;  // of menus and chat

  friend bool operator==(const Volumes&, const Volumes&) = default;
};

}  // namespace mastaba
