// What the player sees when a rule throws in the match that the window hosts.

#include <stdexcept>

#include "client/match/match_screen.hpp"
#include "mastaba/sim/actor.hpp"
#include "tests/client/window_in_memory.hpp"

namespace mastaba::test {
namespace {

void throw_after_two_seconds(ServerContext world) {
  if (world.tick() == Tick{2} * ticks_per_second) throw std::logic_error("the sand ran out");
}

using HostFailure = WindowInMemory;

TEST_F(HostFailure, ShowsTheHostsWholeMessageAndNotThatTheRoomWasClosed) {
  GameDefinition definition = tomb::game().definition();
  definition.systems.emplace_back(throw_after_two_seconds);
  open_window(own_game.emplace(definition));
  resize({640, 360});
  auto screen =
      std::make_unique<MatchScreen>(*shell, MatchPlan{.hosted = LocalHostOptions{.map = MASTABA_CELL_MAP}});
  MatchLink& link = screen->link();
  start(std::move(screen));
  ASSERT_TRUE(eventually([&] { return link.status().state == SessionState::Failed; }));
  EXPECT_THAT(link.status().message, testing::HasSubstr("the sand ran out"));
  settle();
  EXPECT_TRUE(shows("The match failed"));
  EXPECT_TRUE(shows(as_sentence(link.host()->status().message)));
  EXPECT_THAT(reported, testing::Contains(link.host()->status().message));
}

}  // namespace
}  // namespace mastaba::test
