#include "mastaba/programs.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "cli/options.hpp"
#include "cli/program.hpp"
#include "level/load.hpp"
#include "server/settings/tables.hpp"
#include "server/tool/commands.hpp"
#include "server/tool/ctl.hpp"
#include "text/formats/tuning_file.hpp"

namespace mastaba {
namespace {

void add_rule_options(CLI::App& command, StageChoice& choice) {
  command.add_option("--mode", choice.mode, "Mode of play; by default the map's own");
  command.add_option("--tuning", choice.tuning_file, "TOML file that overrides the game's numbers");
}

void add_simulate_options(CLI::App& command, SimulateOptions& options) {
  command.add_option("--map", options.stage.map, "Built-in map or Tiled file")->capture_default_str();
  add_rule_options(command, options.stage);
  command.add_option("--bots", options.bots, "Number of bots")
      ->check(CLI::Range(0, 4000))
      ->capture_default_str();
  const std::vector<std::string_view>& skills = setting_named(room_settings(), "bot_skill").choices;
  add_choice_option(command, "--bot-skill", options.skill, {skills.begin(), skills.end()},
                    "How well they play");
  command.add_option("--ticks", options.ticks, "Ticks to run, unless the game is over sooner")
      ->check(CLI::Range(0, 1'000'000'000))
      ->capture_default_str();
  add_seed_option(command, options.seed, "Seed of the world and the bots")->capture_default_str();
  command.add_flag("--endless", options.endless, "Start at once and never end");
  command.add_flag("--world", options.with_world, "Also print the last world, as JSON");
  command.add_option("--record", options.record_file, "Write a recording to this file");
}

void add_inspect_options(CLI::App& command, InspectOptions& options) {
  command.add_option("FILE", options.file, "Recording or save")->required();
  CLI::Option* tick = command.add_option("--tick", options.tick, "By default the last");
  CLI::Option* entity =
      command.add_option("--entity", options.entity, "Only this one: an id such as 7.1, or a player's name");
  command.add_option("--from", options.from, "Trace its states and channels from this tick")
      ->needs(entity)
      ->excludes(tick);
  command.add_option("--to", options.to, "Trace them up to this tick")->needs(entity)->excludes(tick);
}

void add_diff_options(CLI::App& command, DiffOptions& options) {
  command.add_option("A", options.files[0], "Recording or save")->required();
  command.add_option("B", options.files[1], "Another, or the same")->required();
  CLI::Option* both = command.add_option_function<Tick>(
      "--tick",
      [&](Tick tick) {
        options.ticks = {tick, tick};
      },
      "In both; by default each one's last");
  command.add_option("--tick-a", options.ticks[0], "In A")->excludes(both);
  command.add_option("--tick-b", options.ticks[1], "In B")->excludes(both);
  command.add_option("--limit", options.most, "The most differences to list")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
}

void add_signing_options(CLI::App& command, TokenOptions& options) {
  command.add_option("--key-file", options.key_file, "The matchmaker's secret key")->required();
  command.add_option("--server-key", options.server_key, "The server's public key, from its log")->required();
  command.add_option("--player", options.player, "Player id, 32 hexadecimal digits; by default a random one");
  command.add_option("--room", options.room, "The room to join")->capture_default_str();
  command.add_option("--valid-seconds", options.valid_s, "Time until it expires")
      ->check(CLI::Range(1, 30 * 24 * 3600))
      ->capture_default_str();
}

Tuning chosen_tuning(const Game& game, const std::string& file) {
  return file.empty() ? Tuning(game) : read_tuning_file(game, file);
}

class Subcommands {
 public:
  // run(options, as_json) is called if the user chooses it. Returns the subcommand, and its options to fill.
  template <class Options, class Run>
  std::pair<CLI::App&, Options&> add(CLI::App& parent, const char* name, const char* help, Options first,
                                     Run run) {
    CLI::App* command = parent.add_subcommand(name, help);
    command->add_flag("--json", as_json_, "Print one JSON object");
    const auto options = std::make_shared<Options>(std::move(first));
    all_.emplace_back(command, [this, options, run] { return run(*options, as_json_); });
    return {*command, *options};
  }

  std::optional<int> run_chosen() const {
    for (const auto& [command, run] : all_) {
      if (command->parsed()) return run();
    }
    return std::nullopt;
  }

 private:
  bool as_json_ = false;
  std::vector<std::pair<CLI::App*, std::function<int()>>> all_;
};

CLI::App& add_group(CLI::App& app, const char* name, const char* help) {
  return *app.add_subcommand(name, help)->require_subcommand(0, 1);
}

void add_match_commands(CLI::App& app, Subcommands& commands, const Game& game, const BotSupport& bots) {
  std::apply(add_simulate_options,
             commands.add(app, "simulate", "Play a match among bots, without a network, at full speed",
                          SimulateOptions{.stage = {.map = std::string(game.definition().default_map)}},
                          std::bind_front(print_simulation, std::cref(game), std::cref(bots))));
  const auto [verify, file] = commands.add(add_group(app, "replay", "Examine a recording"), "verify",
                                           "Simulate it again, and compare hashes", std::string(),
                                           std::bind_front(print_verification, std::cref(game)));
  verify.add_option("FILE", file, "Recording or save")->required();
  std::apply(add_inspect_options,
             commands.add(app, "inspect", "Print a recorded world as JSON, or trace one entity",
                          InspectOptions(), std::bind_front(print_inspection, std::cref(game))));
  std::apply(add_diff_options, commands.add(app, "diff", "Compare two recorded worlds", DiffOptions(),
                                            std::bind_front(print_differences, std::cref(game))));
}

void add_map_commands(CLI::App& app, Subcommands& commands, const Game& game, const BotSupport& bots) {
  CLI::App& map = add_group(app, "map", "Examine a map");
  const auto [info, file] =
      commands.add(map, "info", "Print the size and the counts of any orthogonal Tiled map", std::string(),
                   std::bind_front(print_map_info, std::cref(game)));
  info.add_option("FILE", file, "Tiled file or built-in map")->required();
  const auto [check, choice] =
      commands.add(map, "check", "Say whether a map can be played, and why not", StageChoice(),
                   std::bind_front(print_map_check, std::cref(game), std::cref(bots)));
  check.add_option("FILE", choice.map, "Tiled file or built-in map")->required();
  add_rule_options(check, choice);

  const auto [tuning, tuning_file] =
      commands.add(app, "tuning", "Print every tunable number, as TOML", std::string(),
                   [&game](const std::string& chosen, bool /*as_json*/) {
                     std::cout << tuning_text(game, chosen_tuning(game, chosen));
                     return exit_success;
                   });
  tuning.remove_option(tuning.get_option("--json"));
  tuning.add_option("FILE", tuning_file, "Tuning file to check and apply first");
}

void add_token_commands(CLI::App& app, Subcommands& commands) {
  CLI::App& token = add_group(app, "token", "Admit players as a matchmaker does");
  const auto [key, file] =
      commands.add(token, "key", "Print a matchmaker's public key, for the server's --token-key",
                   std::string(), print_token_key);
  key.add_option("FILE", file, "Its secret key, which is made if missing")->required();
  std::apply(add_signing_options, commands.add(token, "sign", "Print a connect token, for a client's --token",
                                               TokenOptions(), print_token));
}

}  // namespace

std::shared_ptr<const Stage> load_stage(const Game& game, const StageChoice& choice) {
  const auto warn = [&](const std::string& text) {
    std::cerr << game.definition().program_name << ": " << text << '\n';
  };
  return std::make_shared<const Stage>(game, load_level(choice.map, game.definition().maps, warn),
                                       chosen_tuning(game, choice.tuning_file));
}

int run_tool(int argc, const char* const* argv, const Game& game, const BotSupport& bots) {
  CLI::App app(
      "Controls a server, simulates matches, examines recordings, maps and tuning, and signs tokens.",
      adopt_program_name(game, ""));
  app.require_subcommand(0, 1);
  Subcommands commands;
  add_match_commands(app, commands, game, bots);
  add_map_commands(app, commands, game, bots);
  add_token_commands(app, commands);
  CLI::App& ctl = add_group(app, "ctl", "Control a running server");
  const std::function<int()> run_ctl = add_ctl_commands(ctl);
  return run_program(app, argc, argv, [&] {
    if (ctl.parsed()) return run_ctl();
    if (const std::optional<int> status = commands.run_chosen()) return *status;
    std::cerr << app.get_name() << ": a subcommand is needed\n" << app.help();
    return exit_bad_input;
  });
}

}  // namespace mastaba
