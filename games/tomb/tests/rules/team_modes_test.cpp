// The modes `teams` and `capture`, and what a player keeps from match to match.

#include "sim/players.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/tests/rules/play.hpp"

namespace tomb::test {
namespace {

// Heroes 1 and 3 are the Sun's, and 2 and 4 the Moon's.
Scene contest(ModeId mode, TuningValues tuning = {}) {
  return {.rows = room(" U   1 3                      4 2     O"),
          .mode = mode,
          .endless = false,
          .tuning = std::move(tuning)};
}

int score_of(const Play& play, int team) { return teams::score(play.world, team); }

EntityId relic_of(const Play& play, int team) {
  for (const EntityId relic : play.all("team_relic")) {
    if (teams::of(play.world, relic) == team) return relic;
  }
  return {};
}

void touch(Play& play, EntityId thing, int hero) {
  play.put(play.world.position(thing), {}, hero);
  play.run(2);
}

void steal_moons_relic(Play& play) {
  touch(play, play.the("moon_altar"), 1);
  ASSERT_EQ(play.state(relic_of(play, moon_team)), "Carried");
  play.put(feet_in(20, 11));
  play.run(2);
}

TEST(Teams, AWhipHurtsRivalsAndNoTeammate) {
  Play play(contest(teams_mode));
  play.put(feet_in(20, 11));
  for (const int hero : {2, 3}) play.put(feet_in(21, 11), {}, hero);
  play.run(2);
  play.run(whip(), 20);
  EXPECT_LT(play.health(2), 6);
  EXPECT_EQ(play.health(3), 6);
}

TEST(Teams, TheFirstToTheLimitWinsWithAllItsPlayers) {
  Play play(contest(teams_mode, {{"teams.score_limit", 2}}));
  play.hit(play.id(1), 100, play.id(2));
  play.hit(play.id(2), 100);
  play.run(2);
  EXPECT_EQ(std::pair(score_of(play, sun_team), score_of(play, moon_team)), std::pair(0, 1));
  play.hit(play.id(3), 100, play.id(4));
  play.until("GameOver", match_entity);
  for (int hero = 1; hero <= 4; ++hero)
    EXPECT_EQ(play.world.get<match::Feats>(play.id(hero)).won, hero % 2 == 0);

  std::vector<std::tuple<EntityId, int, int, int>> rows;
  play.world.each<match::ResultRow>([&](EntityId /*entity*/, const match::ResultRow& row) {
    rows.emplace_back(row.hero, row.kills, row.deaths, row.visitor.wins);
  });
  EXPECT_EQ(rows,
            (decltype(rows){
                {play.id(2), 1, 1, 1}, {play.id(4), 1, 0, 1}, {play.id(1), 0, 1, 0}, {play.id(3), 0, 1, 0}}));
}

TEST(Teams, AtTheTimeLimitTheLeaderWinsOrItIsADraw) {
  for (const bool scores : {true, false}) {
    Play play(contest(teams_mode, {{"teams.time_limit_ticks", 100}}));
    if (scores) play.hit(play.id(2), 100, play.id(1));
    EXPECT_NEAR(play.until("GameOver", match_entity), 98, 1);
    EXPECT_EQ(play.world.get<match::Match>(match_entity).winning_team, scores ? sun_team : teams::none);
  }
}

TEST(Teams, EachRisesOnItsOwnSideAndTheyStayEven) {
  Play play(contest(capture_mode));
  for (int round = 0; round < 10; ++round) {
    for (int hero = 1; hero <= 4; ++hero) play.hit(play.id(hero), 100);
    play.run(LifeTuning{}.dead_ticks + 2);
    for (int hero = 1; hero <= 4; ++hero) EXPECT_EQ(play.at(hero).x < 320, hero % 2 == 1);
  }
  for (const int hero : {2, 4}) play.send(Leave{}, play.id(hero));
  play.run(2);
  EXPECT_EQ(teams::of(play.world, play.id(3)), moon_team);
  EXPECT_GT(play.at(3).x, 320);
}

TEST(Capture, ScoresAtTheOwnAltarOnlyWhileTheOwnRelicIsThere) {
  Play play(contest(capture_mode, {{"capture.score_limit", 1}}));
  touch(play, play.the("sun_altar"), 3);
  EXPECT_EQ(play.state(relic_of(play, sun_team)), "AtHome");
  steal_moons_relic(play);
  touch(play, play.the("sun_altar"), 2);
  play.put(feet_in(15, 11), {}, 2);
  touch(play, play.the("sun_altar"), 1);
  play.hit(play.id(2), 100, play.id(3));
  play.run(30);
  EXPECT_EQ(score_of(play, sun_team), 0);
  touch(play, relic_of(play, sun_team), 3);
  play.until("GameOver", match_entity);
  EXPECT_EQ(score_of(play, sun_team), 1);
  EXPECT_EQ(play.world.get<match::Feats>(play.id()).captures, 1);
  EXPECT_EQ(std::pair(play.score(1), play.score(3)), std::pair(5, 2));
  EXPECT_EQ(play.world.position(relic_of(play, moon_team)), play.world.position(play.the("moon_altar")));
}

TEST(Capture, ACarrierIsSlowerAndCannotGlide) {
  for (const bool carries : {true, false}) {
    Play play(contest(capture_mode));
    if (carries) steal_moons_relic(play);
    play.put(feet_in(12, 11));
    play.run(right, 20);
    EXPECT_EQ(play.speed().x, carries ? 2.5_fx * 0.8_fx : 2.5_fx);
    play.put(feet_in(20, 2));
    play.run({.jump_held = true}, 12);
    EXPECT_EQ(play.state() == "Gliding", !carries);
  }
}

TEST(Capture, WhateverEndsACarriersRunDropsTheRelicWhichThenReturns) {
  const std::vector<std::function<void(Play&)>> ends{
      [](Play& play) { play.hit(play.id(), 100); }, [](Play& play) { play.send(Disconnect{}, play.id()); },
      [](Play& play) { play.send(Leave{}, play.id()); }, [](Play& play) { play.send(SetGod{}, play.id()); }};
  for (const auto& end : ends) {
    Play play(contest(capture_mode));
    steal_moons_relic(play);
    play.put(feet_in(20, 4));
    end(play);
    const EntityId relic = relic_of(play, moon_team);
    EXPECT_LE(play.until("Dropped", relic), 3);
    EXPECT_EQ(play.world.position(relic), feet_in(20, 11));
    EXPECT_FALSE(play.world.alive(play.id()) && play.world.get<hero::Boost>(play.id()).is_burdened);
    EXPECT_EQ(play.until("AtHome", relic), 15 * ticks_per_second);
  }
}

TEST(Capture, ATeammatePicksUpWhatACarrierHasDropped) {
  Play play(contest(capture_mode));
  steal_moons_relic(play);
  play.hit(play.id(), 100);
  play.run(2);
  touch(play, relic_of(play, moon_team), 3);
  touch(play, play.the("sun_altar"), 3);
  EXPECT_EQ(score_of(play, sun_team), 1);
}

TEST(Capture, ACarrierWhoChangesSidesBringsNothingAlong) {
  Play play(contest(capture_mode));
  steal_moons_relic(play);
  play.arrange([&](ServerContext world) { teams::move(world[play.id()], moon_team); });
  play.run(2);
  EXPECT_EQ(play.state(relic_of(play, moon_team)), "AtHome");
  EXPECT_FALSE(play.world.get<hero::Boost>(play.id()).is_burdened);
  EXPECT_EQ(score_of(play, moon_team), 0);
}

TEST(Visitor, KeepsItsColourAndItsWinsInTheNextMatch) {
  Play play(contest(arena_mode, {{"arena.score_limit", 1}}));
  play.send(ChooseColour{7}, play.id(2));
  play.run();
  play.hit(play.id(1), 100, play.id(2));
  play.until("GameOver", match_entity);
  const WorldState next =
      create_next_world(play.world, play.stage, {raid_mode}, 2, [](PlayerId /*any*/) { return true; });
  const auto& kept = next.get<match::Visitor>(find_player(next, play.world.get<PlayerId>(play.id(2))));
  EXPECT_EQ(kept.colour, 7);
  EXPECT_EQ(kept.wins, 1);
}

}  // namespace
}  // namespace tomb::test
