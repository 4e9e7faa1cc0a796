#include "cli/program.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "mastaba/programs.hpp"
#include "mastaba/sim/game.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

std::string adopt_program_name(const Game& game, std::string_view suffix) {
  name_user_folders(game.definition().program_name);
  return std::string(game.definition().program_name).append(suffix);
}

int detail::fail_to_start(const char* program, const char* cause) {
  prepare_process();
  show_fatal_error(program, cause);
  return exit_failure;
}

int run_program(CLI::App& app, int argc, const char* const* argv, const std::function<int()>& run) {
  prepare_process();
  try {
    app.set_version_flag("--version", app.get_name() + " " MASTABA_VERSION);
    app.parse(argc, argv);
    return run();
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    show_fatal_error(app.get_name(), std::string(error.what()) + "\nRun with --help to see the options.");
    return exit_bad_input;
  } catch (const InputError& error) {
    show_fatal_error(app.get_name(), error.what());
    return exit_bad_input;
  } catch (const std::exception& error) {
    show_fatal_error(app.get_name(), error.what());
    return exit_failure;
  }
}

}  // namespace mastaba
