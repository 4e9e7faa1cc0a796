#include <gtest/gtest.h>

#include "server/fleet/room_finder.hpp"

namespace mastaba {
namespace {

TEST(Takeover, NeedsALeaseThatHasRunOutAndAPlayerWhoHasLostTheServer) {
  using enum directory::RoomRow::Holder;
  const directory::RoomRow silent{.is_occupied = true, .holder = Silent, .silent_s = 59};
  const RoomWish lost{.has_lost_server = true};
  EXPECT_TRUE(is_takeover_due(silent, lost, /*has_seat=*/true));
  EXPECT_FALSE(is_takeover_due(silent, {}, /*has_seat=*/true));
  EXPECT_FALSE(is_takeover_due(silent, lost, /*has_seat=*/false));
  EXPECT_FALSE(is_takeover_due({.is_occupied = true, .holder = Live}, lost, /*has_seat=*/true));

  EXPECT_TRUE(
      is_takeover_due({.is_occupied = true, .holder = Silent, .silent_s = 60}, lost, /*has_seat=*/false));
  EXPECT_TRUE(is_takeover_due({.holder = Silent}, lost, /*has_seat=*/false));
  EXPECT_TRUE(is_takeover_due({.is_occupied = true, .holder = Gone}, {}, /*has_seat=*/false));
}

}  // namespace
}  // namespace mastaba
