#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "cli/program.hpp"
#include "level/load.hpp"
#include "mastaba/bots.hpp"

// The tool's subcommands. Each prints its result and returns the exit status.

namespace mastaba {

struct StageChoice {
  std::string map;
  std::string mode;         // empty for the map's own
  std::string tuning_file;  // empty for the game's own numbers
};

// Warnings go to standard error, except that `warn_of_feature` takes those of ignored features if it is
// given.
std::shared_ptr<const Stage> load_stage(const Game& game, const StageChoice& choice,
                                        const MapWarning& warn_of_feature = {});

struct SimulateOptions {
  StageChoice stage;
  int bots = 4;
  Skill skill = Skill::Normal;
  std::int64_t ticks = 3600;
  std::uint64_t seed = 1;
  bool endless = false;
  bool with_world = false;
  std::string record_file;
};

struct InspectOptions {
  std::string file;
  std::optional<Tick> tick;  // the last if none
  std::string entity;        // an id, or a player's name; empty for the whole world
  std::optional<Tick> from;  // with either, the entity is traced
  std::optional<Tick> to;
};

struct DiffOptions {
  std::array<std::string, 2> files;
  std::array<std::optional<Tick>, 2> ticks;
  std::size_t most = 1000;
};

struct TokenOptions {
  std::string key_file;
  std::string server_key;
  std::string player;  // empty for a random one
  std::string room = "main";
  std::int64_t valid_s = 60;
};

struct ImportOptions {
  std::string data_dir;
  std::string database;
  std::string database_file;
};

int print_new_game(const std::string& folder, bool as_json);
int print_import(const Game& game, const ImportOptions& options, bool as_json);
int print_token_key(const std::string& key_file, bool as_json);
int print_token(const TokenOptions& options, bool as_json);
int print_simulation(const Game& game, const BotSupport& bots, const SimulateOptions& options, bool as_json);
int print_verification(const Game& game, const std::string& file, bool as_json);
int print_inspection(const Game& game, const InspectOptions& options, bool as_json);
int print_differences(const Game& game, const DiffOptions& options, bool as_json);
int print_map_info(const Game& game, const std::string& map, bool as_json);
int print_map_check(const Game& game, const BotSupport& bots, const StageChoice& choice, bool as_json);

// Adds a subcommand for each admin action. The result runs the one that was chosen.
std::function<int()> add_ctl_commands(CLI::App& ctl);

}  // namespace mastaba
