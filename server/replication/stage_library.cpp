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

Round StageLibrary::find_or_build(const Level& level, const Tuning& tuning) {
  std::unique_lock lock(mutex_);
  for (auto [next, end] = known_.equal_range(level.name); next != end; ++next) {
    const auto prepared = next->second.lock();
    if (prepared && prepared->stage->tuning() == tuning && prepared->stage->level() == level)
      return {prepared->stage, {}, prepared};
  }
  lock.unlock();
  return {std::make_shared<const Stage>(game_, level, tuning)};
}

void StageLibrary::prepare_and_share(Round& round) {
  round.prepared = std::make_shared<const PreparedStage>(round.stage);
  const std::scoped_lock lock(mutex_);
  std::erase_if(known_, [](const auto& known) { return known.second.expired(); });
  known_.emplace(round.stage->level().name, round.prepared);
}

Round StageLibrary::make_round(const Level& level, const std::string& mode, const Tuning& tuning) {
  Round round = find_or_build(level, tuning);
  round.mode = choose_mode(*round.stage, mode);
  require_playable(*round.stage, round.mode);
  if (round.prepared) return round;

  for (const MapProblem& problem : check_map(*round.stage, round.mode))
    log_(LogLevel::Warning, fmt::format("map {:?}: {}", level.name, problem.text));
  prepare_and_share(round);
  return round;
}

Round StageLibrary::round_for_match(const Level& level, ModeId mode, const Tuning& tuning) {
  Round round = find_or_build(level, tuning);
  round.mode = mode;
  if (!round.prepared) prepare_and_share(round);
  return round;
}

}  // namespace mastaba
