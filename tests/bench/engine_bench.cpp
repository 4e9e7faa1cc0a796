#include <benchmark/benchmark.h>

#include <chrono>

#include "level/load.hpp"
#include "mastaba/sim/step.hpp"
#include "net/snapshot/reader.hpp"
#include "server/replication/prepared_stage.hpp"
#include "server/replication/snapshot/snapshot_writer.hpp"
#include "sim/bot_team.hpp"
#include "sim/map/placement.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba {
namespace {

// The map's own enemies make way for these: the three kinds in turn, around its spawns.
std::shared_ptr<const Stage> stage_with_enemies(const char* map, int enemies) {
  Level level = load_level(map, tomb::game().definition().maps);
  const std::array<std::string, 3> kinds{"jellyfish", "scarab", "guard"};
  std::vector<Vec2> spawns;
  for (const LevelObject& object : level.objects) {
    if (same_name(object.traits.class_name, "spawn"))
      spawns.push_back({object.bounds.centre().x, object.bounds.max.y});
  }
  if (enemies > 0) {
    std::erase_if(level.objects, [&](const LevelObject& object) {
      return std::ranges::count(kinds, name_key(object.traits.class_name)) > 0;
    });
  }
  for (int i = 0; i < enemies; ++i) {
    const Vec2 place = spawns[i % spawns.size()];
    level.objects.push_back(
        {.id = 1'000'000U + i, .traits = {.class_name = kinds.at(i % 3)}, .bounds = {place, place}});
  }
  return std::make_shared<const Stage>(tomb::game(), std::move(level));
}

template <class Work>
double seconds_of(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

// An endless arena match of load bots, five seconds in.
struct Crowd {
  Crowd(const char* map, int heroes, int enemies = 0)
      : stage(stage_with_enemies(map, enemies)),
        world(create_world(*stage, {choose_mode(*stage, "arena"), true}, 1)),
        bots(tomb::game(), tomb::bots(), {heroes, {.kind = BrainKind::Load, .seed = 1}}) {
    views.rebuild(world);
    for (int i = 0; i < 5 * ticks_per_second; ++i) tick();
  }

  void tick() {
    commands.clear();
    events.clear();
    bots.act(stage, world, views, commands);
    step(*stage, world, commands, events, scratch);
    views.rebuild(world);
  }

  std::shared_ptr<const Stage> stage;
  WorldState world;
  BotTeam bots;
  ViewIndex views{tomb::game()};
  Scratch scratch{tomb::game()};
  std::vector<WorldCommand> commands;
  std::vector<WorldEvent> events;
};

void step_world(benchmark::State& state, const char* map, int heroes, int enemies) {
  Crowd crowd(map, heroes, enemies);
  // The bots play first, so that their views do not push the world out of the caches.
  WorldState world = crowd.world;
  std::vector<std::vector<WorldCommand>> commands(state.max_iterations);
  for (std::vector<WorldCommand>& of_tick : commands) {
    crowd.tick();
    of_tick = crowd.commands;
  }
  for (auto of_tick = commands.begin(); state.KeepRunning(); ++of_tick) {
    crowd.events.clear();
    state.SetIterationTime(
        seconds_of([&] { step(*crowd.stage, world, *of_tick, crowd.events, crowd.scratch); }));
  }
  if (world != crowd.world) state.SkipWithError("the steps did not repeat the match");
  state.counters["entities"] = static_cast<double>(crowd.world.entity_count());
}

void hash_world(benchmark::State& state, const char* map, int heroes) {
  const Crowd crowd(map, heroes);
  while (state.KeepRunning()) benchmark::DoNotOptimize(crowd.world.hash());
}

// Times one client, which shares no work with others.
void code_snapshot(benchmark::State& state, bool times_writing) {
  Crowd crowd("colosseum", 64);
  const PreparedStage prepared(crowd.stage);
  SnapshotWriter writer;
  Baseline baseline;
  ServerStats stats;
  SnapshotReader reader(*prepared.codebook);
  Viewer viewer;
  crowd.world.each<Player>([&](EntityId hero, const Player& /*player*/) { viewer = Viewer::of(hero); });
  double bytes = 0;
  while (state.KeepRunning()) {
    crowd.tick();
    crowd.tick();
    writer.history.advance(*prepared.codebook, crowd.world);
    SnapshotHeader header{.moment = Moment::of(crowd.world)};
    baseline.choose(header);
    BitWriter bits;
    const double writing_s =
        seconds_of([&] { writer.write(bits, baseline, viewer, crowd.views.visible(viewer), 0, stats); });
    BitReader sent(bits.bytes());
    const double reading_s = seconds_of([&] {
      if (reader.read_entities(sent, header) != SnapshotReader::Result::Applied)
        state.SkipWithError("a snapshot was refused");
    });
    reader.forget_before(crowd.world.tick());
    baseline.acknowledge(reader.ack());
    state.SetIterationTime(times_writing ? writing_s : reading_s);
    bytes += static_cast<double>(bits.size_bytes());
  }
  state.counters["bytes"] = benchmark::Counter(bytes, benchmark::Counter::kAvgIterations);
}

void for_ten_seconds_of_play(benchmark::internal::Benchmark* run) {
  run->Iterations(benchmark::IterationCount{10} * ticks_per_second)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(step_world, 64_heroes, "colosseum", 64, 0)->Apply(for_ten_seconds_of_play);
BENCHMARK_CAPTURE(step_world, 1000_heroes, "necropolis", 1000, 0)->Apply(for_ten_seconds_of_play);
BENCHMARK_CAPTURE(step_world, 64_heroes_10000_enemies, "necropolis", 64, 10'000)
    ->Apply(for_ten_seconds_of_play);
BENCHMARK_CAPTURE(hash_world, 1000_heroes, "necropolis", 1000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(code_snapshot, write, true)->Apply(for_ten_seconds_of_play);
BENCHMARK_CAPTURE(code_snapshot, read, false)->Apply(for_ten_seconds_of_play);

}  // namespace
}  // namespace mastaba
