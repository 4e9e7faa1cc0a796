#include <csignal>
#include <iostream>

#include "mastaba/sim/actor.hpp"
#include "platform/threads/crash_note.hpp"
#include "record/verify.hpp"
#include "server/storage/start_decision.hpp"
#include "sim/players.hpp"
#include "tests/server/storage/hosting.hpp"
#include "tomb/bots/bots.hpp"

namespace mastaba::test {
namespace {

constexpr Tick fatal_tick = 40;
constexpr Tick endless_tick = 43;  // between two pieces of the recording

void throw_at_fatal_tick(ServerContext world) {
  if (world.tick() == fatal_tick) throw std::logic_error("a bug");
}
void fault_at_fatal_tick(ServerContext world) {
  if (world.tick() == fatal_tick) std::raise(FAULT_SIGNAL);
}
void loop_at_endless_tick(ServerContext world) {
  const std::atomic<bool> loops = world.tick() == endless_tick;
  while (loops) continue;
}

GameDefinition tomb_with(System bug) {
  GameDefinition definition = tomb::game().definition();
  definition.systems.push_back(bug);
  return definition;
}

// One life of a server, which ends as if killed. Returns the tick at which it began.
Tick serve(TestFolder& data, const Game& game, int ticks) {
  RoomOptions options{.rotation = {{std::make_shared<const Stage>(game, tomb_level())}}, .endless = true};
  data.reopen(game).prepare(options);
  Tick began_at = 0;
  {
    Room room(options, tomb::bots());
    data.data_folder().finish_start();
    began_at = room.world().tick();
    for (int i = 0; i < ticks; ++i) room.tick();
    data.freeze_as_if_killed();
  }
  data.close();
  return began_at;
}

Recording first_bug_report(const TestFolder& data) {
  return Recording::read(list_recordings(data.path() / "bug-reports").at(0).path);
}

TEST(Crashes, ATickThatCrashesRecoveryIsSetAsideAfterThreeTries) {
  TestFolder data;
  serve(data, tomb::game(), 100);
  const Game buggy(tomb_with(fault_at_fatal_tick));
  for (int attempt = 0; attempt < crashes_to_set_tick_aside; ++attempt) {
    EXPECT_EXIT(serve(data, buggy, 0), testing::KilledBySignal(FAULT_SIGNAL), "");
  }
  EXPECT_EQ(serve(data, buggy, 0), fatal_tick - 1);
  EXPECT_THAT(data.log.text(), testing::HasSubstr("crashed the server at tick 40, which is set aside"));
  EXPECT_EQ(first_bug_report(data).segments().back().last_tick, 100);
}

TEST(Crashes, ARuleThatThrowsLeavesAReportThatRepeatsItAndInTheEndANewMatch) {
  TestFolder data;
  const Game buggy(tomb_with(throw_at_fatal_tick));
  for (int attempt = 0; attempt < crashes_to_start_anew; ++attempt) {
    EXPECT_THROW(serve(data, buggy, attempt == 0 ? 100 : 1), std::logic_error);
  }
  EXPECT_EQ(serve(data, buggy, 10), 0);
  EXPECT_EQ(serve(data, buggy, 10), 10);
  EXPECT_EQ(verify_recording(buggy, first_bug_report(data)).problem, "the rules fail at tick 40: a bug");
}

TEST(Crashes, OfARuleKeepClientsFromRepeatingTheirLastCommandsButAKillDoesNot) {
  const Game buggy(tomb_with(throw_at_fatal_tick));
  const auto repeats_commands_after = [&](int ticks) {
    TestFolder data;
    const auto open = [&] {
      RoomOptions options{.rotation = {{std::make_shared<const Stage>(buggy, tomb_level())}},
                          .endless = true};
      data.reopen(buggy).prepare(options);
      return std::make_unique<Room>(options, tomb::bots());
    };
    const PlayerId id{1, 1};
    auto room = open();
    data.data_folder().finish_start();
    room->seat({id}, "Ada");
    room->enter(id);
    try {
      for (int i = 0; i < ticks; ++i) room->tick();
    } catch (const std::logic_error&) {
      room->abandon_recording();
    }
    data.freeze_as_if_killed();
    room.reset();
    room = open();
    return cursor_of(room->world(), room->entity_of(id)).joined_tick < ticks;
  };
  EXPECT_TRUE(repeats_commands_after(fatal_tick - 1));
  EXPECT_FALSE(repeats_commands_after(fatal_tick));
}

TEST(Crashes, BeingKilledAgainAndAgainIsNoCrash) {
  TestFolder data;
  serve(data, tomb::game(), 20);
  for (int attempt = 0; attempt < 8; ++attempt) EXPECT_EQ(serve(data, tomb::game(), 1), 20);
  EXPECT_FALSE(std::filesystem::exists(data.path() / "bug-reports"));
}

TEST(Crashes, AHundredBugReportsAreKeptAndNoMore) {
  TestFolder data;
  serve(data, tomb::game(), 20);
  DataFolder& folder = data.reopen(tomb::game());
  const std::filesystem::path reports = data.path() / "bug-reports";
  std::filesystem::create_directory(reports);
  for (int i = 0; i < 100; ++i) std::filesystem::create_directory(reports / std::to_string(i));
  folder.report_failure("main", "main");
  EXPECT_THAT(list_recordings(reports), testing::IsEmpty());
  std::filesystem::remove(reports / "0");
  folder.report_failure("main", "main");
  EXPECT_THAT(list_recordings(reports), testing::SizeIs(1));
}

void play_until_stuck(const TempFolder& folder) {
  const Game buggy(tomb_with(loop_at_endless_tick));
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
