#include <fstream>

#include "record/playback.hpp"
#include "record/verify.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Archives : public testing::Test {
 public:
  class SwitchedFile final : public AppendFile {
   public:
    SwitchedFile(Archives& test, std::unique_ptr<AppendFile> real) : test_(test), real_(std::move(real)) {}

    void write(Bytes bytes) override {
      test_.writes_hang.wait(true);
      if (test_.disk_is_full) throw std::system_error(ENOSPC, std::generic_category());
      real_->write(bytes);
      test_.written_bytes += bytes.size();
    }
    void sync() override { test_.synced_bytes = test_.written_bytes.load(); }

   private:
    Archives& test_;
    std::unique_ptr<AppendFile> real_;
  };

  ArchiveOptions options(std::chrono::milliseconds check_interval) {
    return {.create_file =
                [this](const auto& path) {
                  return std::make_unique<SwitchedFile>(*this, create_append_file(path));
                },
            .reopen_file =
                [this](const auto& path) {
                  return std::make_unique<SwitchedFile>(*this, reopen_append_file(path));
                },
            .check_interval = check_interval};
  }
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
  std::atomic<bool> disk_is_full = false;
  std::atomic<bool> writes_hang = false;
  std::atomic<std::size_t> written_bytes = 0;
  std::atomic<std::size_t> synced_bytes = 0;
  SharedLog log;
  Archive archive{folder, options(std::chrono::milliseconds{2}), log.log()};
};

TEST_F(Archives, ARoomThatNeverBeganWritesNoFile) {
  RecordedMatch match(archive, "main", stage);
  match.run(10);
  match.rest();
  match.recorder.finish(match.world);
  archive.wait();
  EXPECT_FALSE(std::filesystem::exists(folder));
}

TEST_F(Archives, ARestingRoomIsOnTheDiskAndHoldsNoDescriptor) {
  RecordedMatch match(archive, "main", stage);
  match.begin();
  match.run(13);
  EXPECT_EQ(open_files(), 1);
  match.rest();
  EXPECT_EQ(open_files(), 0);
  EXPECT_EQ(synced_bytes, written_bytes);
  EXPECT_TRUE(match.is_recoverable());
  EXPECT_FALSE(Recording::read(files().at(0).path).truncated());

  const std::size_t bytes = written_bytes;
  match.rest();
  match.recorder.finish(match.world);
  archive.wait();
  EXPECT_EQ(written_bytes, bytes);
}

TEST_F(Archives, ARoomThatWakesGoesOnInItsFileAndLosesNoTick) {
  RecordedMatch match(archive, "main", stage);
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
  RecordedMatch match(archive, "main", stage);
  match.begin();
  match.rest();
  match.note.former_players = {{1, 2}};
  match.recorder.set_note(match.note);
  match.rest();
  EXPECT_EQ(Recording::read(files().at(0).path).segments().back().room, match.note);
}

TEST_F(Archives, RoomsThatRestOnAFullDiskAreStoredOnceItHasSpace) {
  RecordedMatch first(archive, "first", stage);
  RecordedMatch second(archive, "second", stage);
  for (RecordedMatch* match : {&first, &second}) match->begin();
  archive.wait();
  disk_is_full = true;
  for (RecordedMatch* match : {&first, &second}) {
    match->run(20);
    match->rest();
    EXPECT_FALSE(match->is_recoverable());
  }
  disk_is_full = false;
  EXPECT_TRUE(comes_true([&] { return first.is_recoverable() && second.is_recoverable(); }));
  EXPECT_TRUE(log.comes_to_say("\"second\" is being recorded again"));
}

TEST_F(Archives, AStopThatCannotBeStoredIsAnError) {
  RecordedMatch match(archive, "main", stage);
  disk_is_full = true;
  match.begin();
  match.run(20);
  match.recorder.finish(match.world);
  archive.wait();
  EXPECT_THAT(log.text(), HasSubstr("has stopped at tick 20, which could not be stored"));
  EXPECT_THAT(files(), IsEmpty());
}

TEST_F(Archives, WakingAndRestingFillsNoMemoryWhileTheDiskHangs) {
  RecordedMatch match(archive, "main", stage);
  writes_hang = true;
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
  writes_hang = false;
  writes_hang.notify_all();
  archive.wait();
  EXPECT_TRUE(match.is_recoverable());
}

TEST_F(Archives, OfTwoRecordingsOfARoomTheOneThatGoesOnHasTheNewestFile) {
  RecordedMatch old_match(archive, "main", stage);
  old_match.begin();
  old_match.run(30);
  old_match.rest();
  {
    RecordedMatch abandoned(archive, "main", stage);
    abandoned.begin();
  }
  archive.wait();
  EXPECT_TRUE(old_match.is_recoverable());

  RecordedMatch new_match(archive, "main", stage);
  new_match.begin();
  archive.wait();
  std::filesystem::remove(files().at(files().size() - 2).path);
  old_match.recorder.finish(old_match.world);
  archive.wait();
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
  RecordedMatch match(archive, "main", stage);
  match.begin();
  match.run(70);
  GetParam().happen(files().at(0).path);
  ASSERT_TRUE(log.comes_to_say("room \"main\" begins a new recording"));
  archive.wait();
  match.run(Recorder::ticks_in_piece + 1);
  EXPECT_TRUE(match.is_recoverable());
}

TEST_P(LostRecordings, ARestingRoomIsStoredAgain) {
  RecordedMatch match(archive, "main", stage);
  match.begin();
  match.run(70);
  match.rest();
  GetParam().happen(files().at(0).path);
  ASSERT_TRUE(log.comes_to_say("room \"main\" begins a new recording"));
  EXPECT_TRUE(comes_true([&] { return match.is_recoverable(); }));
}

TEST_P(LostRecordings, AStopRightAfterwardsLosesNothing) {
  Archive unwatched(folder, options(std::chrono::hours{1}), log.log());
  for (const bool rests : {false, true}) {
    RecordedMatch match(unwatched, rests ? "resting" : "playing", stage);
    match.begin();
    match.run(70);
    if (rests) match.rest();
    GetParam().happen(files().back().path);
    if (!rests) match.run(10);
    match.recorder.finish(match.world);
    unwatched.wait();
    EXPECT_TRUE(match.is_recoverable()) << match.note.name;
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
