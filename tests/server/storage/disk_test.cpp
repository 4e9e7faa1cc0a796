#include "record/playback.hpp"
#include "record/verify.hpp"
#include "tests/server/storage/faulty_disk.hpp"
#include "tests/server/storage/hosting.hpp"

namespace mastaba::test {
namespace {

// Stops the server and counts the ticks in its files, each of which must verify.
Tick recorded_ticks(Hosting& hosting) {
  hosting.harness.server->shut_down();
  hosting.data.archive().wait();
  Tick ticks = 0;
  for (const RecordingFile& file : hosting.data.recordings()) {
    const Verdict verdict = verify_recording(tomb::game(), Recording::read(file.path));
    EXPECT_EQ(verdict.problem, "") << file.path;
    ticks += verdict.ticks;
  }
  return ticks;
}

TEST(Disks, DataIsWrittenEveryFiveTicksAndSyncedEverySecond) {
  FaultyDisk disk;
  Hosting hosting(room_of_bots(1), {}, {.archive = disk.options()});
  for (int second = 0; second < 8; ++second) {
    const int synced_writes = disk.synced_writes;
    for (int piece = 0; piece < 12; ++piece) {
      const int writes = disk.writes;
      hosting.run(5);
      ASSERT_GT(disk.writes, writes);
    }
    ASSERT_GT(disk.synced_writes, synced_writes);
  }
}

TEST(Disks, AFullOrFailingDiskCostsOnlyThatPartOfTheRecording) {
  for (const auto fault : {&FaultyDisk::full, &FaultyDisk::syncs_fail}) {
    FaultyDisk disk;
    Hosting hosting(room_of_bots(2), {}, {.archive = disk.options()});
    hosting.run(100);
    disk.*fault = true;
    hosting.run(400);
    disk.*fault = false;
    hosting.run(400);
    EXPECT_EQ(hosting.harness.world().tick(), 900);
    const Tick recorded = recorded_ticks(hosting);
    const ArchiveStats& stats = hosting.data.archive().stats();
    EXPECT_GE(recorded, 350);
    EXPECT_GT(stats.disk_errors, 0U);
    EXPECT_EQ(recorded + stats.lost_ticks, 900U);
    EXPECT_THAT(hosting.data.log.text(), testing::ContainsRegex("plays on unrecorded.*\n.*recorded again"));
    hosting.stop_and_restart();
    EXPECT_EQ(hosting.harness.world().tick(), 900);
  }
}

TEST(Disks, AHangingDiskStallsNoTickAndFillsNoMemory) {
  FaultyDisk disk;
  Hosting hosting(room_of_bots(2), {}, {.archive = disk.options()});
  const ArchiveStats& stats = hosting.data.archive().stats();
  disk.writes_hang = true;
  hosting.harness.run(700);
  const std::uint64_t queued_bytes = stats.queued_bytes;
  hosting.harness.run(700);
  EXPECT_EQ(stats.queued_bytes, queued_bytes);
  disk.end_hangs();
  hosting.run(200);

  EXPECT_EQ(recorded_ticks(hosting) + stats.lost_ticks, 1600U);
  EXPECT_THAT(hosting.data.log.text(),
              testing::ContainsRegex("until the disk has caught up\n.*recorded again"));
  const Recording recording = Recording::read(hosting.data.recordings().at(0).path);
  Playback playback(tomb::game(), recording);
  playback.seek(1000);
  EXPECT_LT(playback.tick(), 700);
  ASSERT_TRUE(playback.advance());
  EXPECT_GT(playback.tick(), 1400);
}

TEST(Disks, AHangingSyncHoldsUpNoWrite) {
  FaultyDisk disk;
  Hosting hosting(room_of_bots(1), {}, {.archive = disk.options()});
  disk.syncs_hang = true;
  hosting.harness.run(250);
  EXPECT_TRUE(comes_true([&] { return hosting.data.archive().stats().queued_bytes == 0; }));
  EXPECT_EQ(Recording::read(hosting.data.recordings().at(0).path).segments().back().last_tick, 250);
  disk.end_hangs();
}

TEST(Disks, TheBudgetRemovesTheOldestFilesAndNothingThatIsNeeded) {
  constexpr std::uint64_t budget_bytes = 120'000;
  Hosting hosting(room_of_bots(4), {}, {.archive = {.budget_bytes = budget_bytes}});
  const std::filesystem::path save =
      hosting.data.data_folder().saves().write(hosting.harness.room().checkpoint(), "keep");
  const std::filesystem::path folder = hosting.data.path() / "recordings";
  const std::vector<std::filesystem::path> kept{save, folder / "my best match.mrec",
                                                folder / recording_file_name("other", 0, 0)};
  for (const auto& copy : std::span(kept).subspan(1)) std::filesystem::copy(save, copy);
  hosting.stop_and_restart();
  hosting.run(6000);

  for (const auto& file : kept) EXPECT_TRUE(std::filesystem::exists(file)) << file;
  const std::vector<RecordingFile> files = hosting.data.recordings();
  std::uint64_t bytes = 0;
  for (const RecordingFile& file : files) bytes += file.bytes;
  EXPECT_LE(bytes, budget_bytes);
  EXPECT_GT(bytes, budget_bytes / 2);
  EXPECT_GT(files.at(1).number, 2U);
  for (std::size_t i = 2; i < files.size(); ++i) {
    const Recording earlier = Recording::read(files[i - 1].path);
    EXPECT_FALSE(earlier.truncated());
    EXPECT_EQ(Recording::read(files[i].path).segments().front().first_tick,
              earlier.segments().back().last_tick);
  }
}

TEST(Disks, TwoServersCannotShareAFolder) {
  TestFolder data;
  data.reopen(tomb::game());
  EXPECT_THAT([&] { DataFolder(tomb::game(), data.path(), {}, {}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("another server")));
}

}  // namespace
}  // namespace mastaba::test
