#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mastaba/bots.hpp"

namespace mastaba {

struct RuleCheck {
  std::vector<std::string> maps;  // names or files; by default all the game's own
  int bots = 4;
  int ticks = 60 * ticks_per_second;  // for each map
  std::uint64_t seed = 1;
};

// Plays each map with bots, and with players who come, go, and send random inputs and commands. It checks
//   that a copy of the world, given the same commands, stays equal to it in every tick;
//   that so does one that is saved and loaded every second;
//   that every field stays within its range, also in what the bots send;
//   that no rule throws, on the server or in a client's prediction.
// Returns each map's first problem, with the seed, the tick and the field. None means that all is well.
std::vector<std::string> check_rules(const Game& game, const BotSupport& bots, const RuleCheck& check = {});

}  // namespace mastaba
