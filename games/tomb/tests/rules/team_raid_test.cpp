// What makes a raid need a team: the exit, the share of the lives, gates, and the records.

#include "sim/players.hpp"
#include "sim/view.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/tests/rules/play.hpp"

namespace tomb::test {
namespace {

using match::RunStatus;

Scene team_raid(const std::string& ground, TuningValues tuning = {}) {
  return {.rows = room(ground), .mode = raid_mode, .endless = false, .tuning = std::move(tuning)};
}

Outcome outcome_of(const Play& play) { return play.world.get<Progress>(world_entity).outcome; }
bool is_entombed(const Play& play, int hero) { return match::is_entombed(play.world, play.id(hero)); }

void go_to(Play& play, std::string_view prop, int hero = 1) {
  play.put(play.world.position(play.the(prop)), {}, hero);
  play.run(2);
}

// It dies at this column, and rises again if it may.
void lose_a_life(Play& play, int hero, int column = 20) {
  play.put(feet_in(column, 11), {}, hero);
  play.run(3);
  play.hit(play.id(hero), 100);
  play.run(LifeTuning{}.dead_ticks + 2);
}

TEST(Exit, WaitsForTheLastPersonButNoLongerThanItsTime) {
  for (const bool second_comes : {true, false}) {
    Play play(team_raid("  1 2                    E"));
    go_to(play, "exit");
    play.run(600);
    ASSERT_EQ(play.phase(), "Playing");
    EXPECT_EQ(play.raid().awaited, 1);
    if (second_comes) go_to(play, "exit", 2);
    EXPECT_NEAR(play.until("GameOver", match_entity), second_comes ? 0 : 20 * ticks_per_second - 600, 2);
    EXPECT_EQ(outcome_of(play), Outcome::Won);
  }
}

TEST(Exit, DoesNotWaitForTheDeadTheAbsentOrBots) {
  Play play(team_raid("  1 2 3                  E"));
  play.join(/*server_bot=*/true);
  play.send(Disconnect{}, play.id(2));
  play.hit(play.id(3), 100);
  go_to(play, "exit");
  EXPECT_EQ(outcome_of(play), Outcome::Won);
}

TEST(Exit, AndRelicsAreForBotsOnlyWhereNoPersonPlays) {
  for (const bool is_the_servers : {true, false}) {
    Play play(team_raid("  1          R           E"));
    const int bot = play.join(is_the_servers);
    if (!is_the_servers) play.send(DeclareBot{}, play.id(bot));
    play.send(DeclareBot{false}, play.id(bot));
    go_to(play, "relic", bot);
    EXPECT_EQ(play.raid().relics_found, 0);
    go_to(play, "relic");
    go_to(play, "exit", bot);
    play.run(30 * ticks_per_second);
    EXPECT_FALSE(play.raid().escaped);
    play.send(Leave{}, play.id());
    play.run(3);
    EXPECT_EQ(outcome_of(play), Outcome::Won);
  }
}

TEST(ShareOfLives, OnePlayerCannotSpendTheTeams) {
  Play play(team_raid("  1 2                     C  E"));
  for (int life = 0; life < 4; ++life) lose_a_life(play, 1);
  EXPECT_FALSE(is_entombed(play, 1));
  for (int life = 0; life < 6; ++life) {
    lose_a_life(play, 1);
    play.run(25 * ticks_per_second);
    ASSERT_TRUE(is_entombed(play, 1) && play.state() == "Dead");
    play.put(play.at(1), {}, 2);
    EXPECT_NEAR(play.until("Drone"), ticks_per_second, 1);
    EXPECT_EQ(play.at(1), feet_in(20, 11));
    play.put(feet_in(4, 11), {}, 2);
  }
  EXPECT_EQ(play.raid().lives, 4);

  lose_a_life(play, 1);
  go_to(play, "checkpoint", 2);
  EXPECT_FALSE(is_entombed(play, 1));
  EXPECT_EQ(play.at(1), play.world.position(play.the("checkpoint")));
}

TEST(ShareOfLives, IsNeverAllOfThem) {
  Play play(team_raid("  1 2                        E", {{"raid.lives", 1}}));
  lose_a_life(play, 1);
  EXPECT_EQ(play.phase(), "Playing");
  lose_a_life(play, 2, 10);
  EXPECT_EQ(outcome_of(play), Outcome::Lost);
}

TEST(ShareOfLives, GoesByAccountThroughWindowsAndVisits) {
  Play play(team_raid("  1 2                        E"));
  for (int life = 0; life < 4; ++life) lose_a_life(play, 1);
  const PlayerId account = play.world.get<PlayerId>(play.id());
  const auto open_window = [&](std::uint64_t seat) {
    play.send(Join{.id = {9, seat}, .account = account});
    play.run(LifeTuning{}.spawn_ticks);
    return find_player(play.world, {9, seat});
  };
  const EntityId second = open_window(1);
  play.send(Leave{}, play.id());
  play.hit(second, 100);
  EXPECT_TRUE(match::is_entombed(play.world, second));
  play.send(Leave{}, second);
  EXPECT_TRUE(match::is_entombed(play.world, open_window(2)));
  EXPECT_EQ(play.raid().lives, 4);

  const int newcomer = play.join();
  lose_a_life(play, newcomer);
  EXPECT_FALSE(is_entombed(play, newcomer));
}

TEST(Sarcophagus, StandsWhereItsHeroLastStoodSafely) {
  Play play(team_raid("  2       1   ^^^            E", {{"raid.lives", 1}, {"life.spike_damage", 100}}));
  play.hold(right);
  play.until([&] { return is_entombed(play, 1); });
  play.run(60);
  EXPECT_GT(play.at().x, 11 * 16);
  EXPECT_LT(play.at().x, 14 * 16 - 8);
}

TEST(Sarcophagus, OpensByItselfWhenNobodyCanHelp) {
  Play left_alone(team_raid("  1 2                        E", {{"raid.lives", 2}}));
  for (int life = 0; life < 2; ++life) lose_a_life(left_alone, 1);
  ASSERT_TRUE(is_entombed(left_alone, 1));
  left_alone.send(Disconnect{}, left_alone.id(2));
  EXPECT_LE(left_alone.until("Drone"), 2);

  Play waiting(team_raid("  1 2                        E", {{"raid.lives", 2}}));
  for (int life = 0; life < 2; ++life) lose_a_life(waiting, 1);
  for (int stroll = 0; stroll < 4; ++stroll) {
    waiting.put(feet_in(4 + 2 * stroll, 11), {}, 2);
    waiting.run(20 * ticks_per_second);
  }
  EXPECT_NEAR(waiting.until("Drone"), 10 * ticks_per_second, 4);
  EXPECT_EQ(waiting.raid().lives, 1);
}

TEST(Gate, StaysOpenWhileASwitchIsHeldAndThenForItsTime) {
  Play play(team_raid("  1  W      2 T              E"));
  play.hold(right, 2);
  play.run(60);
  EXPECT_EQ(play.at(2).x, 14 * 16 - 5);
  go_to(play, "switch");
  play.run(30);
  play.hold(idle, 2);
  play.run(20 * ticks_per_second);
  EXPECT_GT(play.at(2).x, 15 * 16);
  EXPECT_EQ(play.count<SwitchPressed>(), 1);
  play.put(feet_in(2, 11));
  EXPECT_NEAR(play.until("Lowered", play.the("gate")), 5 * ticks_per_second, 1);
}

TEST(Gate, AnswersOnlyItsChannelAndFallsOnNobody) {
  Scene other = team_raid("  1  W        T              E");
  other.properties['W'] = {{"channel", std::int64_t{1}}};
  Play unwired(other);
  go_to(unwired, "switch");
  EXPECT_EQ(unwired.state(unwired.the("gate")), "Lowered");

  Play play(team_raid("  1  W        T              E"));
  go_to(play, "switch");
  go_to(play, "gate");
  play.run(10 * ticks_per_second);
  EXPECT_EQ(play.state(play.the("gate")), "Raised");
  play.run(right, 45);
  EXPECT_EQ(play.state(play.the("gate")), "Lowered");
}

TEST(Records, ATimeCountsFromTheCountdownAndLeavesOutPauses) {
  Play play(team_raid("  1                          E", {{"arena.score_limit", 3}}));
  play.run(120);
  play.send(SetPaused{true});
  play.run(600);
  play.send(SetPaused{false});
  play.run(60);
  go_to(play, "exit");
  EXPECT_LT(abs(play.world.get<match::Feats>(play.id()).escape_seconds - 3), 0.125_fx);
}

TEST(Records, NoneIsSetWithBotsGodOtherTuningOrAnotherTeam) {
  const std::vector<std::pair<RunStatus, std::function<void(Play&)>>> cases{
      {RunStatus::Counts, [](Play& /*play*/) {}},
      {RunStatus::TeamChanged, [](Play& play) { play.send(Disconnect{}, play.id(play.join())); }},
      {RunStatus::TeamChanged,
       [](Play& play) {
         play.run(11 * ticks_per_second);
         play.hit(play.id(play.join()), 100);
       }},
      {RunStatus::HadBots, [](Play& play) { play.join(/*server_bot=*/true); }},
      {RunStatus::HadBots, [](Play& play) { play.send(DeclareBot{}, play.id(play.join())); }},
      {RunStatus::HadGod,
       [](Play& play) {
         play.send(SetGod{true}, play.id());
         play.send(SetGod{false}, play.id());
       }},
      {RunStatus::OtherRules, [](Play& /*play*/) {}},
      {RunStatus::TeamChanged, [](Play& play) { play.send(Leave{}, play.id(play.join())); }}};
  for (const auto& [status, spoil] : cases) {
    Play play(team_raid("  1        E", {{"raid.lives", status == RunStatus::OtherRules ? 9 : 8}}));
    spoil(play);
    play.run(5);
    go_to(play, "exit");
    ASSERT_EQ(outcome_of(play), Outcome::Won);
    EXPECT_EQ(play.raid().run, status);
    const auto& feats = play.world.get<match::Feats>(play.id());
    EXPECT_EQ(feats.team_seconds > 0, status == RunStatus::Counts);
    EXPECT_EQ(feats.escape_seconds > 0, status == RunStatus::Counts || status == RunStatus::TeamChanged);
  }
}

TEST(Records, ALatecomerGetsNoTimeAndALateBotLeavesNobodyOne) {
  for (const bool is_bot : {false, true}) {
    Play play(team_raid("  1        E"));
    play.run(11 * ticks_per_second);
    const EntityId latecomer = play.id(play.join());
    play.run(5);
    if (is_bot) play.send(DeclareBot{}, latecomer);
    go_to(play, "exit");
    play.until("GameOver", match_entity);
    EXPECT_EQ(play.world.get<match::Feats>(play.id(1)).escape_seconds > 0, !is_bot);
    EXPECT_EQ(play.world.get<match::Feats>(latecomer).escape_seconds, 0);
  }
}

TEST(Records, AHeroWhosePlayerNeverCameIsNoPartOfTheTeam) {
  Play play({.rows = room("  S        E"), .mode = raid_mode, .endless = false});
  play.join();
  play.send(Disconnect{}, play.id(play.join()));
  play.until("Playing", match_entity);
  play.run(60);
  go_to(play, "exit");
  EXPECT_GT(play.world.get<match::Feats>(play.id(1)).escape_seconds, 0);
  EXPECT_FALSE(play.world.get<match::Feats>(play.id(2)).won);
}

TEST(Beacons, ShowARaidersTeammatesAtAnyDistanceButNoRival) {
  for (const ModeId mode : {raid_mode, arena_mode}) {
    Play play({.rows = {std::string(200, ' '), " 1" + std::string(195, ' ') + "2 E"}, .mode = mode});
    ViewIndex views(game());
    views.rebuild(play.world);
    EXPECT_EQ(std::ranges::count(views.visible(Viewer::of(play.id())), play.id(2), &Sighting::entity),
              mode == raid_mode ? 1 : 0);
  }
}

TEST(Beacons, AreLimitedAndGoWithTheirBearers) {
  Play play(team_raid("  1        E"));
  for (int more = 0; more < 40; ++more) play.join(more % 2 == 0);
  play.run(2);
  EXPECT_EQ(std::ssize(play.all("beacon")), 2 * match::max_beacons);
  for (int hero = 4; hero <= 41; ++hero) play.send(Leave{}, play.id(hero));
  play.run(3);
  EXPECT_EQ(play.all("beacon").size(), 3U);
}

}  // namespace
}  // namespace tomb::test
