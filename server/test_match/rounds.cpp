#include "server/test_match/rounds.hpp"

#include <fmt/format.h>

#include "level/load.hpp"
#include "sim/map/placement.hpp"
#include "text/formats/tuning_file.hpp"

namespace mastaba::test_match {
namespace {

std::string toml_value(const std::string& name) { return fmt::format("{:?}", name); }
std::string toml_value(auto number) { return fmt::to_string(number); }

}  // namespace

Tuning tuning_for(const Game& game, const TestOptions& options) {
  // The text is read alone first, so that its mistakes are reported on their own lines.
  Tuning from_text = parse_tuning(game, options.tuning_toml, "tuning_toml");
  if (options.tuning.empty()) return from_text;
  std::string keys;
  for (const auto& [key, value] : options.tuning)
    keys +=
        fmt::format("{:?} = {}\n", key, std::visit([](const auto& one) { return toml_value(one); }, value));
  return parse_tuning(game, keys + options.tuning_toml, "tuning");
}

Round load_round(const Game& game, std::string_view map, std::string_view mode, Tuning tuning) {
  const GameDefinition& definition = game.definition();
  Level level = load_level(map.empty() ? definition.default_map : map, definition.maps);
  return round_in_mode(std::make_shared<const Stage>(game, std::move(level), std::move(tuning)), mode);
}

Round round_in_mode(const std::shared_ptr<const Stage>& stage, std::string_view mode) {
  const ModeId chosen = choose_mode(*stage, mode);
  require_playable(*stage, chosen);
  return {stage, chosen};
}

}  // namespace mastaba::test_match
