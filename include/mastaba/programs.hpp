#pragma once

#include "mastaba/bots.hpp"

// A game's four programs. Each function is the whole of a main, and returns the exit status.

namespace mastaba {

class Presenter;

int run_server(int argc, const char* const* argv, const Game& game, const BotSupport& bots);
int run_bots(int argc, const char* const* argv, const Game& game, const BotSupport& bots);
int run_tool(int argc, const char* const* argv, const Game& game, const BotSupport& bots);
int run_client(int argc, const char* const* argv, const Game& game, const BotSupport& bots,
               Presenter& presenter);

namespace detail {

// For what throws before one of those has begun. Returns the exit status.
int fail_to_start(const char* program, const char* cause);

}  // namespace detail

}  // namespace mastaba
