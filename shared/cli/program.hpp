#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace mastaba {

class Game;

constexpr int exit_success = 0;
constexpr int exit_failure = 1;  // a run or a check that failed
constexpr int exit_bad_input = 2;

// The name of one of a game's programs, such as "mastaba-server" for the suffix "-server". From now on the
// user's folders are that game's.
std::string adopt_program_name(const Game& game, std::string_view suffix);

// What every program's main does. Adds --version to the app, parses the arguments, and returns what `run`
// returns. Bad usage and an InputError, from `run` or from one of the app's callbacks, are printed with the
// app's name and give exit_bad_input. Any other exception gives exit_failure.
int run_program(CLI::App& app, int argc, const char* const* argv, const std::function<int()>& run);

}  // namespace mastaba
