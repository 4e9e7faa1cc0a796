#pragma once

#include <string_view>

#include "mastaba/sim/game.hpp"

// Each throws std::logic_error, with words for the game's author.

namespace mastaba {

void require_of_definition(bool holds, std::string_view complaint);
// The definition must have its defaults filled in.
void require_sound(const GameDefinition& game);
void require_sound(const Archetype& archetype);

}  // namespace mastaba
