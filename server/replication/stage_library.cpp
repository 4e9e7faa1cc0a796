#include "server/replication/stage_library.hpp"

#include <fmt/core.h>

#include "level/load.hpp"
#include "server/replication/prepared_stage.hpp"
#include "sim/map/placement.hpp"

namespace mastaba {

Level StageLibrary::read_level(const std::string& map) const {
  return load_level(map, game_.definition().maps, [&](const std::string& text) {
    log_(LogLevel::Warning, fmt::format("map {:?}: {}", map, text));
  });
}

std::optional<Round> StageLibrary::find(const Level& level, const Tuning& tuning) {
  const std::scoped_lock lock(mutex_);
  for (auto [next, end] = known_.equal_range(level.name); next != end; ++next) {
    Round round{next->second.stage.lock(), {}, next->second.prepared.lock()};
    if (round.prepared && round.stage->tuning() == tuning && round.stage->level() == level) return round;
  }
  return std::nullopt;
}

void StageLibrary::keep(Round& round) {
  round.prepared = std::make_shared<const PreparedStage>(round.stage);
  const std::scoped_lock lock(mutex_);
  std::erase_if(known_, [](const auto& known) { return known.second.prepared.expired(); });
  known_.emplace(round.stage->level().name, Known{round.stage, round.prepared});
}

Round StageLibrary::make_round(const Level& level, const std::string& mode, const Tuning& tuning) {
  const std::optional<Round> known = find(level, tuning);
  Round round = known ? *known : Round{std::make_shared<const Stage>(game_, level, tuning)};
  round.mode = choose_mode(*round.stage, mode);
  require_playable(*round.stage, round.mode);
  if (known) return round;

  for (const MapProblem& problem : check_map(*round.stage, round.mode))
    log_(LogLevel::Warning, fmt::format("map {:?}: {}", level.name, problem.text));
  keep(round);
  return round;
}

Round StageLibrary::round_for_match(const Level& level, ModeId mode, const Tuning& tuning) {
  const std::optional<Round> known = find(level, tuning);
  Round round = known ? *known : Round{std::make_shared<const Stage>(game_, level, tuning)};
  round.mode = mode;
  if (!known) keep(round);
  return round;
}

}  // namespace mastaba
