#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "level/summary.hpp"
#include "server/tool/commands.hpp"
#include "sim/map/placement.hpp"
#include "text/formats/json.hpp"
#include "text/formats/tuning_file.hpp"

namespace mastaba {

std::shared_ptr<const Stage> load_stage(const Game& game, const StageChoice& choice,
                                        const MapWarning& warn_of_feature) {
  const MapWarning warn = [&](const std::string& text) {
    std::cerr << game.definition().program_name << ": " << text << '\n';
  };
  Level level = load_level(choice.map, game.definition().maps, warn, warn_of_feature);
  return std::make_shared<const Stage>(game, std::move(level), read_tuning_file(game, choice.tuning_file));
}

int print_map_info(const Game& game, const std::string& map, bool as_json) {
  const LevelSummary summary = summarize_level(load_level(map, game.definition().maps));
  print_report({{"width", summary.width},
                {"height", summary.height},
                {"tile_w", summary.tile_w},
                {"tile_h", summary.tile_h},
                {"cells", summary.cells},
                {"objects", summary.objects}},
               as_json);
  return exit_success;
}

int print_map_check(const Game& game, const BotSupport& bots, const StageChoice& choice, bool as_json) {
  std::vector<MapProblem> ignored;
  const auto stage = load_stage(game, choice, [&](const std::string& text) { ignored.push_back({text}); });
  const ModeId mode = choose_mode(*stage, choice.mode);
  std::vector<MapProblem> problems = check_map(*stage, mode);
  const bool playable = std::ranges::none_of(problems, &MapProblem::fatal);
  if (bots.find_unreachable && playable) {
    std::ranges::move(bots.find_unreachable(*stage, mode), std::back_inserter(problems));
  }
  std::ranges::move(ignored, std::back_inserter(problems));
  std::ranges::stable_partition(problems, &MapProblem::fatal);

  if (as_json) {
    Json texts = Json::array();
    for (const MapProblem& problem : problems) texts.push_back(problem.text);
    print_report({{"mode", game.mode(mode).name}, {"playable", playable}, {"problems", texts}}, true);
  } else {
    for (const MapProblem& problem : problems)
      fmt::print("{}: {}\n", problem.fatal ? "fatal" : "remark", problem.text);
    const char* verdict = playable ? "can be played" : "cannot be played";
    fmt::print("{:?} {} in the {} mode\n", stage->level().name,
               problems.empty() ? "is ready to play" : verdict, game.mode(mode).name);
  }
  return problems.empty() ? exit_success : exit_failure;
}

}  // namespace mastaba
