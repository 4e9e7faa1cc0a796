#include <iostream>

#include "tests/shared/net/session/scenes.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace mastaba::test {
namespace {

// One hero runs, turns and jumps at random. The other chases it and whips when it looks near.
class Duel {
 public:
  struct Tally {
    int strikes = 0;
    int on_screen = 0;
    int on_both = 0;
    int on_server_alone = 0;

    double share_upheld() const { return static_cast<double>(on_both) / on_screen; }
  };

  Duel(const LinkConditions& link, bool compensated) : harness_(room(), link) {
    if (!compensated) {
      edit_inputs(attacker_, [](InputsHeader& /*header*/, std::vector<TickInput>& inputs) {
        for (TickInput& input : inputs) input.view_lag_ticks = 0;
      });
    }
    harness_.keep_past = false;
    EXPECT_TRUE(harness_.all_play());
    harness_.run(3 * ticks_per_second);
    attacker_.input = [this] { return Payload::of(chase()); };
    target_.input = [this] { return Payload::of(flee()); };
  }

  Tally fight(int strikes) {
    while (std::ssize(hit_on_screen_) <= strikes) {
      harness_.tick();
      watch_screen();
    }
    hit_on_screen_.erase(std::prev(hit_on_screen_.end()));  // it has only just begun

    Tally tally{.strikes = strikes};
    for (const auto& [began, on_screen] : hit_on_screen_) {
      const bool on_server = hit_on_server(began);
      tally.on_screen += on_screen ? 1 : 0;
      tally.on_both += on_screen && on_server ? 1 : 0;
      tally.on_server_alone += !on_screen && on_server ? 1 : 0;
    }
    std::cout << tally.strikes << " strikes, " << tally.on_screen << " hit on screen, " << tally.on_both
              << " of those on the server, and " << tally.on_server_alone << " on the server alone\n";
    return tally;
  }

 private:
  static constexpr int rest_ticks = 50;  // so that the target is never shielded by the last hit

  static RoomOptions room() {
    return {.rotation = {round_on(hall_level("    S          S    "), {{"hero.health.max_points", 1000}})},
            .endless = true};
  }

  tomb::Input flee() {
    const Fixed x = target_->world().position(target_->self()).x;
    if (random_.one_in(40)) heading_ = -heading_;
    if (x < 40 || x > 280) heading_ = x < 40 ? 1 : -1;
    return {.stick_x = static_cast<std::int8_t>(heading_ * tomb::Input::full_tilt),
            .jump_held = true,
            .jump_pressed = random_.one_in(90)};
  }

  tomb::Input chase() {
    ++rested_ticks_;
    const bool strikes = rested_ticks_ >= rest_ticks && abs(seen_apart_.x) < 48 && abs(seen_apart_.y) < 32;
    if (strikes) rested_ticks_ = 0;
    return {.stick_x = static_cast<std::int8_t>(sign(seen_apart_.x) * tomb::Input::full_tilt),
            .whip_pressed = strikes};
  }

  // Judges a hit by what the game's own drawing uses.
  void watch_screen() {
    const WorldState& drawn = attacker_->drawn_world(attacker_.now);
    const EntityId self = attacker_->self();
    seen_apart_ = drawn.position(target_->self()) - drawn.position(self);
    const tomb::Attack* attack = tomb::hero::attack_in(
        state_of(drawn, self), attacker_->stage()->tuning().section<tomb::AttackTuning>());
    if (attack == nullptr) return;
    const Tick began = drawn.get<Behaviour>(self).since.count;
    const Box whip = tomb::hero::hit_box(*attack, drawn.position(self), drawn.get<tomb::Facing>(self));
    const Tick age = static_cast<Tick>(attacker_->drawn_play_ticks(self)) - began;
    // A correction may shift a strike by a tick or two, and it is still the same one.
    if (hit_on_screen_.empty() || began > hit_on_screen_.rbegin()->first + rest_ticks / 2)
      hit_on_screen_[began] = false;
    hit_on_screen_.rbegin()->second |=
        tomb::hero::is_active(*attack, age) && whip.overlaps(drawn.box(target_->self()));
  }

  bool hit_on_server(Tick began) const {
    return std::ranges::any_of(harness_.events, [&](const TimedEvent& timed) {
      return timed.tick >= began && timed.tick < began + rest_ticks / 2 &&
             timed.event.subject == target_->self() && tomb::game().read<tomb::Damaged>(timed.event);
    });
  }

  Harness harness_;
  Client& attacker_ = harness_.join();
  Client& target_ = harness_.join();
  Random random_{harness_.seed};
  int heading_ = 1;
  int rested_ticks_ = 0;
  Vec2 seen_apart_;
  std::map<Tick, bool> hit_on_screen_;  // by the tick in which the strike began
};

const std::array duel_links{LinkConditions::from_flags(150, 0, 0), LinkConditions::from_flags(150, 30, 10)};

TEST(LagCompensation, WhatHitsOnTheAttackersScreenHitsOnTheServer) {
  for (const LinkConditions& link : duel_links) {
    const Duel::Tally tally = Duel(link, /*compensated=*/true).fight(300);
    EXPECT_GT(tally.on_screen, 100);
    EXPECT_GE(tally.share_upheld(), 0.95);
    EXPECT_LT(tally.on_server_alone, tally.strikes / 20);
  }
}

TEST(LagCompensation, WithoutItManyOfThemMiss) {
  for (const LinkConditions& link : duel_links) {
    EXPECT_LT(Duel(link, /*compensated=*/false).fight(300).share_upheld(), 0.8);
  }
}

TEST(LagCompensation, AClaimIsBelievedOnlyAsFarAsTheClientsOwnSnapshotsAllow) {
  const auto believed_lag_ticks = [](double lag_ms) {
    Harness harness(endless_room(hall_level("  S  ")), LinkConditions::from_flags(lag_ms, 0, 0));
    Client& client = harness.join();
    edit_inputs(client, [](InputsHeader& /*header*/, std::vector<TickInput>& inputs) {
      for (TickInput& input : inputs) input.view_lag_ticks = 200;
    });
    harness.run(10 * ticks_per_second);
    return int{harness.world().get<Viewpoint>(client->self()).lag_ticks};
  };
  EXPECT_GT(believed_lag_ticks(0), max_interpolation_ticks);
  EXPECT_LE(believed_lag_ticks(0), max_interpolation_ticks + 5);
  EXPECT_EQ(believed_lag_ticks(600), max_view_lag_ticks);
}

}  // namespace
}  // namespace mastaba::test
