#pragma once

#include "mastaba/sim/game.hpp"

namespace mastaba {

constexpr std::size_t max_lobby_limits = 16;
constexpr std::size_t max_lobby_limit_values = 64;

// Null if the game's tuning has no such key.
const Field* find_tuning_key(const Game& game, std::string_view name);
// Throws std::logic_error, naming the limit.
void require_sound_limits(const Game& game);

}  // namespace mastaba
