#include "platform/file_watch.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>

#include "sim/input_error.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba::test {
namespace {

using testing::ElementsAre, testing::IsEmpty;

// A file is broken if it holds a '!', and one that says "see" goes on in the file "other".
class WatchedFile : public testing::Test {
 protected:
  WatchedFile() {
    overwrite("one");
    EXPECT_THAT(poll(), ElementsAre("one"));
  }

  void overwrite(const std::string& text) { std::ofstream(file) << text; }
  std::vector<std::string> poll(int times = 2 * FileWatch::polls_to_trust_status) {
    std::vector<std::string> heard;
    for (int time = 0; time < times; ++time) {
      std::string text;
      const FileWatch::News news = watch.poll([&](const FileWatch::NoteFile& note) { text = read(note); });
      if (news == FileWatch::News::Read) heard.push_back(text);
      if (news == FileWatch::News::Broken) heard.push_back("broken: " + watch.problem());
    }
    return heard;
  }
  std::string read(const FileWatch::NoteFile& note) {
    ++reads;
    note(file);
    std::string text = read_file(file, 100);
    if (while_reading) std::exchange(while_reading, nullptr)();
    if (text.find('!') != std::string::npos) throw InputError(text);
    if (text != "see") return text;
    note(folder / "other");
    return read_file(folder / "other", 100);
  }

  TempFolder folder;
  const std::filesystem::path file = folder / "file";
  FileWatch watch;
  int reads = 0;
  std::function<void()> while_reading;
};

TEST_F(WatchedFile, IsReadOnceForEachSaveAsSoonAsItHasSettled) {
  reads = 0;
  EXPECT_THAT(poll(), IsEmpty());
  write_file_atomically(file, "two");
  EXPECT_THAT(poll(FileWatch::polls_to_read), IsEmpty());
  EXPECT_FALSE(watch.is_current());
  EXPECT_THAT(poll(1), ElementsAre("two"));
  EXPECT_TRUE(watch.is_current());
  EXPECT_THAT(poll(), IsEmpty());
  EXPECT_EQ(reads, 1);
}

TEST_F(WatchedFile, IsNeitherReadNorReportedHalfWritten) {
  overwrite("");
  EXPECT_THAT(poll(FileWatch::polls_to_read_emptied), IsEmpty());
  overwrite("tw!");
  EXPECT_THAT(poll(FileWatch::polls_to_report), IsEmpty());
  overwrite("two");
  EXPECT_THAT(poll(), ElementsAre("two"));
  overwrite("");
  EXPECT_THAT(poll(), ElementsAre(""));
}

TEST_F(WatchedFile, ASaveDuringTheReadingUndoesIt) {
  overwrite("two");
  while_reading = [this] { overwrite("three"); };
  EXPECT_THAT(poll(), ElementsAre("three"));
}

TEST_F(WatchedFile, IsReportedOnceWhileBrokenAndReadWhenMended) {
  overwrite("two!");
  EXPECT_THAT(poll(), ElementsAre("broken: two!"));
  EXPECT_FALSE(watch.is_current());
  overwrite("two");
  EXPECT_THAT(poll(), ElementsAre("two"));
}

TEST_F(WatchedFile, MayVanishForAMoment) {
  std::filesystem::remove(file);
  EXPECT_THAT(poll(FileWatch::polls_to_read_vanished), IsEmpty());
  overwrite("two");
  EXPECT_THAT(poll(), ElementsAre("two"));
  std::filesystem::remove(file);
  EXPECT_THAT(poll(), ElementsAre(testing::HasSubstr("No such file")));
  overwrite("three");
  EXPECT_THAT(poll(), ElementsAre("three"));
}

TEST_F(WatchedFile, FollowsTheFilesThatItNamesForAsLongAsItDoes) {
  overwrite("see");
  EXPECT_THAT(poll(), ElementsAre(testing::HasSubstr("other: No such file")));
  write_file_atomically(folder / "other", "two");
  EXPECT_THAT(poll(), ElementsAre("two"));
  overwrite("three");
  EXPECT_THAT(poll(), ElementsAre("three"));
  write_file_atomically(folder / "other", "four");
  EXPECT_THAT(poll(), IsEmpty());
}

TEST_F(WatchedFile, AFileThatItNamesForTheFirstTimeMustSettleToo) {
  write_file_atomically(folder / "other", "tw");
  overwrite("see");
  EXPECT_THAT(poll(FileWatch::polls_to_read + 1), IsEmpty());
  write_file_atomically(folder / "other", "two");
  EXPECT_THAT(poll(), ElementsAre("two"));
}

TEST_F(WatchedFile, FollowsALinkAndItsTarget) {
  for (const char* target : {"a", "b"}) {
    write_file_atomically(folder / target, target);
    std::filesystem::remove(file);
    std::filesystem::create_symlink(target, file);
    EXPECT_THAT(poll(), ElementsAre(target));
  }
  write_file_atomically(folder / "b", "two");
  EXPECT_THAT(poll(), ElementsAre("two"));
}

// A second write to a mapped page leaves the file's times as they are, like a save within the clock's step.
TEST_F(WatchedFile, ASaveThatKeepsTheSizeAndTheTimesIsSeen) {
  const int descriptor = ::open(file.c_str(), O_RDWR);
  void* mapped = ::mmap(nullptr, 3, PROT_WRITE, MAP_SHARED, descriptor, 0);
  ::close(descriptor);
  ASSERT_NE(mapped, MAP_FAILED);
  for (const std::string text : {"two", "six"}) {
    text.copy(static_cast<char*>(mapped), text.size());
    EXPECT_THAT(poll(FileWatch::polls_to_read + 1), ElementsAre(text));
  }
  ::munmap(mapped, 3);
}

}  // namespace
}  // namespace mastaba::test
