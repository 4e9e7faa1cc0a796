#include "platform/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <cstdlib>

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
