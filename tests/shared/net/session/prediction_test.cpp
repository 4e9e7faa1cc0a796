#include <algorithm>
#include <iostream>

#include "net/session/interpolation.hpp"
#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

template <class Event>
std::ptrdiff_t count_told(const Client& client) {
  return std::ranges::count_if(client.events, [&](const WorldEvent& event) {
    return event.subject == client->self() && tomb::game().read<Event>(event);
  });
}

template <class Event>
std::ptrdiff_t count_raised(const Harness& harness, EntityId subject) {
  return std::ranges::count_if(harness.events, [&](const TimedEvent& timed) {
    return timed.event.subject == subject && tomb::game().read<Event>(timed.event);
  });
}

// One hero who runs, jumps and whips where nothing can hurt it.
struct LoneHero {
  explicit LoneHero(const LinkConditions& link) : harness(endless_room(tomb_level("colosseum", true)), link) {
    EXPECT_TRUE(harness.all_play());
    harness.run(120);
    harness.let_play(client, BrainKind::Load);
  }

  Harness harness;
  Client& client = harness.join();
};

TEST(Prediction, FromAPartialViewEqualsTheServerTickForTick) {
  LoneHero lone({.delay = 75ms});
  std::map<Tick, WorldState> predicted;
  lone.client.input = [&, think = lone.client.input] {
    predicted.insert_or_assign(lone.client->world().tick(), lone.client->world());
    return think();
  };
  int compared = 0;
  ViewIndex views(tomb::game());
  WorldState truth(tomb::game());
  const EntityId self = lone.client->self();
  for (int tick = 0; tick < 30 * ticks_per_second; ++tick) {
    lone.harness.tick();
    const auto forecast = predicted.extract(lone.harness.world().tick());
    if (!forecast) continue;
    views.rebuild(lone.harness.world());
    views.fill(Viewer::of(self), truth);
    ASSERT_EQ(difference(forecast.mapped(), truth, self), "");
    ASSERT_EQ(difference(forecast.mapped(), truth, truth.get<Parts>(self).entities.items[0]), "");
    ++compared;
  }
  EXPECT_GT(compared, 29 * ticks_per_second);
  EXPECT_LT(lone.client->world().entity_count(), lone.harness.world().entity_count());
  EXPECT_GT(count_raised<tomb::Jumped>(lone.harness, self), 5);
  EXPECT_EQ(lone.client->stats().corrections, 0U);
}

TEST(Prediction, NeedsNoCorrectionAtZeroLatency) {
  LoneHero lone({});
  for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
    lone.harness.tick();
    ASSERT_GT(lone.client->world().tick(), lone.client->received_world().tick());
  }
  EXPECT_EQ(lone.client->stats().corrections, 0U);
}

TEST(Prediction, IsRarelyCorrectedOnABadLinkAndTellsOfEachOwnEventOnce) {
  LoneHero lone(LinkConditions::from_flags(150, 30, 10));
  lone.harness.run(60 * ticks_per_second);
  lone.client.input = nullptr;
  lone.harness.run(3 * ticks_per_second);
  std::cout << "corrections in a minute: " << lone.client->stats().corrections << '\n';
  EXPECT_LT(lone.client->stats().corrections, 6U);
  EXPECT_GT(count_told<tomb::Whipped>(lone.client), 30);
  EXPECT_EQ(count_told<tomb::Whipped>(lone.client),
            count_raised<tomb::Whipped>(lone.harness, lone.client->self()));
  EXPECT_EQ(count_told<tomb::Jumped>(lone.client),
            count_raised<tomb::Jumped>(lone.harness, lone.client->self()));
}

TEST(Prediction, EachTapReachesTheWorldOnceAtAnyFrameRateAndAFifthLost) {
  for (const int frame_ticks : {1, 6}) {
    LoneHero lone({.delay = 50ms, .jitter = 20ms, .loss = 0.2, .duplication = 0.1});
    lone.client.frame_ticks = frame_ticks;
    lone.client.input = pressing_jump(7, /*times=*/150);
    int applied = 0;
    for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
      lone.harness.tick();
      for (const WorldCommand& command : lone.harness.room().commands()) {
        if (command.type == WorldCommand::input_type && command.payload.as<tomb::Input>().jump_pressed)
          ++applied;
      }
    }
    EXPECT_EQ(applied, 150) << frame_ticks;
  }
}

TEST(Prediction, EachTapIsOneJumpWithAFifthLost) {
  LoneHero lone({.delay = 50ms, .jitter = 20ms, .loss = 0.2, .duplication = 0.1});
  lone.client.input = pressing_jump(40, /*times=*/40);
  lone.harness.run(43 * 40);
  EXPECT_EQ(count_raised<tomb::Jumped>(lone.harness, lone.client->self()), 40);
  EXPECT_EQ(count_told<tomb::Jumped>(lone.client), 40);
}

TEST(Prediction, LatencyReturnsToNormalAfterTheClientStopsForFiveSeconds) {
  LoneHero lone({.delay = 50ms});
  lone.harness.run(120);
  const Tick lead = input_lead_ticks(lone.harness, lone.client);
  const Time delay = lone.client->stats().interpolation_delay;
  lone.client.frame_ticks = 0;
  lone.harness.run(5 * ticks_per_second);
  lone.client.frame_ticks = 1;
  lone.harness.run(10 * ticks_per_second);
  EXPECT_LE(std::abs(input_lead_ticks(lone.harness, lone.client) - lead), 1);
  EXPECT_LT(lone.client->stats().interpolation_delay, delay + 10ms);
  EXPECT_EQ(lone.client->stats().decode_errors, 0U);
}

TEST(Prediction, LatencyStaysBoundedAtTenFramesASecondAndReturnsToNormalAfterwards) {
  constexpr int slow_frame_ticks = ticks_per_second / 10;
  LoneHero lone({.delay = 50ms});
  lone.harness.run(120);
  const Tick lead = input_lead_ticks(lone.harness, lone.client);
  const Time delay = lone.client->stats().interpolation_delay;
  lone.client.frame_ticks = slow_frame_ticks;
  for (int second = 0; second < 20; ++second) {
    lone.harness.run(ticks_per_second);
    ASSERT_TRUE(lone.client.playing());
    ASSERT_LE(input_lead_ticks(lone.harness, lone.client), lead + 3 * slow_frame_ticks) << second;
    ASSERT_LT(lone.client->stats().interpolation_delay, delay + 200ms) << second;
  }
  lone.client.frame_ticks = 1;
  lone.harness.run(15 * ticks_per_second);
  EXPECT_LT(lone.client->stats().interpolation_delay, delay + 10ms);
  // The margin that late inputs added, of at most four ticks, shrinks by one in twenty seconds.
  EXPECT_LE(std::abs(input_lead_ticks(lone.harness, lone.client) - lead), 4);
  lone.harness.run(65 * ticks_per_second);
  EXPECT_LE(std::abs(input_lead_ticks(lone.harness, lone.client) - lead), 1);
  EXPECT_EQ(lone.client->stats().decode_errors, 0U);
}

TEST(Drawing, ShowsOthersWhereTheServerHadThemAndTheOwnHeroBetweenTicks) {
  LoneHero lone({.delay = 50ms, .jitter = 10ms});
  const Client& watcher = lone.harness.join({.spectate = true});
  lone.harness.run(240);
  const EntityId hero = lone.client->self();
  int between_ticks = 0;
  for (int tick = 0; tick < 600; ++tick) {
    lone.harness.tick();
    const Vec2 drawn = watcher->drawn_world(watcher.now).position(hero);
    const double shown = watcher->drawn_play_ticks(hero);
    const auto whole = static_cast<Tick>(shown);
    const Vec2 truth =
        blend(lone.harness.world_at(whole).position(hero), lone.harness.world_at(whole + 1).position(hero),
              shown - static_cast<double>(whole));
    // Snapshots skip every other tick, so a sudden turn is cut short.
    ASSERT_LE(length(drawn - truth).round(), 5);

    const Vec2 early = lone.client->drawn_world(lone.client.now).position(hero);
    const Vec2 later = lone.client->drawn_world(lone.client.now + 2ms).position(hero);
    ASSERT_LE(length(later - early).round(), 1);
    between_ticks += early != later ? 1 : 0;
  }
  EXPECT_GT(between_ticks, 200);
}

TEST(Drawing, NeverSlidesATeleportOrAChangeOfParent) {
  EXPECT_TRUE(is_continuous(tomb::game().kinds().back(), {{0, 0}}, {{16, -11}}, 2));
  EXPECT_FALSE(is_continuous(tomb::game().kinds().back(), {{0, 0}}, {{40, 0}}, 2));
  EXPECT_FALSE(is_continuous(tomb::game().kinds().back(), {{0, 0}}, {{100, 0}}, 60));
  EXPECT_FALSE(is_continuous(tomb::game().kinds().back(), {{0, 0}}, {{1, 0}, {5, 1}}, 2));
}

}  // namespace
}  // namespace mastaba::test
