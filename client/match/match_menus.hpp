#pragma once

#include "client/match/match_screen.hpp"

// The menus that lie over a match.
namespace mastaba {

// It must lie directly on that match.
std::unique_ptr<Screen> make_pause_menu(Shell& shell, MatchScreen& match);
// The server's lasting leaderboards.
std::unique_ptr<Screen> make_rankings_menu(Shell& shell, MatchScreen& match);

enum class Leaving : std::uint8_t { Match, Program };

// Asks a host whether to end the match for its guests. It may lie anywhere above that match.
std::unique_ptr<Screen> make_leave_question(Shell& shell, MatchScreen& match, Leaving leaving);

}  // namespace mastaba
