#include "tests/shared/record/matches.hpp"

#include <stdexcept>

#include "record/file_encoder.hpp"
#include "record/recorder.hpp"
#include "tests/support/seed.hpp"
#include "tomb/bots/bots.hpp"

namespace mastaba::test {

Recording recording_of(Bytes file) {
  return Recording(std::string(reinterpret_cast<const char*>(file.data()), file.size()));
}

RecordedMatch::RecordedMatch(RoomOptions options, int bots, int ticks) {
  options.seed = seed();
  options.bots = {bots, {.seed = options.seed}};
  options.startup.open_recording = [this](const std::string& /*id*/) { return record_in_memory(file); };
  Room room(std::move(options), tomb::bots());
  worlds.emplace(room.world().tick(), room.world());
  for (int i = 0; i < ticks; ++i) {
    room.tick();
    events[room.world().tick()].assign(room.events().begin(), room.events().end());
    if (room.wants_next_level()) room.next_level();
    worlds.emplace(room.world().tick(), room.world());
  }
}

GameDefinition stable_of(const Archetype& player, std::vector<const Archetype*> archetypes) {
  return {.name = "stable",
          .input = &description_of<Reins>(),
          .player = &player,
          .archetypes = std::move(archetypes)};
}

std::shared_ptr<const Stage> tuned_stage(const Game& game, Level level, const TuningValues& values) {
  Tuning tuning(game);
  for (const auto& [key, value] : values) {
    const bool is_set = tuning.set(tuning_key(game, key), value);
    if (!is_set) throw std::out_of_range(key);
  }
  return std::make_shared<const Stage>(game, std::move(level), std::move(tuning));
}

Checkpoint match_on(std::shared_ptr<const Stage> stage, int players, Setup setup) {
  WorldState world = create_world(*stage, setup, 1);
  Checkpoint match{std::move(stage), std::move(world), {}};
  std::vector<WorldCommand> joins;
  for (int player = 1; player <= players; ++player) {
    joins.push_back(match.world.game().command(Join{.id = {.low = static_cast<std::uint64_t>(player)}}));
  }
  play_ticks(match, 1, joins);
  return match;
}

void play_ticks(Checkpoint& match, int ticks, std::vector<WorldCommand> first_commands) {
  Scratch scratch(match.world.game());
  std::vector<WorldEvent> events;
  for (int tick = 0; tick < ticks; ++tick) {
    step(*match.stage, match.world, first_commands, events, scratch);
    first_commands.clear();
  }
}

Buffer record_ticks(Checkpoint& match, Tick last_tick, std::map<Tick, std::vector<WorldCommand>> commands) {
  Buffer file;
  {
    Recorder recorder(match.world.game(), record_in_memory(file));
    recorder.begin(match.stage, match.world, {});
    for (Tick tick = match.world.tick() + 1; tick <= last_tick; ++tick) {
      play_ticks(match, 1, commands[tick]);
      recorder.add_tick(match.world, commands[tick], {});
    }
  }
  return file;
}

void arrange_match(Checkpoint& match, const std::function<void(ServerContext)>& change) {
  Scratch scratch(match.world.game());
  std::vector<WorldEvent> events;
  Run run(*match.stage, match.world, events, scratch);
  run.settle();
  change(ServerContext(run));
  run.settle();
}

Resumption reloaded_in(const Game& game, const Checkpoint& match) {
  return resume_from(game, recording_of(encode_save(match)));
}

std::vector<EntityId> entities_named(const WorldState& world, std::string_view archetype) {
  std::vector<EntityId> found;
  world.each([&](EntityId entity) {
    if (archetype_of(world, entity).name == archetype) found.push_back(entity);
  });
  return found;
}

}  // namespace mastaba::test
