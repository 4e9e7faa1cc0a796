#include <gtest/gtest.h>

#include "net/protocol/message.hpp"
#include "tests/support/harness/harness.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

SessionFailure failure_in(Harness& harness, const Client& client) {
  EXPECT_TRUE(harness.run_until([&] { return client->status().state == SessionState::Failed; }));
  EXPECT_NE(client->status().message, "");
  return client->status().failure;
}

TEST(SessionFailures, OfAccessAreToldApart) {
  Harness locked(endless_room(tomb_level()), {}, {.password = "sesame"});
  EXPECT_EQ(failure_in(locked, locked.join()), SessionFailure::PasswordNeeded);
  EXPECT_EQ(failure_in(locked, locked.join({.password = "barley"})), SessionFailure::WrongPassword);
  EXPECT_EQ(failure_in(locked, locked.join({.objection = objection_unless({})})), SessionFailure::ServerKey);
  Harness matched(endless_room(tomb_level()), {}, {.matchmaker = Key{3}, .unix_time_s = [] { return 0; }});
  EXPECT_EQ(failure_in(matched, matched.join()), SessionFailure::Token);
}

TEST(SessionFailures, OfJoiningAreToldApart) {
  GameDefinition other = tomb::game().definition();
  other.name = "pong";
  const Game pong(other);
  RoomOptions room = endless_room(tomb_level());
  room.max_players = 1;
  Harness harness(room);
  const Client& first = harness.join({.name = "Ada", .secret = {7}});
  ASSERT_TRUE(harness.all_play());
  EXPECT_EQ(first->status().failure, SessionFailure::None);
  EXPECT_EQ(failure_in(harness, harness.join()), SessionFailure::Full);
  EXPECT_EQ(failure_in(harness, harness.join({.room = "cellar"})), SessionFailure::UnknownRoom);
  EXPECT_EQ(failure_in(harness, harness.join({}, &pong)), SessionFailure::OtherGame);

  const Client& future = harness.join();
  future.transport->edit_outgoing = [](std::vector<std::byte>& message) {
    MessageWriter writer;
    const Bytes hello = writer.finish(wire::Type::Hello, wire::CreateGreeting(writer.builder(), 99));
    message.assign(hello.begin(), hello.end());
  };
  EXPECT_EQ(failure_in(harness, future), SessionFailure::OtherVersion);

  harness.join({.name = "Ada", .secret = {7}});
  EXPECT_EQ(failure_in(harness, first), SessionFailure::Replaced);
  harness.network.vanish(harness.address);
  EXPECT_EQ(failure_in(harness, harness.join()), SessionFailure::NoAnswer);
}

TEST(SessionProgress, RisesThroughADownloadAndTellsOfALostServer) {
  Harness harness(endless_room(heavy_level(1)), {.delay = std::chrono::milliseconds{50}});
  const Client& client = harness.join();
  EXPECT_EQ(client->status().state, SessionState::Connecting);
  std::vector<std::size_t> progress;
  ASSERT_TRUE(harness.run_until([&] {
    const SessionStatus& status = client->status();
    if (status.state == SessionState::Downloading && status.downloaded_bytes < status.download_total_bytes)
      progress.push_back(status.downloaded_bytes);
    return client.playing();
  }));
  ASSERT_FALSE(progress.empty());
  EXPECT_TRUE(std::ranges::is_sorted(progress));
  EXPECT_LT(progress.front(), progress.back());
  harness.network.vanish(harness.address);
  ASSERT_TRUE(harness.run_until([&] { return client->status().state == SessionState::Reconnecting; }));
  EXPECT_NE(client->status().message, "");
}

}  // namespace
}  // namespace mastaba::test
