#include "server/admin/room_builder.hpp"

#include <fmt/core.h>

#include <random>

#include "level/load.hpp"
#include "server/replication/prepared_stage.hpp"
#include "sim/input_error.hpp"
#include "sim/placement.hpp"
#include "text/tuning_file.hpp"

namespace mastaba {

Round RoomBuilder::load_round(const std::string& map, const std::string& mode, const Tuning& tuning) {
  Level level = load_level(map, game_.definition().maps, [&](const std::string& text) {
    log_(LogLevel::Warning, fmt::format("map {:?}: {}", map, text));
  });
  std::erase_if(known_, [](const Known& known) { return known.prepared.expired(); });
  Round round;
  for (const Known& known : known_) {
    const auto stage = known.stage.lock();
    if (stage && stage->tuning() == tuning && stage->level() == level)
      round = {stage, {}, known.prepared.lock()};
  }
  const bool is_new = !round.prepared;
  if (is_new) round.stage = std::make_shared<const Stage>(game_, std::move(level), tuning);
  round.mode = choose_mode(*round.stage, mode);
  require_playable(*round.stage, round.mode);
  if (!is_new) return round;

  for (const MapProblem& problem : check_map(*round.stage, round.mode))
    log_(LogLevel::Warning, fmt::format("map {:?}: {}", round.stage->level().name, problem.text));
  round.prepared = std::make_shared<const PreparedStage>(round.stage);
  known_.push_back({round.stage, round.prepared});
  return round;
}

RoomOptions RoomBuilder::build(const RoomSpec& spec) {
  const Tuning tuning = spec.tuning_file.empty() ? Tuning(game_) : read_tuning_file(game_, spec.tuning_file);
  std::random_device entropy;
  const std::uint64_t seed = spec.seed.value_or(std::uniform_int_distribution<std::uint64_t>()(entropy));
  RoomOptions room{.name = spec.name, .endless = spec.endless, .seed = seed, .max_players = spec.max_players};
  room.bots = {.count = spec.bots, .brain = {.skill = spec.bot_skill, .seed = seed}};
  room.bot_fill = spec.bot_fill;
  room.password = spec.password;
  room.unlisted = spec.unlisted;
  room.empty_ticks_to_sleep = ticks_per_second;
  for (const std::string& map :
       spec.maps.empty() ? std::vector{std::string(game_.definition().default_map)} : spec.maps)
    room.rotation.push_back(load_round(map, spec.mode, tuning));
  return room;
}

RoomOptions RoomBuilder::build_one_of_many(const RoomSpec& spec) {
  try {
    return build(spec);
  } catch (const InputError& error) {
    throw InputError(fmt::format("room {:?}: {}", spec.name, error.what()));
  }
}

void RoomBuilder::check(const RoomPlan& plan) {
  std::vector<RoomOptions> kept;  // so that a shared map is reported once
  for (const RoomSpec& spec : plan.rooms) kept.push_back(build_one_of_many(spec));
  if (plan.player_rooms > 0) build(plan.player_room_spec(game_));
}

}  // namespace mastaba
