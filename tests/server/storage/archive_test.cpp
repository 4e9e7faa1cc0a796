#include <fstream>

#include "record/playback.hpp"
#include "record/verify.hpp"
#include "tests/server/storage/faulty_disk.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Archives : public testing::Test {
 public:
  std::vector<RecordingFile> files() const { return list_recordings(folder); }
  int open_files() const {
    int count = 0;
    for (const auto& descriptor : std::filesystem::directory_iterator("/proc/self/fd")) {
      std::error_code closed;
      count += std::filesystem::read_symlink(descriptor, closed).extension() == ".mrec" ? 1 : 0;
    }
    return count;
  }

  TempFolder root;
  std::filesystem::path folder = root / "recordings";
  std::shared_ptr<const Stage> stage = std::make_shared<const Stage>(tomb::game(), tomb_level("crypt"));
  FaultyDisk disk;
  SharedLog log;
  Archive archive{folder, disk.options(std::chrono::milliseconds{2}), log.log()};
  RecordedMatch match{archive, "main", stage};
};

TEST_F(Archives, ARoomThatNeverBeganWritesNoFile) {
  match.run(10);
  match.rest();
  match.finish();
  EXPECT_FALSE(std::filesystem::exists(folder));
}

TEST_F(Archives, ARestingRoomIsOnTheDiskAndHoldsNoDescriptor) {
  match.begin();
  match.run(13);
  EXPECT_EQ(open_files(), 1);
  match.rest();
  EXPECT_EQ(open_files(), 0);
  EXPECT_EQ(disk.synced_writes, disk.writes);
  EXPECT_TRUE(match.is_recoverable());
  EXPECT_FALSE(Recording::read(files().at(0).path).truncated());

  const int writes = disk.writes;
  match.rest();
  match.finish();
  EXPECT_EQ(disk.writes, writes);
}

TEST_F(Archives, ARoomThatWakesGoesOnInItsFileAndLosesNoTick) {
  match.begin();
  for (const int ticks : {0, 1, 2, 7, 301, 40}) {
    match.run(ticks);
    match.rest();
  }
  ASSERT_THAT(files(), SizeIs(1));
  const Recording recording = Recording::read(files()[0].path);
  EXPECT_FALSE(recording.truncated());
  EXPECT_EQ(recording.segments().back().stage.data(), recording.segments().front().stage.data());
  const Verdict verdict = verify_recording(tomb::game(), recording);
  EXPECT_EQ(verdict.problem, "");
  EXPECT_EQ(verdict.ticks, 351);
  Playback playback(tomb::game(), recording);
  while (playback.advance()) EXPECT_TRUE(playback.exact());
  EXPECT_TRUE(playback.world() == match.world);
  EXPECT_EQ(log.text(), "");
}

TEST_F(Archives, ANoteThatChangesDuringARestIsStored) {
  match.begin();
  match.rest();
  match.note.former_players = {{1, 2}};
  match.recorder.set_note(match.note);
  match.rest();
  EXPECT_EQ(Recording::read(files().at(0).path).segments().back().room, match.note);
}

TEST_F(Archives, RoomsThatRestOnAFullDiskAreStoredOnceItHasSpace) {
  RecordedMatch second(archive, "second", stage);
  for (RecordedMatch* one : {&match, &second}) one->begin();
  archive.wait();
  disk.full = true;
  for (RecordedMatch* one : {&match, &second}) {
    one->run(20);
    one->rest();
    EXPECT_FALSE(one->is_recoverable());
  }
  disk.full = false;
  EXPECT_TRUE(comes_true([&] { return match.is_recoverable() && second.is_recoverable(); }));
  EXPECT_TRUE(log.comes_to_say("\"second\" is being recorded again"));
}

TEST_F(Archives, AStopThatCannotBeStoredIsAnError) {
  disk.full = true;
  match.begin();
  match.run(20);
  match.finish();
  EXPECT_THAT(log.text(), HasSubstr("has stopped at tick 20, which could not be stored"));
  EXPECT_THAT(files(), IsEmpty());
}

TEST_F(Archives, WakingAndRestingFillsNoMemoryWhileTheDiskHangs) {
  disk.writes_hang = true;
  match.begin();
  const auto wake_often = [&] {
    for (int count = 0; count < Archive::max_queued_pieces_of_room; ++count) {
      match.tick();
      match.recorder.rest(match.world);
    }
    return archive.stats().queued_bytes.load();
  };
  const std::uint64_t queued_bytes = wake_often();
  EXPECT_LT(wake_often(), queued_bytes + queued_bytes / 10);
  disk.end_hangs();
  archive.wait();
  EXPECT_TRUE(match.is_recoverable());
}

TEST_F(Archives, OfTwoRecordingsOfARoomTheOneThatGoesOnHasTheNewestFile) {
  match.begin();
  match.run(30);
  match.rest();
  {
    RecordedMatch abandoned(archive, "main", stage);
    abandoned.begin();
  }
  archive.wait();
  EXPECT_TRUE(match.is_recoverable());

  RecordedMatch new_match(archive, "main", stage);
  new_match.begin();
  archive.wait();
  std::filesystem::remove(files().at(files().size() - 2).path);
  match.finish();
  EXPECT_THAT(files(), SizeIs(3));
  EXPECT_TRUE(new_match.is_recoverable());
}

struct Mishap {
  const char* name;
  void (*happen)(const std::filesystem::path& file);
};

void PrintTo(const Mishap& mishap, std::ostream* out) { *out << mishap.name; }

class LostRecordings : public Archives, public testing::WithParamInterface<Mishap> {};

TEST_P(LostRecordings, APlayingRoomBeginsAnotherFile) {
  match.begin();
  match.run(70);
  GetParam().happen(files().at(0).path);
  ASSERT_TRUE(log.comes_to_say("room \"main\" begins a new recording"));
  archive.wait();
  match.run(Recorder::ticks_in_piece + 1);
  EXPECT_TRUE(match.is_recoverable());
}

TEST_P(LostRecordings, ARestingRoomIsStoredAgain) {
  match.begin();
  match.run(70);
  match.rest();
  GetParam().happen(files().at(0).path);
  ASSERT_TRUE(log.comes_to_say("room \"main\" begins a new recording"));
  EXPECT_TRUE(comes_true([&] { return match.is_recoverable(); }));
}

TEST_P(LostRecordings, AStopRightAfterwardsLosesNothing) {
  Archive unwatched(folder, disk.options(std::chrono::hours{1}), log.log());
  for (const bool rests : {false, true}) {
    RecordedMatch stopping(unwatched, rests ? "resting" : "playing", stage);
    stopping.begin();
    stopping.run(70);
    if (rests) stopping.rest();
    GetParam().happen(files().back().path);
    if (!rests) stopping.run(10);
    stopping.finish();
    EXPECT_TRUE(stopping.is_recoverable()) << stopping.note.name;
  }
}

using Path = const std::filesystem::path&;

INSTANTIATE_TEST_SUITE_P(
    Mishaps, LostRecordings,
    testing::Values(Mishap{"Removed", [](Path file) { std::filesystem::remove(file); }},
                    Mishap{"Moved", [](Path file) { std::filesystem::rename(file, file.string() + ".old"); }},
                    Mishap{"Truncated", [](Path file) { std::filesystem::resize_file(file, 0); }},
                    Mishap{"AppendedTo", [](Path file) { std::ofstream(file, std::ios::app) << "junk"; }},
                    Mishap{"Replaced",
                           [](Path file) { write_file_atomically(file, std::string(file_size(file), 'x')); }},
                    Mishap{"FolderMoved",
                           [](Path file) {
                             std::filesystem::rename(file.parent_path(),
                                                     file.parent_path().parent_path() / file.filename());
                           }}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace mastaba::test
