#include <gtest/gtest.h>

#include <set>

#include "client/sound/synth.hpp"
#include "tests/support/harness/harness.hpp"
#include "tomb/client/effects/sounds.hpp"
#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

using Heard = std::vector<std::string_view>;

// A player on a bad link, whose frames go through the soundtrack.
struct Listener {
  explicit Listener(RoomOptions room) : harness(std::move(room), LinkConditions::from_flags(150, 30, 10)) {
    harness.keep_past = harness.check_views = false;
    EXPECT_TRUE(harness.all_play());
  }

  std::vector<Cue> frame(std::span<const WorldEvent> events) {
    return soundtrack.cues({.stage = client->stage(),
                            .world = client->drawn_world(client.now),
                            .leaderboard = client->leaderboard(),
                            .events = events,
                            .self = client->self(),
                            .focus = client->focus()});
  }

  Heard run(int ticks) {
    Heard heard;
    for (int tick = 0; tick < ticks; ++tick) {
      harness.tick();
      if (!client->has_world()) continue;
      for (const Cue& cue : frame(std::exchange(client.events, {}))) {
        EXPECT_TRUE(sounds.contains(cue.sound)) << cue.sound;
        if (cue.sound != "land" && cue.sound != "respawn") heard.push_back(cue.sound);
      }
    }
    return heard;
  }

  Harness harness;
  Client& client = harness.join();
  tomb::client::Soundtrack soundtrack;
  Sounds sounds = synthesise(tomb::client::sound_files());
};

TEST(Soundtrack, EverySoundIsAudibleAndNeitherClipsNorClicks) {
  const Sounds sounds = synthesise(tomb::client::sound_files());
  ASSERT_FALSE(sounds.empty());
  for (const auto& [name, samples] : sounds) {
    const float peak = std::max(std::ranges::max(samples), -std::ranges::min(samples));
    EXPECT_TRUE(peak > 0.2 && peak < 0.9) << name << " peaks at " << peak;
    EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 0.001) << name;
  }
}

TEST(Soundtrack, EveryEventHasASoundOfItsOwn) {
  Listener listener(endless_room(tomb_level("arena", true)));
  listener.run(30);
  const auto& types = tomb::game().events().types;
  std::set<std::string_view> taken;
  for (std::size_t type = 0; type < types.size(); ++type) {
    WorldEvent event{.type = static_cast<std::uint8_t>(type), .subject = listener.client->self()};
    if (tomb::game().read<tomb::PhaseChanged>(event)) continue;  // the next test has it
    const std::vector<Cue> own = listener.frame({&event, 1});
    ASSERT_EQ(own.size(), 1U) << types[type].name;
    EXPECT_TRUE(listener.sounds.contains(own[0].sound) && taken.insert(own[0].sound).second) << own[0].sound;
    event.subject = world_entity;
    for (const Cue& cue : listener.frame({&event, 1}))
      EXPECT_TRUE(listener.sounds.contains(cue.sound)) << cue.sound;
  }
}

TEST(Soundtrack, FollowsAMatchFromCountdownToResult) {
  Listener listener(
      {.rotation = {round_on(tomb_level("arena", true),
                             {{"arena.min_players", 1}, {"arena.time_limit_ticks", 8 * ticks_per_second}})}});
  Heard opening = listener.run(4 * ticks_per_second);
  // The first count may have passed before the first frame.
  if (opening.size() == 4) opening.erase(opening.begin());
  EXPECT_EQ(opening, (Heard{"count", "count", "start"}));
  listener.client->send(tomb::game().command(tomb::VotePause{true}));
  EXPECT_EQ(listener.run(2 * ticks_per_second), Heard{"pause"});
  listener.client->send(tomb::game().command(tomb::VotePause{false}));
  EXPECT_EQ(listener.run(9 * ticks_per_second),
            (Heard{"resume", "count", "count", "count", "count", "count", "victory"}));
}

TEST(Soundtrack, APredictedJumpSoundsOnceAndBeforeTheServerKnows) {
  Listener listener(endless_room(tomb_level("arena", true)));
  listener.run(2 * ticks_per_second);
  bool pressed = false;
  listener.client.input = [&] {
    return Payload::of(tomb::Input{.jump_pressed = std::exchange(pressed, false)});
  };
  for (int jump = 0; jump < 20; ++jump) {
    pressed = true;
    EXPECT_EQ(listener.run(3), Heard{"jump"});
    EXPECT_EQ(listener.run(ticks_per_second), Heard{});
  }
}

}  // namespace
}  // namespace mastaba::test
