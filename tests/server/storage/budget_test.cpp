#include <sys/inotify.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "record/file_encoder.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {
namespace {

// Tells whether anyone has read a folder's entries.
class ListingWatch {
 public:
  explicit ListingWatch(const std::filesystem::path& folder) {
    ::inotify_add_watch(events_, folder.c_str(), IN_ACCESS);
  }
  ~ListingWatch() { ::close(events_); }

  bool has_seen_any() const {
    std::array<char, 4096> buffer{};
    return ::read(events_, buffer.data(), buffer.size()) > 0;
  }

 private:
  int events_ = ::inotify_init1(IN_NONBLOCK);
};

class Budgets : public testing::Test {
 public:
  RecordingFile make_file(const std::string& room, std::size_t bytes, std::int64_t age_s = 0) {
    const std::int64_t started_unix_s = unix_time_s() - age_s;
    ++number;
    const std::filesystem::path path = folder / recording_file_name(room, number, started_unix_s);
    std::ofstream(path) << std::string(bytes, 'x');
    return {path, room, number, bytes, started_unix_s};
  }
  std::uint64_t folder_bytes() const {
    std::uint64_t bytes = 0;
    for (const RecordingFile& file : list_recordings(folder.path())) bytes += file.bytes;
    return bytes;
  }

  const std::shared_ptr<const Stage> stage = round_on(tomb_level()).stage;
  TempFolder folder;
  std::uint64_t number = 0;
  SharedLog log;
};

TEST_F(Budgets, TheFolderIsListedAtTheStartAndNotForEachRoomOrFile) {
  for (int count = 0; count < 300; ++count) make_file("old", 1000);
  Archive archive(folder.path(), {.budget_bytes = 300'000}, log.log());
  ASSERT_EQ(archive.files_at_start().size(), 300U);
  EXPECT_EQ(archive.files_at_start().back().number, 300U);

  const ListingWatch watch(folder.path());
  for (int room = 0; room < 10; ++room) {
    RecordedMatch match(archive, "room" + std::to_string(room), stage);
    match.begin();
    match.rest();
  }
  EXPECT_FALSE(watch.has_seen_any());
  EXPECT_FALSE(exists(archive.files_at_start().front().path));
  EXPECT_LE(folder_bytes(), 300'000U);
  EXPECT_TRUE(watch.has_seen_any());
}

TEST_F(Budgets, AServerThatRecordsNothingStillKeepsToItsBudget) {
  for (int count = 0; count < 10; ++count) make_file("main", 1000);
  Archive archive(folder.path(), {.budget_bytes = 5000}, log.log());
  archive.release_all_but({"main"});
  archive.wait();
  EXPECT_EQ(folder_bytes(), 4000U);
}

TEST_F(Budgets, ALargeLevelDoesNotFillItsFile) {
  constexpr std::uint64_t budget_bytes = 800'000;
  Level level = tomb_level();
  std::mt19937 noise(1);
  std::string text(budget_bytes / 2, ' ');
  for (char& letter : text) letter = static_cast<char>('a' + noise() % 26);
  level.traits.properties.push_back({"story", text});
  Archive archive(folder.path(), {.budget_bytes = budget_bytes}, log.log());
  RecordedMatch match(archive, "main", std::make_shared<const Stage>(tomb::game(), level));
  match.begin();
  match.run(3 * Recorder::keyframe_interval_ticks);
  const std::vector<RecordingFile> files = list_recordings(folder.path());
  ASSERT_EQ(files.size(), 1U);
  EXPECT_EQ(files[0].number, 1U);
  EXPECT_GT(files[0].bytes, budget_bytes / 8);
}

TEST_F(Budgets, OneRoomEvictsOthersOldRecordingsButNotTheirRecentOnes) {
  const RecordingFile old = make_file("quiet", 1000, 2 * DiskBudget::recent_s);
  const std::array recent{make_file("quiet", 1000), make_file("closed", 1000), make_file("quiet", 1000)};
  DiskBudget budget(folder.path(), 50'000, list_recordings(folder.path()));
  budget.release("closed");
  for (int count = 0; count < 20; ++count) budget.note_synced(make_file("huge", 10'000));
  EXPECT_LE(folder_bytes(), 50'000U);
  EXPECT_FALSE(exists(old.path));
  for (const RecordingFile& file : recent) EXPECT_TRUE(exists(file.path)) << file.path;
}

TEST_F(Budgets, AFileWhoseNameAUserHasPrefixedIsKept) {
  const WorldState world = create_world(*stage, {}, 1);
  const RecordingFile renamed = make_file("best-main", 0);
  const RecordingFile genuine = make_file("duel-1", 0);
  write_file_atomically(renamed.path, encode_save({stage, world, {.name = "main"}}));
  write_file_atomically(genuine.path, encode_save({stage, world, {.name = "Duel-1"}}));
  DiskBudget(folder.path(), 1, list_recordings(folder.path())).release_all_but({});
  EXPECT_TRUE(exists(renamed.path));
  EXPECT_FALSE(exists(genuine.path));
}

TEST_F(Budgets, AFilesNameGivesItsRoomInEitherSpellingAndItsDate) {
  EXPECT_EQ(recording_file_name("Duel-1", 7, 86'461), "duel-1-000007-19700102-000101.mrec");
  for (const char* name : {"duel%2D1-000006-20240229-235959.mrec", "duel-1-000007-19700102-000101.mrec",
                           "%2Dx%2D%252d-1234567-19700101-000000.mrec",
                           "Copy of main-000001-19700101-000000.mrec", "main-000002-19700101-000000 (1).mrec",
                           "main-19700101-000000.mrec", "-000003-19700101-000000.mrec", ".mrec"})
    std::ofstream(folder / name) << "x";
  const std::vector<RecordingFile> files = list_recordings(folder.path());
  ASSERT_EQ(files.size(), 3U);
  EXPECT_EQ(files[0].room, "duel-1");
  EXPECT_EQ(files[0].started_unix_s, 1'709'251'199);
  EXPECT_EQ(files[1].room, room_in_file_name("Duel-1"));
  EXPECT_EQ(files[1].started_unix_s, 86'461);
  EXPECT_EQ(files[2].room, room_in_file_name("-x-%2D"));
  EXPECT_EQ(files[2].number, 1'234'567U);
}

}  // namespace
}  // namespace mastaba::test
