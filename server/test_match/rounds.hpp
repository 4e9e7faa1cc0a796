#pragma once

#include "mastaba/test_match.hpp"
#include "server/room/room_options.hpp"

// Loads what a test asks to play. All throw InputError.

namespace mastaba::test_match {

Tuning tuning_for(const Game& game, const TestOptions& options);
// An empty map is the game's default, and an empty mode is the map's.
Round load_round(const Game& game, std::string_view map, std::string_view mode, Tuning tuning);
Round round_in_mode(const std::shared_ptr<const Stage>& stage, std::string_view mode);

}  // namespace mastaba::test_match
