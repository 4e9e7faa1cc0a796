#include <set>

#include "tomb/rules/match/career.hpp"
#include "tomb/tests/rules/play.hpp"

namespace tomb::test {
namespace {

const Progress& progress_of(const Play& play) { return play.world.get<Progress>(world_entity); }

std::string_view winner_of(const Play& play) {
  return play.world.get<match::Match>(match_entity).winner_name.view();
}

TEST(Phases, AnArenaWarmsUpAloneAndCountsDownForTwoWithInputOff) {
  Play play({.rows = room("  S        S"), .endless = false});
  play.join();
  play.run(right, 40);
  EXPECT_EQ(play.phase(), "Waiting");
  EXPECT_EQ(play.state(), "Running");
  play.join();
  EXPECT_EQ(play.phase(), "Countdown");
  const Vec2 mark = play.at();
  EXPECT_EQ(play.until("Playing", match_entity), 180);
  EXPECT_EQ(play.at(), mark);
  play.run();
  EXPECT_GT(play.at().x, mark.x);
  EXPECT_EQ(play.count<PhaseChanged>(), 2);
}

TEST(Phases, AnArenaLinesItsHeroesUpAtDifferentSpawns) {
  Play play({.rows = room(" S  S  S  S  S  S"), .endless = false, .tuning = {{"arena.min_players", 6}}});
  for (int hero = 1; hero <= 6; ++hero) play.join();
  ASSERT_EQ(play.phase(), "Countdown");
  std::set<Fixed> places;
  for (int hero = 1; hero <= 6; ++hero) places.insert(play.at(hero).x);
  EXPECT_EQ(places.size(), 6U);
}

TEST(Arena, TheDeadMostlyReturnAwayFromTheirRivals) {
  Play play({room(" 1                             2")});
  int far_off = 0;
  for (int death = 0; death < 40; ++death) {
    play.hit(play.id(2), 6);
    play.until("Drone", 2);
    if (play.at(2) != play.at(1)) ++far_off;
  }
  EXPECT_GE(far_off, 33);
}

TEST(Phases, AWarmUpCostsNoLifeAndGathersNothing) {
  Play play(
      {.rows = room("  S R C  E"), .mode = raid_mode, .endless = false, .tuning = {{"raid.min_players", 2}}});
  play.join();
  play.run(right, 120);
  play.hit(play.id(), 6);
  EXPECT_EQ(play.raid().lives, 8);
  EXPECT_EQ(play.raid().relics_found, 0);
  EXPECT_FALSE(play.raid().escaped);
  EXPECT_EQ(play.state(play.the("checkpoint")), "Unlit");
}

TEST(Arena, EndsAtTheScoreLimitStandsStillAndAsksForTheNextMap) {
  Play play({.rows = room("  1 2"), .endless = false, .tuning = {{"arena.score_limit", 1}}});
  play.hit(play.id(1), 6, play.id(2));
  play.run();
  EXPECT_EQ(play.phase(), "GameOver");
  EXPECT_TRUE(progress_of(play).over);
  EXPECT_EQ(progress_of(play).outcome, Outcome::Won);
  EXPECT_EQ(winner_of(play), "hero 2");
  const Vec2 place = play.at(2);
  play.hold(jump(right), 2);
  play.send(SetPaused{false});
  EXPECT_EQ(play.until([&] { return progress_of(play).wants_next_level; }), 480);
  EXPECT_EQ(play.at(2), place);
  EXPECT_EQ(play.state(1), "Dead");
}

TEST(Arena, EndsInADrawAtTheTimeLimit) {
  Play play({.rows = room("  1 2"), .endless = false, .tuning = {{"arena.time_limit_ticks", 100}}});
  play.until("GameOver", match_entity);
  EXPECT_EQ(play.world.tick(), 2 + 180 + 100);
  EXPECT_EQ(progress_of(play).outcome, Outcome::None);
  EXPECT_EQ(winner_of(play), "");
}

TEST(Arena, AnEndlessOnePassesEveryLimit) {
  Play play({.rows = room("  1 2"), .tuning = {{"arena.time_limit_ticks", 1}, {"arena.score_limit", 1}}});
  play.hit(play.id(1), 6, play.id(2));
  play.run(10);
  EXPECT_EQ(play.phase(), "Playing");
}

TEST(Raid, IsWonAtTheExitOnceEveryRelicIsFound) {
  Play play({.rows = room("R  1  E"), .mode = raid_mode, .endless = false});
  play.run(right, 40);
  play.run(left, 40);
  EXPECT_EQ(play.state(play.the("exit")), "Sealed");
  play.until("Unsealed", play.the("exit"));
  EXPECT_EQ(play.phase(), "Playing");
  play.hold(right);
  play.until("GameOver", match_entity);
  EXPECT_EQ(progress_of(play).outcome, Outcome::Won);
}

TEST(Careers, AnArenaCountsKillsAndOneWinButNothingOfTheWarmUp) {
  Play play({.rows = room("  S        S"),
             .endless = false,
             .tuning = {{"arena.score_limit", 1}, {"arena.min_players", 3}}});
  for (int hero = 1; hero <= 2; ++hero) play.join();
  play.run(120);
  play.hit(play.id(1), 6, play.id(2));
  play.join();
  play.until("Playing", match_entity);
  play.run(120);
  play.hit(play.id(1), 6, play.id(2));
  play.until("GameOver", match_entity);
  play.run(10);
  const auto career_of = [&](int hero) {
    const auto& career = play.world.get<match::Career>(play.id(hero));
    return std::array{career.matches, career.wins, career.kills};
  };
  EXPECT_EQ(career_of(1), (std::array{1, 0, 0}));
  EXPECT_EQ(career_of(2), (std::array{1, 1, 1}));
  EXPECT_EQ(play.world.get<match::Feats>(play.id(2)).escape_seconds, 0);
}

TEST(Careers, ARaidsTimeRunsFromTheCountdownToTheExitWithoutItsPauses) {
  Play play({.rows = room("  S      E"), .mode = raid_mode, .endless = false});
  play.join();
  play.until("Playing", match_entity);
  const PlayTick began = play.world.now();
  play.send(SetPaused{true});
  play.run(100);
  play.send(SetPaused{false});
  play.hold(right);
  play.until("GameOver", match_entity);
  const auto& feats = play.world.get<match::Feats>(play.id());
  EXPECT_TRUE(feats.won);
  EXPECT_EQ((feats.escape_seconds * ticks_per_second).round(), play.world.now() - began);
  EXPECT_LT(feats.escape_seconds, 1.5_fx);
}

TEST(Raid, IsLostWithTheLastSharedLife) {
  Play play({.rows = room(" 1 2    E"), .mode = raid_mode, .endless = false, .tuning = {{"raid.lives", 2}}});
  play.hit(play.id(1), 6);
  play.run(5);
  EXPECT_EQ(play.phase(), "Playing");
  play.hit(play.id(2), 6);
  play.run();
  EXPECT_EQ(progress_of(play).outcome, Outcome::Lost);
}

TEST(Raid, HeroesCannotHurtEachOther) {
  Play play({.rows = room("  1 2"), .mode = raid_mode});
  play.run(whip(), 16);
  EXPECT_EQ(play.health(2), 6);
}

std::string_view phase_after_vote(Play& play, int hero, bool wanted = true) {
  play.send(VotePause{wanted}, play.id(hero));
  play.run();
  return play.phase();
}

TEST(Pause, NeedsMoreThanHalfOfThePeople) {
  Play play({room(" 1 2 3 4")});
  EXPECT_EQ(phase_after_vote(play, 1), "Playing");
  EXPECT_EQ(phase_after_vote(play, 2), "Playing");
  EXPECT_EQ(phase_after_vote(play, 3), "Paused");
  EXPECT_EQ(phase_after_vote(play, 1, false), "Playing");
  EXPECT_EQ(phase_after_vote(play, 1), "Playing") << "resuming clears the votes";
}

// As the server does when a player returns.
void give_account(Play& play, int hero, std::uint64_t account) {
  play.send(Join{.id = play.world.get<PlayerId>(play.id(hero)), .account = {.high = account}});
  play.run();
}

std::pair<int, int> votes_and_voters(const Play& play) {
  const auto* tally = play.world.find<match::PauseTally>(match_entity);
  return tally != nullptr ? std::pair(tally->votes, tally->voters) : std::pair(0, 0);
}

TEST(Pause, TwoWindowsOfOneAccountHaveOneVote) {
  Play play({room(" 1 2 3")});
  give_account(play, 1, 7);
  give_account(play, 2, 7);
  EXPECT_EQ(phase_after_vote(play, 1), "Playing");
  EXPECT_EQ(phase_after_vote(play, 2), "Playing");
  EXPECT_EQ(votes_and_voters(play), std::pair(1, 2));
  EXPECT_EQ(phase_after_vote(play, 3), "Paused");
  EXPECT_EQ(votes_and_voters(play), std::pair(2, 2));
  EXPECT_EQ(phase_after_vote(play, 2, false), "Playing") << "either window takes the vote back";
  EXPECT_EQ(votes_and_voters(play), std::pair(0, 0));
}

TEST(Pause, IdleWindowsOfOneAccountDoNotBlockTheOthers) {
  Play play({room(" 1 2 3 4 5")});
  for (const int hero : {1, 2, 3}) give_account(play, hero, 7);
  EXPECT_EQ(phase_after_vote(play, 4), "Playing");
  EXPECT_EQ(phase_after_vote(play, 5), "Paused");
}

TEST(Pause, TheCountEndsWithTheLastVote) {
  Play play({room(" 1 2 3")});
  phase_after_vote(play, 1);
  EXPECT_EQ(votes_and_voters(play), std::pair(1, 3));
  play.send(Disconnect{}, play.id(1));
  play.run();
  EXPECT_FALSE(play.world.has<match::PauseTally>(match_entity));
}

TEST(Pause, BotsAndTheDisconnectedNeitherVoteNorCount) {
  Play play({room(" 1 2")});
  for (int bot = 0; bot < 3; ++bot) EXPECT_EQ(phase_after_vote(play, play.join(true)), "Playing");
  play.send(Disconnect{}, play.id(2));
  EXPECT_EQ(phase_after_vote(play, 1), "Paused");
  play.send(Disconnect{}, play.id(1));
  play.run();
  EXPECT_EQ(play.phase(), "Playing");
}

TEST(Pause, AKillInTheTickThatItBeginsCounts) {
  Play play({.rows = room("  1 2"), .tuning = {{"hero.health.max_points", 2}}});
  play.run(whip(), 3);
  play.send(SetPaused{true});
  play.run();
  ASSERT_EQ(play.phase(), "Paused");
  EXPECT_EQ(play.state(2), "Dead");
  EXPECT_EQ(play.score(1), 1);
}

TEST(Pause, AnAdminOverrulesThePlayersBothWays) {
  Play play({room(" 1")});
  play.send(SetPaused{true});
  EXPECT_EQ(phase_after_vote(play, 1, false), "Paused");
  EXPECT_EQ(phase_after_vote(play, 1), "Paused");
  play.send(SetPaused{false});
  play.run(5);
  EXPECT_EQ(play.phase(), "Playing");
}

}  // namespace
}  // namespace tomb::test
