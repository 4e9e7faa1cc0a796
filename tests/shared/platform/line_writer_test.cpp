#include "platform/threads/line_writer.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

namespace mastaba {
namespace {

class LineWriters : public testing::Test {
 public:
  static constexpr std::size_t line_bytes = 1000;
  static constexpr int too_many_lines = 3 * LineWriter::max_queued_bytes / line_bytes;

  LineWriters() { EXPECT_EQ(::pipe(ends.data()), 0); }

  static std::string describe_loss(std::uint64_t lines) { return "lost " + std::to_string(lines) + "\n"; }
  static void flood(LineWriter& writer) {
    for (int number = 0; number < too_many_lines; ++number)
      writer.write(std::to_string(number) + std::string(line_bytes, ' ') + "\n");
  }
  // Must be called in a process of its own, since it leaves a thread behind.
  [[noreturn]] void flood_and_exit() const {
    ::alarm(60);
    {
      LineWriter writer(ends[1], describe_loss);
      flood(writer);
    }
    std::_Exit(0);
  }

  std::array<int, 2> ends{};
};

TEST_F(LineWriters, NothingWaitsForAReaderThatNeverReads) {
  EXPECT_EXIT(flood_and_exit(), testing::ExitedWithCode(0), "");
}

TEST_F(LineWriters, AClosedPipeDoesNotEndTheProcess) {
  ::close(ends[0]);
  std::signal(SIGPIPE, SIG_DFL);
  EXPECT_EXIT(flood_and_exit(), testing::ExitedWithCode(0), "");
}

TEST_F(LineWriters, DroppedLinesAreCountedInTheirPlace) {
  LineWriter writer(ends[1], describe_loss);
  flood(writer);
  const std::unique_ptr<FILE, int (*)(FILE*)> reader(::fdopen(ends[0], "r"), std::fclose);
  int losses = 0;
  for (int expected = 0; expected < too_many_lines;) {
    std::array<char, 2 * line_bytes> buffer{};
    ASSERT_NE(std::fgets(buffer.data(), buffer.size(), reader.get()), nullptr);
    const std::string line = buffer.data();
    if (line.starts_with("lost ")) {
      expected += std::stoi(line.substr(5));
      ++losses;
    } else {
      ASSERT_EQ(std::stoi(line), expected);
      ++expected;
    }
  }
  EXPECT_GT(losses, 0);
}

}  // namespace
}  // namespace mastaba
