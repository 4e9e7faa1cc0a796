#include <gtest/gtest.h>

#include "client/drawing/camera.hpp"
#include "tomb/client/effects/particles.hpp"
#include "tomb/client/effects/shake.hpp"
#include "tomb/client/hud/kill_feed.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/tests/client/studio.hpp"

namespace tomb::client {
namespace {

class Effects : public testing::Test, protected Studio {
 protected:
  Effects() : Studio({128, 96}) { scene.focus = viewer; }

  void announce_a_brawl(EntityId subject) {
    for (int blow = 0; blow < 300; ++blow) {
      announce(Damaged{.points = 1000}, subject);
      announce(Died{}, subject);
    }
  }

  EntityId viewer = add(hero::archetype, hero::standing, {40, 72});
  EntityId rival = add(hero::archetype, hero::standing, {90, 72});
};

TEST_F(Effects, ParticlesAreLimitedAndGoneWithinASecond) {
  Particles particles;
  announce_a_brawl(rival);
  particles.update(at(0));
  EXPECT_EQ(particles.count(), Particles::max_particles);
  particles.update(at(ticks_per_second));
  EXPECT_EQ(particles.count(), 0);
}

TEST_F(Effects, ParticlesFlyAlikeAtAnyFrameRate) {
  const auto after_frames = [&](int frames) {
    Particles particles;
    announce(Damaged{.points = 2}, rival);
    for (int frame = 0; frame <= frames; ++frame) particles.update(at(12.0 * frame / frames));
    return picture([&] { particles.draw(canvas, scene); });
  };
  EXPECT_FALSE(after_frames(2) == picture([] {}));
  EXPECT_TRUE(after_frames(2) == after_frames(48));
}

TEST_F(Effects, AWoundShowsWhereTheHeroIsDrawn) {
  const auto struck_at = [&](int x) {
    Particles particles;
    world.get<Position>(viewer).local.x = x;
    announce(Damaged{.points = 2}, viewer);
    world.get<Position>(viewer).local.x = 60;
    particles.update(at(0));
    return picture([&] { particles.draw(canvas, scene); });
  };
  EXPECT_TRUE(struck_at(30) == struck_at(60));
}

TEST_F(Effects, OnlyTheViewersOwnFightShakesTheViewAndOnlyBriefly) {
  Shake shake;
  announce_a_brawl(rival);
  EXPECT_EQ(shake.update_px(at(0)), 0);
  announce_a_brawl(viewer);
  const double strongest_px = shake.update_px(at(1));
  EXPECT_GT(strongest_px, 0);
  EXPECT_LE(strongest_px, Camera::max_shake_px);
  EXPECT_EQ(shake.update_px(at(30)), 0);

  scene.shake = false;
  announce_a_brawl(viewer);
  EXPECT_EQ(shake.update_px(at(31)), 0);
}

TEST_F(Effects, TheViewersDeathOutlastsAFloodInTheKillFeed) {
  KillFeed feed;
  announce_a_brawl(rival);
  announce(Died{.victim_name = PlayerName::of("Viewer")}, viewer);
  feed.update(at(0));
  for (int second = 1; second < KillFeed::line_seconds; ++second) {
    announce_a_brawl(rival);
    feed.update(at(second * ticks_per_second));
    EXPECT_EQ(feed.lines().size(), KillFeed::max_lines);
    EXPECT_EQ(std::ranges::count(feed.lines(), "Viewer", &KillFeed::Line::name), 1);
  }
  feed.update(at(10 * ticks_per_second));
  EXPECT_TRUE(feed.lines().empty());
}

}  // namespace
}  // namespace tomb::client
