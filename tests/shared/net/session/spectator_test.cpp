#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

TEST(Spectator, FollowsAnyPlayerAndReturnsToTheLeaderWhenThatOneLeaves) {
  Harness harness(endless_room(tomb_level("necropolis", true)), {.delay = 50ms, .loss = 0.1});
  const Client& ada = harness.join({.name = "Ada"});
  const Client& bek = harness.join({.name = "Bek"});
  const Client& watcher = harness.join({.spectate = true});
  ASSERT_TRUE(harness.all_play());
  for (const EntityId player : {bek->self(), ada->self(), bek->self()}) {
    ASSERT_TRUE(watcher->follow(player));
    ASSERT_TRUE(harness.run_until([&] { return watcher->focus() == player; }));
    harness.run(ticks_per_second);
    EXPECT_EQ(watcher->focus(), player);
    EXPECT_TRUE(watcher->received_world().has<Position>(player));
  }
  bek->leave();
  EXPECT_TRUE(harness.run_until([&] { return watcher->focus() == ada->self(); }));
  EXPECT_EQ(watcher->stats().decode_errors, 0U);
}

TEST(Spectator, CannotFollowWhatIsNoPlayerAndAPlayerFollowsNobody) {
  Harness harness(endless_room(tomb_level()));
  const Client& ada = harness.join({.name = "Ada"});
  const Client& watcher = harness.join({.spectate = true});
  ASSERT_TRUE(harness.all_play());
  harness.run(ticks_per_second);
  EXPECT_FALSE(ada->follow(ada->self()));
  for (const EntityId entity : {match_entity, EntityId{}, EntityId{65535, 7}}) {
    ASSERT_TRUE(watcher->follow(entity));
    harness.run(10);
    EXPECT_EQ(watcher->focus(), ada->self());
  }
}

}  // namespace
}  // namespace mastaba::test
