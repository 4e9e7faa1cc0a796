#include <fmt/core.h>

#include <bitset>
#include <nlohmann/json.hpp>

#include "mastaba/sim/step.hpp"
#include "platform/files.hpp"
#include "record/file_encoder.hpp"
#include "record/recorder.hpp"
#include "record/recording.hpp"
#include "server/tool/commands.hpp"
#include "sim/bot_team.hpp"
#include "sim/map/placement.hpp"
#include "text/formats/json.hpp"

namespace mastaba {
namespace {

// What was seen over a run.
class Tally {
 public:
  explicit Tally(const Game& game) : game_(game), event_counts_(game.events().types.size()) {}

  void note(const WorldState& world, std::span<const WorldEvent> events) {
    world.each<Behaviour>([&](EntityId /*entity*/, const Behaviour& behaviour) {
      states_.set(static_cast<std::size_t>(behaviour.state));
    });
    for (const WorldEvent& happened : events) ++event_counts_[happened.type];
  }

  Json states() const {
    Json names = Json::array();
    for (std::size_t state = 1; state < states_.size(); ++state) {
      if (states_[state]) names.push_back(game_.state(static_cast<StateId>(state)).name);
    }
    return names;
  }

  Json events() const {
    Json counts = Json::object();
    for (std::size_t type = 0; type < event_counts_.size(); ++type) {
      counts[game_.events().types[type].name] = event_counts_[type];
    }
    return counts;
  }

 private:
  const Game& game_;
  std::bitset<256> states_;
  std::vector<std::int64_t> event_counts_;
};

}  // namespace

int print_simulation(const Game& game, const BotSupport& bots, const SimulateOptions& options, bool as_json) {
  const auto stage = load_stage(game, options.stage);
  const ModeId mode = choose_mode(*stage, options.stage.mode);
  require_playable(*stage, mode);
  if (options.bots > game.most_players(mode))
    throw InputError(
        fmt::format("--bots must be at most {}, which is all that the game holds", game.most_players(mode)));

  WorldState world = create_world(*stage, {mode, options.endless}, options.seed);
  BotTeam team(game, bots, {options.bots, {.skill = options.skill, .seed = options.seed}});
  ViewIndex views(game);
  Scratch scratch(game);
  Tally tally(game);
  std::vector<WorldCommand> commands;
  std::vector<WorldEvent> events;
  Buffer recording;
  Recorder recorder(game, options.record_file.empty() ? nullptr : record_in_memory(recording));
  recorder.begin(stage, world, {});
  tally.note(world, events);
  while (world.tick() < options.ticks && !world.get<Progress>(world_entity).over) {
    commands.clear();
    events.clear();
    views.rebuild(world, stage.get());
    team.act(stage, world, views, commands);
    step(*stage, world, commands, events, scratch);
    recorder.add_tick(world, commands, events);
    tally.note(world, events);
    if (recording.size() > max_recording_bytes / 2)
      throw InputError("--record would write over 512 MiB: give fewer --ticks");
  }
  recorder.finish(world);
  if (!options.record_file.empty()) write_file_atomically(options.record_file, recording);

  const Outcome outcome = world.get<Progress>(world_entity).outcome;
  Json report{
      {"ticks", world.tick()},
      {"hash", fmt::format("{:016x}", world.hash())},
      {"phase", phase_of(world)},
      {"outcome", outcome == Outcome::None ? Json() : Json(enum_names(outcome)[static_cast<int>(outcome)])},
      {"states_seen", tally.states()},
      {"events", tally.events()}};
  if (options.with_world) report["world"] = world_json(world);
  print_report(report, as_json);
  return exit_success;
}

}  // namespace mastaba
