#include "mastaba/programs.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "cli/options.hpp"
#include "server/settings/settings_table.hpp"
#include "server/tool/commands.hpp"
#include "text/formats/tuning_file.hpp"

namespace mastaba {
namespace {

// The options of all subcommands, and the one that the user has chosen.
struct Tool {
  const Game& game;
  const BotSupport& bots;
  std::string file;
  StageChoice stage;
  SimulateOptions simulate;
  InspectOptions inspect;
  DiffOptions diff;
  TokenOptions token;
  ImportOptions import;
  bool as_json = false;
  std::function<int()> run_chosen;

  CLI::App& add(CLI::App& parent, const char* name, const char* help, const std::function<int()>& run) {
    CLI::App& command = *parent.add_subcommand(name, help);
    command.add_flag("--json", as_json, "Print one JSON object");
    return *command.callback([this, run] { run_chosen = run; });
  }
};

CLI::App& add_group(CLI::App& app, const char* name, const char* help) {
  return *app.add_subcommand(name, help)->require_subcommand(0, 1);
}

void add_rule_options(CLI::App& command, StageChoice& choice) {
  command.add_option("--mode", choice.mode, "Mode of play; by default the map's own");
  command.add_option("--tuning", choice.tuning_file, "TOML file that overrides the game's numbers");
}

void add_simulate_command(CLI::App& app, Tool& tool) {
  SimulateOptions& options = tool.simulate;
  CLI::App& command = tool.add(app, "simulate", "Play a match among bots, without a network, at full speed",
                               [&] { return print_simulation(tool.game, tool.bots, options, tool.as_json); });
  options.stage.map = tool.game.definition().default_map;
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

void add_replay_commands(CLI::App& app, Tool& tool) {
  CLI::App& replay = add_group(app, "replay", "Examine a recording");
  CLI::App& verify = tool.add(replay, "verify", "Simulate it again, and compare hashes",
                              [&] { return print_verification(tool.game, tool.file, tool.as_json); });
  verify.add_option("FILE", tool.file, "Recording or save")->required();
}

void add_inspect_command(CLI::App& app, Tool& tool) {
  InspectOptions& options = tool.inspect;
  CLI::App& command = tool.add(app, "inspect", "Print a recorded world as JSON, or trace one entity",
                               [&] { return print_inspection(tool.game, options, tool.as_json); });
  command.add_option("FILE", options.file, "Recording or save")->required();
  CLI::Option* tick = command.add_option("--tick", options.tick, "By default the last");
  CLI::Option* entity =
      command.add_option("--entity", options.entity, "Only this one: an id such as 7.1, or a player's name");
  command.add_option("--from", options.from, "Trace its states and channels from this tick")
      ->needs(entity)
      ->excludes(tick);
  command.add_option("--to", options.to, "Trace them up to this tick")->needs(entity)->excludes(tick);
}

void add_diff_command(CLI::App& app, Tool& tool) {
  DiffOptions& options = tool.diff;
  CLI::App& command = tool.add(app, "diff", "Compare two recorded worlds",
                               [&] { return print_differences(tool.game, options, tool.as_json); });
  command.add_option("A", options.files[0], "Recording or save")->required();
  command.add_option("B", options.files[1], "Another, or the same")->required();
  const auto set_both = [&](Tick tick) { options.ticks.fill(tick); };
  CLI::Option* both =
      command.add_option_function<Tick>("--tick", set_both, "In both; by default each one's last");
  command.add_option("--tick-a", options.ticks[0], "In A")->excludes(both);
  command.add_option("--tick-b", options.ticks[1], "In B")->excludes(both);
  command.add_option("--limit", options.most, "The most differences to list")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
}

void add_map_commands(CLI::App& app, Tool& tool) {
  CLI::App& map = add_group(app, "map", "Examine a map");
  CLI::App& info = tool.add(map, "info", "Print the size and the counts of any orthogonal Tiled map",
                            [&] { return print_map_info(tool.game, tool.file, tool.as_json); });
  info.add_option("FILE", tool.file, "Tiled file or built-in map")->required();
  CLI::App& check = tool.add(map, "check", "Say whether a map can be played, and why not",
                             [&] { return print_map_check(tool.game, tool.bots, tool.stage, tool.as_json); });
  check.add_option("FILE", tool.stage.map, "Tiled file or built-in map")->required();
  add_rule_options(check, tool.stage);
}

void add_tuning_command(CLI::App& app, Tool& tool) {
  CLI::App& command = tool.add(app, "tuning", "Print every tunable number, as TOML", [&] {
    std::cout << tuning_text(tool.game, read_tuning_file(tool.game, tool.file));
    return exit_success;
  });
  command.remove_option(command.get_option("--json"));
  command.add_option("FILE", tool.file, "Tuning file to check and apply first");
}

void add_token_commands(CLI::App& app, Tool& tool) {
  CLI::App& token = add_group(app, "token", "Admit players as a matchmaker does");
  CLI::App& key = tool.add(token, "key", "Print a matchmaker's public key, for the server's --token-key",
                           [&] { return print_token_key(tool.file, tool.as_json); });
  key.add_option("FILE", tool.file, "Its secret key, which is made if missing")->required();

  TokenOptions& options = tool.token;
  CLI::App& command = tool.add(token, "sign", "Print a connect token, for a client's --token",
                               [&] { return print_token(options, tool.as_json); });
  command.add_option("--key-file", options.key_file, "The matchmaker's secret key")->required();
  command.add_option("--server-key", options.server_key, "The server's public key, from its log")->required();
  command.add_option("--player", options.player, "Player id, 32 hexadecimal digits; by default a random one");
  command.add_option("--room", options.room, "The room to join")->capture_default_str();
  command.add_option("--valid-seconds", options.valid_s, "Time until it expires")
      ->check(CLI::Range(1, 30 * 24 * 3600))
      ->capture_default_str();
}

void add_fleet_commands(CLI::App& app, Tool& tool) {
  CLI::App& command = tool.add(add_group(app, "fleet", "Set up a fleet of servers"), "import",
                               "Copy a stopped server's database and saves into a new fleet's database",
                               [&] { return print_import(tool.game, tool.import, tool.as_json); });
  command
      .add_option("--data-dir", tool.import.data_dir, "The server's data folder; by default its usual one")
      ->envname("MASTABA_DATA_DIR");
  command.add_option("--database", tool.import.database, "The fleet's postgresql:// URL")
      ->envname("MASTABA_DATABASE");
  command.add_option("--database-file", tool.import.database_file, "A file that holds it")
      ->envname("MASTABA_DATABASE_FILE");
}

void add_new_command(CLI::App& app, Tool& tool) {
  CLI::App& command = tool.add(app, "new", "Write a small game to start your own from",
                               [&] { return print_new_game(tool.file, tool.as_json); });
  command.add_option("NAME", tool.file, "Its folder, which also names it")->required();
}

}  // namespace

int run_tool(int argc, const char* const* argv, const Game& game, const BotSupport& bots) {
  CLI::App app(
      "Controls a server, simulates matches, examines recordings, maps and tuning, and signs tokens.",
      adopt_program_name(game, ""));
  app.require_subcommand(0, 1);
  Tool tool{game, bots};
  if (app.get_name() == "mastaba") add_new_command(app, tool);  // Other games' users have no engine.
  add_simulate_command(app, tool);
  add_replay_commands(app, tool);
  add_inspect_command(app, tool);
  add_diff_command(app, tool);
  add_map_commands(app, tool);
  add_tuning_command(app, tool);
  add_token_commands(app, tool);
  add_fleet_commands(app, tool);
  CLI::App& ctl = add_group(app, "ctl", "Control a running server");
  const std::function<int()> run_ctl = add_ctl_commands(ctl);
  return run_program(app, argc, argv, [&] {
    if (ctl.parsed()) return run_ctl();
    if (tool.run_chosen) return tool.run_chosen();
    std::cerr << app.get_name() << ": a subcommand is needed\n" << app.help();
    return exit_bad_input;
  });
}

}  // namespace mastaba
