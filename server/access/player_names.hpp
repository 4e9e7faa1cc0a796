#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>

#include "mastaba/sim/components.hpp"

namespace mastaba {

// The names in one room, and the only way for a typed name to get into a world.
class PlayerNames {
 public:
  PlayerNames();

  // Takes any bytes. The result is valid UTF-8 that is trimmed, never empty, and free of control and
  // direction characters. It gets a number if it could pass for a name in use, or for "server".
  PlayerName claim(std::string_view typed);
  void release(const PlayerName& name);

 private:
  bool try_claim(const std::string& name);

  std::array<std::set<std::string>, 2> looks_;  // of the names in use, as looks_of gives them
  int last_large_number_ = 9;
};

}  // namespace mastaba
