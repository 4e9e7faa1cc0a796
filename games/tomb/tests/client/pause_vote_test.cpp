#include <gtest/gtest.h>

#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/tests/client/studio.hpp"

namespace tomb::client {
namespace {

TEST(PauseVotes, PlayersAndSpectatorsSeeTheCount) {
  Studio studio({640, 360});
  Scene& scene = studio.scene;
  scene.key_name = [](std::string_view /*action*/) { return "P"; };
  scene.focus = studio.add(hero::archetype, hero::standing, {320, 180});
  studio.enter(match_entity, match::playing);
  studio.world.add(match_entity, match::PauseTally{.votes = 2, .voters = 5});
  EXPECT_EQ(notice_of(scene), "2 of 5 voted for a pause");

  scene.self = scene.focus;
  EXPECT_EQ(notice_of(scene), "2 of 5 voted for a pause   ·   P agrees");
  studio.world.get<match::PauseVote>(scene.self).wanted = true;
  EXPECT_EQ(notice_of(scene), "2 of 5 voted for a pause   ·   P takes yours back");

  scene.self = {};
  studio.world.add(match_entity, match::PauseTally{.votes = 3, .voters = 5});
  studio.enter(match_entity, match::paused);
  EXPECT_EQ(banner_of(scene).value().detail, "3 of 5 voted for a pause");
}

}  // namespace
}  // namespace tomb::client
