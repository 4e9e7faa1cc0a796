#pragma once

#include <string_view>

namespace mastaba {

// A built-in map, as the menus offer it.
struct MapOffer {
  std::string_view name;  // as --map takes it
  std::string_view label;
  std::string_view about;  // in a line or two
  bool training = false;   // it is played alone, from the main menu
};

}  // namespace mastaba
