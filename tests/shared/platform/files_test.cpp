#include "platform/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "platform/process.hpp"
#include "sim/input_error.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba {
namespace {

namespace fs = std::filesystem;

class PlatformFiles : public testing::Test {
 public:
  static auto fails_with(const std::string& words) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
  }
  std::ptrdiff_t entries() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

  test::TempFolder folder;
};

TEST_F(PlatformFiles, ReadsUpToTheLimit) {
  const std::string content = std::string(40'000, '\0') + "\r\n";
  write_file_atomically(folder / "new" / "file", content);
  EXPECT_EQ(read_file(folder / "new" / "file", content.size()), content);
  EXPECT_THAT([&] { read_file(folder / "new" / "file", content.size() - 1); },
              fails_with("larger than 40001"));
  EXPECT_THAT([] { read_file("/dev/zero", 100); }, fails_with("it is a device"));
}

TEST_F(PlatformFiles, RefusesALargeFileWithoutReadingIt) {
  const auto bytes_read_so_far = [] {
    std::string label;
    std::size_t bytes = 0;
    std::ifstream("/proc/self/io") >> label >> bytes;
    return bytes;
  };
  if (bytes_read_so_far() == 0) GTEST_SKIP() << "this kernel does not count what a process reads";
  constexpr std::size_t limit = std::size_t{1} << 30;
  write_file_atomically(folder / "large", "");
  fs::resize_file(folder / "large", limit + 1);
  const std::size_t before = bytes_read_so_far();
  EXPECT_THAT([&] { read_file(folder / "large", limit); }, fails_with("larger than 1073741824"));
  EXPECT_LT(bytes_read_so_far() - before, 1'000'000U);
}

TEST_F(PlatformFiles, ANamedPipeIsReadIfSomeoneWritesAndRefusedIfNot) {
  const fs::path pipe = folder / "pipe";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  const std::string content(100'000, 'x');
  {
    const std::jthread writer([&] { std::ofstream(pipe) << content; });
    EXPECT_EQ(read_file(pipe, content.size()), content);
  }
  EXPECT_THAT([&] { read_file(pipe, 9); }, fails_with("pipe: it is a pipe"));
  EXPECT_THROW(reopen_append_file(pipe), std::system_error);
}

TEST_F(PlatformFiles, ReadsWhatAShellHandsOver) {
  for (const std::string_view content : {"", "text"}) {
    std::array<int, 2> ends{};
    ASSERT_EQ(::pipe(ends.data()), 0);
    ASSERT_EQ(::write(ends[1], content.data(), content.size()), std::ssize(content));
    ::close(ends[1]);
    EXPECT_EQ(read_file("/dev/fd/" + std::to_string(ends[0]), 9), content);
    ::close(ends[0]);
  }
  EXPECT_EQ(read_file("/dev/null", 9), "");
}

TEST_F(PlatformFiles, RemovesOnlyTemporaryFilesWhoseWriterIsGone) {
  const std::array kept{".mastaba-1-2.tmp.bak", ".mastaba-notes.tmp", "mastaba-1-2.tmp", ".mastaba-3-4.tmp"};
  for (const char* name : kept) write_file_atomically(folder / name, "text");
  write_file_atomically(folder / ".mastaba-4242-17.tmp", "text");
  const std::shared_ptr<void> writer = try_lock_file(folder / kept.back());
  remove_temporary_files(folder.path());
  remove_temporary_files(folder / "absent");
  EXPECT_FALSE(fs::exists(folder / ".mastaba-4242-17.tmp"));
  EXPECT_EQ(entries(), std::ssize(kept));
}

TEST_F(PlatformFiles, ALimitOnTheSizeOfFilesIsAnErrorAndKeepsTheOldContent) {
  write_file_atomically(folder / "file", "old");
  const auto write_too_much = [&] {
    std::signal(SIGXFSZ, SIG_DFL);
    const rlimit limit{10, 10};
    ::setrlimit(RLIMIT_FSIZE, &limit);
    try {
      write_file_atomically(folder / "file", std::string(100, 'x'));
    } catch (const InputError&) {
      std::_Exit(0);
    }
  };
  EXPECT_EXIT(write_too_much(), testing::ExitedWithCode(0), "");
  EXPECT_EQ(read_file(folder / "file", 9), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(PlatformFiles, NamesWhyItCannotRead) {
  EXPECT_THAT([&] { read_file(folder / "absent", 1); }, fails_with("absent: No such file"));
  EXPECT_THAT([&] { read_file(folder.path(), 1); }, fails_with("Is a directory"));
}

TEST_F(PlatformFiles, ReplacesAFileWithoutTouchingTheOldContent) {
  write_file_atomically(folder / "key", "old");
  fs::create_hard_link(folder / "key", folder / "reader");
  write_file_atomically(folder / "key", "new", FileAccess::OwnerOnly);
  EXPECT_EQ(read_file(folder / "key", 9), "new");
  EXPECT_EQ(read_file(folder / "reader", 9), "old");
  EXPECT_EQ(fs::status(folder / "key").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(entries(), 2);
}

TEST_F(PlatformFiles, AFailedWriteLeavesNothingBehind) {
  fs::create_directory(folder / "taken");
  EXPECT_THAT([&] { write_file_atomically(folder / "taken", "text"); }, fails_with("taken: Is a directory"));
  EXPECT_EQ(entries(), 1);
}

TEST_F(PlatformFiles, UserFoldersFollowXdg) {
  ::setenv("HOME", "/home/user", 1);
  ::setenv("XDG_CONFIG_HOME", "/settings", 1);
  ::setenv("XDG_CACHE_HOME", "relative", 1);
  ::unsetenv("XDG_DATA_HOME");
  EXPECT_EQ(user_folder(UserFolder::Config), "/settings/mastaba");
  EXPECT_EQ(user_folder(UserFolder::Cache), "/home/user/.cache/mastaba");
  EXPECT_EQ(user_folder(UserFolder::Data), "/home/user/.local/share/mastaba");
  ::unsetenv("HOME");
  EXPECT_THAT([] { user_folder(UserFolder::Data); }, fails_with("HOME"));
}

TEST(PlatformProcess, RaisesTheDescriptorLimit) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = 64;
  ASSERT_EQ(::setrlimit(RLIMIT_NOFILE, &limit), 0);
  EXPECT_EQ(raise_descriptor_limit(), limit.rlim_max);
  ::getrlimit(RLIMIT_NOFILE, &limit);
  EXPECT_EQ(limit.rlim_cur, limit.rlim_max);
}

}  // namespace
}  // namespace mastaba
