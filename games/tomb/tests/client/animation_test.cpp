#include <gtest/gtest.h>

#include <map>
#include <set>

#include "tomb/rules/enemies/enemy.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/tests/client/studio.hpp"

namespace tomb::client {
namespace {

using Pixels = std::vector<std::uint32_t>;

class Animation : public testing::Test, protected Studio {
 protected:
  static constexpr Point size{128, 96};
  static constexpr Vec2 feet{64, 72};

  Animation() : Studio(size) {}

  Pixels frame(double ticks) {
    return picture([&] { draw_figures(ticks); });
  }

  static const Archetype& enemy(std::string_view name) {
    const std::vector<const Archetype*> kinds = enemies::all();
    return **std::ranges::find(kinds, name, &Archetype::name);
  }

  static Rect painted_bounds(const Pixels& pixels) {
    Point min = size;
    Point max;
    for (int at = 0; at < std::ssize(pixels); ++at) {
      if (pixels[at] == 0) continue;
      min = {std::min(min.x, at % size.x), std::min(min.y, at / size.x)};
      max = {std::max(max.x, at % size.x + 1), std::max(max.y, at / size.x + 1)};
    }
    return {min.x, min.y, max.x - min.x, max.y - min.y};
  }
};

TEST_F(Animation, EveryStateOfHeroesAndEnemiesMovesAndSharesNoFrameWithAnother) {
  std::vector<const Archetype*> kinds = enemies::all();
  kinds.push_back(&hero::archetype);
  std::map<Pixels, std::string> shown_by;
  std::map<std::string_view, std::string> posed_by;  // since dust or a glow alone would tell pictures apart
  for (const Archetype* kind : kinds) {
    const EntityId entity = add(*kind, *kind->states.front(), feet);
    for (const State* state : kind->states) {
      const std::string name = std::string(kind->name) + " " + std::string(state->name);
      enter(entity, *state);
      std::set<Pixels> frames;
      for (const int tick : {0, 3, 6, 11, 18}) {
        // A jump follows the speed, and an enemy who stands still does not march.
        world.add(entity, Velocity{{kind == &hero::archetype ? 0 : 1, tick / 3 - 4}});
        const Pixels pixels = frame(tick);
        frames.insert(pixels);
        const Pose pose =
            (kind == &hero::archetype ? hero_pose : enemy_pose)(canvas, scene, tracker.update(scene)[0]);
        EXPECT_EQ(posed_by.emplace(pose.sprite, name).first->second, name) << pose.sprite;
        EXPECT_EQ(shown_by.emplace(pixels, name).first->second, name) << "at tick " << tick;
      }
      EXPECT_GE(frames.size(), 2) << name;
    }
    world.destroy(entity);
  }
}

TEST_F(Animation, TheWhipSpansItsHitBoxInJustTheTicksInWhichItHits) {
  const EntityId hero = add(hero::archetype, hero::standing, feet);
  for (const State* state : {&hero::whip1, &hero::whip2, &hero::whip_air, &hero::whip_run, &hero::whip_up}) {
    const Attack& attack = *hero::attack_in(*state, stage.tuning().section<AttackTuning>());
    enter(hero, *state);
    for (const bool left : {false, true}) {
      world.get<Facing>(hero).left = left;
      const Rect box = Rect::of(hero::hit_box(attack, feet, {.left = left}));
      for (int tick = 0; tick < attack.total_ticks(); ++tick) {
        SCOPED_TRACE(testing::Message() << state->name << (left ? " left" : " right") << ", tick " << tick);
        const Rect drawn =
            painted_bounds(picture([&] { draw_whip(canvas, scene, tracker.update(at(tick))[0]); }));
        const int sideways_px = left ? box.x - drawn.x : drawn.right() - box.right();
        const int past_the_box_px = state == &hero::whip_up ? box.y - drawn.y : sideways_px;
        if (!hero::is_active(attack, tick)) {
          EXPECT_LT(past_the_box_px, -2);
          continue;
        }
        EXPECT_EQ(past_the_box_px, 0);
        const bool upward = state == &hero::whip_up;
        EXPECT_NEAR(upward ? drawn.x : drawn.y, upward ? box.x : box.y, 2);
        EXPECT_NEAR(upward ? drawn.right() : drawn.bottom(), upward ? box.right() : box.bottom(), 2);
      }
    }
  }
}

TEST_F(Animation, AHeroShowsATurnUntilItEnds) {
  const EntityId hero = add(hero::archetype, hero::running, feet);
  world.get<Facing>(hero).turn_ends = PlayTick{3};
  EXPECT_EQ(hero_pose(canvas, scene, tracker.update(at(2))[0]).sprite, "hero_turn");
  EXPECT_EQ(hero_pose(canvas, scene, tracker.update(at(3))[0]).sprite, "hero_run");
}

TEST_F(Animation, AJumpStretchesAndALandingSquashesForAMoment) {
  const EntityId hero = add(hero::archetype, hero::drone, feet);
  const Rect rest = painted_bounds(frame(0));
  announce(Jumped{}, hero);
  EXPECT_GT(painted_bounds(frame(0)).height, rest.height + 3);
  announce(Landed{5}, hero);
  const Rect squashed = painted_bounds(frame(0));
  EXPECT_LT(squashed.height, rest.height - 3);
  EXPECT_GT(squashed.width, rest.width);
  EXPECT_EQ(squashed.bottom(), rest.bottom());
  EXPECT_EQ(painted_bounds(frame(12)), rest);
}

TEST_F(Animation, AJellyfishLeansTheWayItSwims) {
  const EntityId jellyfish = add(enemy("jellyfish"), enemies::creeping, feet);
  const auto tilt_at = [&](Fixed px_per_tick) {
    world.add(jellyfish, Velocity{{px_per_tick, 0}});
    return enemy_pose(canvas, scene, tracker.update(at(0))[0]).tilt_degrees;
  };
  EXPECT_EQ(tilt_at(0), 0);
  EXPECT_GT(tilt_at(0.5_fx), 5);
  EXPECT_GT(tilt_at(1), tilt_at(0.5_fx));
  EXPECT_EQ(tilt_at(-1), -tilt_at(1));
  EXPECT_LT(tilt_at(100), 45);
}

TEST_F(Animation, TheSpeedOfOthersIsSeenAlikeAtAnyFrameRate) {
  for (const int frames_per_second : {30, 60, 240}) {
    const EntityId scarab = add(enemy("scarab"), enemies::patrolling, feet);
    double px_per_tick = 0;
    for (int frame = 0; frame <= frames_per_second / 10; ++frame) {
      const double ticks = 1.0 * ticks_per_second * frame / frames_per_second;
      world.get<Position>(scarab).local.x = feet.x + Fixed(2 * ticks_per_second * frame) / frames_per_second;
      px_per_tick = tracker.update(at(ticks))[0].px_per_tick.x;
    }
    EXPECT_NEAR(px_per_tick, 1.73, 0.01) << frames_per_second;
    world.destroy(scarab);
  }
}

TEST_F(Animation, AHitFlashesOnlyIfTheUserAllowsIt) {
  const EntityId hero = add(hero::archetype, hero::standing, feet);
  const Pixels calm = frame(0);
  announce(Damaged{.points = 1}, hero);
  EXPECT_GT(std::ranges::count(frame(0), 0xFFFFFF), 200);
  scene.flashes = false;
  EXPECT_TRUE(frame(0) == calm);
}

TEST_F(Animation, AShieldBlinksOnlyIfTheUserAllowsFlashes) {
  const EntityId hero = add(hero::archetype, hero::drone, feet);
  world.get<Health>(hero).invulnerable_until = PlayTick{100};
  EXPECT_FALSE(frame(0) == frame(5));
  scene.flashes = false;
  EXPECT_TRUE(frame(0) == frame(5));
}

TEST_F(Animation, EnemiesWhoVanishCrumbleButOnlySoMany) {
  std::vector<EntityId> scarabs(2 * FigureTracker::max_slain);
  for (EntityId& scarab : scarabs) scarab = add(enemy("scarab"), enemies::patrolling, feet);
  tracker.update(at(0));
  for (const EntityId scarab : scarabs) {
    announce(EnemySlain{}, scarab);
    world.destroy(scarab);
  }
  EXPECT_EQ(tracker.update(at(1)).size(), FigureTracker::max_slain);
  tracker.update(at(2 + FigureTracker::slain_ticks));
  EXPECT_TRUE(tracker.update(at(3 + FigureTracker::slain_ticks)).empty());
}

TEST_F(Animation, EveryKindShowsInEveryStateButThoseMeantToBeUnseen) {
  const std::vector<std::string_view> unseen{"world",  "match",    "whip",   "spawn",
                                             "lesson", "cutscene", "beacon", "result_row"};
  const std::unique_ptr<Presenter> presenter = make_presenter();
  const auto whole_world = [&] { return picture([&] { presenter->draw_world(canvas, at(4)); }); };
  const Pixels bare = whole_world();
  for (const Kind& kind : game().kinds()) {
    const bool hidden = std::ranges::count(unseen, kind.archetype->name) > 0;
    for (const StateId id : kind.states.empty() ? std::vector{StateId::None} : kind.states) {
      const EntityId entity = add(*kind.archetype, game().state(id), feet);
      EXPECT_EQ(whole_world() == bare, hidden) << kind.archetype->name << " " << game().state(id).name;
      world.destroy(entity);
    }
  }
}

}  // namespace
}  // namespace tomb::client
