#include "cli/program.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

#include "mastaba/sim/game.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

std::string adopt_program_name(const Game& game, std::string_view suffix) {
  name_user_folders(game.definition().program_name);
  return std::string(game.definition().program_name).append(suffix);
}

int run_program(CLI::App& app, int argc, const char* const* argv, const std::function<int()>& run) {
  const auto report = [&](const std::exception& error) -> std::ostream& {
    return std::cerr << app.get_name() << ": " << error.what() << '\n';
  };
  try {
    app.set_version_flag("--version", app.get_name() + " " MASTABA_VERSION);
    app.parse(argc, argv);
    return run();
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    report(error) << "Run with --help to see the options.\n";
    return exit_bad_input;
  } catch (const InputError& error) {
    report(error);
    return exit_bad_input;
  } catch (const std::exception& error) {
    report(error);
    return exit_failure;
  }
}

}  // namespace mastaba
