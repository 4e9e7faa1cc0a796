#include <iostream>

#include "platform/threads/crash_note.hpp"
#include "server/storage/crash_site.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {
namespace {

constexpr Tick endless_tick = 43;

void loop_at_endless_tick(ServerContext world) {
  if (world.tick() != endless_tick) return;
  for (std::atomic<bool> loops = true; loops;) continue;
}

void play_until_stuck(const TempFolder& folder) {
  GameDefinition definition = tomb::game().definition();
  definition.systems.push_back(loop_at_endless_tick);
  const Game buggy(definition);
  const Log log = [](LogLevel /*level*/, std::string_view line) { std::cerr << line << std::endl; };
  Archive archive(folder / "recordings", {}, log);
  RecordedMatch match(archive, "main", std::make_shared<const Stage>(buggy, tomb_level()));
  set_hang_limit(hang_limit() / 25);
  const CrashHistory crashes(folder / "crashes", log, [&] { archive.wait(); });
  match.begin();
  while (true) {
    const CrashSite site = CrashSite::of(match.note, match.world.tick(), match.world.now());
    const CrashNote note(site.bytes(), match.note.name);
    match.tick();
  }
}

TEST(Hangs, ARuleThatLoopsIsACrashOfItsTickAndTheTicksBeforeAreStored) {
  const TempFolder folder;
  EXPECT_EXIT(play_until_stuck(folder), testing::ExitedWithCode(hang_exit_status),
              "room \"main\" has been stuck in tick 43");
  const CrashHistory::Streak streak = CrashHistory(folder / "crashes").streak_of({});
  EXPECT_EQ(streak.crashes, 1);
  EXPECT_EQ(streak.tick, endless_tick - 1);
  const Recording recording = Recording::read(list_recordings(folder / "recordings").at(0).path);
  EXPECT_EQ(recording.segments().back().last_tick, endless_tick - 1);
}

}  // namespace
}  // namespace mastaba::test
