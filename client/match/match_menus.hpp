#pragma once

#include "client/match/match_screen.hpp"

// The menus that lie over a match.
namespace mastaba {

std::unique_ptr<Screen> make_pause_menu(Shell& shell, MatchScreen& match);
// The server's lasting leaderboards.
std::unique_ptr<Screen> make_rankings_menu(Shell& shell, MatchScreen& match);
// It lies on the match for as long as the room waits for its people.
std::unique_ptr<Screen> make_lobby_menu(Shell& shell, MatchScreen& match);
std::unique_ptr<Screen> make_people_menu(Shell& shell, MatchScreen& match);
std::unique_ptr<Screen> make_votes_menu(Shell& shell, MatchScreen& match);
// For an owner or a moderator.
std::unique_ptr<Screen> make_manage_menu(Shell& shell, MatchScreen& match);

enum class Leaving : std::uint8_t { Match, Program };

// Asks a host whether to end the match for its guests. It may lie anywhere above that match.
std::unique_ptr<Screen> make_leave_question(Shell& shell, MatchScreen& match, Leaving leaving);

}  // namespace mastaba
