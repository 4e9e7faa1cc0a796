#pragma once

#include <cstdint>
#include <memory>

#include "client/match/match_screen.hpp"

namespace mastaba {

enum class Leaving : std::uint8_t { Match, Program };

// Asks a host whether to end the match for its guests. To lie anywhere above that match.
std::unique_ptr<Screen> make_leave_question(Shell& shell, MatchScreen& match, Leaving leaving);

}  // namespace mastaba
