// Each finished match has one result, and each profile the right total, whatever happens to the server.

#include "record/verify.hpp"
#include "sim/profiles/stints.hpp"
#include "tests/server/admin/remembering.hpp"
#include "tomb/rules/match/match.hpp"

namespace mastaba::test {
namespace {

using MatchResults = Remembering;
using Profiles = Remembering;

TEST_F(MatchResults, AFinishedMatchIsStoredWithItsFiguresAndItsPlaceInTheRecording) {
  act("PATCH", "/api/rooms/main", R"({"bots":1,"bot_skill":"easy"})");
  const Client& ada = arrive({.name = "Ada"});
  add_kills(ada, 3);
  win_match(ada);
  const Json all = results();
  ASSERT_THAT(all, SizeIs(1));
  const Json& result = all[0];
  EXPECT_EQ(result, act("GET", "/api/results/" + result["id"].get<std::string>()));
  EXPECT_EQ(Json::array({result["room"], result["map"], result["mode"], result["outcome"]}),
            Json::array({"main", "arena", "arena", "won"}));
  EXPECT_EQ(result["players"][0]["name"], "Ada");
  EXPECT_EQ(result["players"][0]["figures"], Json({{"won", true},
                                                   {"kills", 3},
                                                   {"deaths", 0},
                                                   {"captures", 0},
                                                   {"escape_seconds", 0.0},
                                                   {"team_seconds", 0.0}}));
  EXPECT_EQ(result["players"][1]["bot"], true);
  EXPECT_EQ(result["players"][1]["account"], nullptr);
  const Tick played_ticks = harness.world().now() - harness.world().get<MatchStart>(world_entity).at;
  EXPECT_NEAR(result["seconds"].get<double>(), static_cast<double>(played_ticks) / ticks_per_second, 0.006);

  const Recording recording =
      Recording::read(folder / "recordings" / result["recording"]["file"].get<std::string>());
  EXPECT_EQ(recording.match_starts().back()->room.match.id, result["id"].get<std::string>());
  EXPECT_GE(recording.segments().back().last_tick, result["recording"]["last_tick"].get<Tick>());
  EXPECT_EQ(stored_profile("Ada"), career(1, 1, 3));
  const Json board = act("GET", "/api/leaderboards/Kills?player=Ada");
  EXPECT_EQ(board["players"], 1);
  EXPECT_EQ(board["own"]["value"], 3);
}

TEST_F(MatchResults, AMatchThatIsBrokenOffHasNoResultButItsGainsStay) {
  add_kills(arrive({.name = "Ada"}), 2);
  act("POST", "/api/rooms/main/map", R"({"map":"colosseum"})");
  settle();
  EXPECT_THAT(results(), IsEmpty());
  EXPECT_EQ(stored_profile("Ada"), career(0, 0, 2));
}

TEST_F(MatchResults, KillsAtEachTickAroundTheEndAwardNothingTwice) {
  write("short.toml",
        "[match]\ncountdown_ticks = 0\nresults_ticks = 8\n[arena]\nmin_players = 1\ntime_limit_ticks = 90");
  restart_with(toml + "fresh = true");
  toml = "map = 'arena'\ntuning = 'short.toml'\n";
  arrive({.name = "Ada"});
  constexpr int matches = 7;
  for (int match = 0; match < matches; ++match) {
    const auto ticks_left = [&] {
      return harness.world().get<tomb::match::Match>(match_entity).phase_ends - harness.world().now();
    };
    ASSERT_TRUE(
        harness.run_until([&] { return phase_of(harness.world()) == "Playing" && ticks_left() == 4; }, 60));
    const std::uint32_t epoch = harness.room().epoch();
    harness.run(2 * match + 1);
    kill_and_restart();
    ASSERT_TRUE(harness.run_until([&] { return harness.room().epoch() > epoch; }, 60));
  }
  harness.room().hold(true);
  settle();
  EXPECT_THAT(results(), SizeIs(matches));
  EXPECT_EQ(stored_profile("Ada"), career(matches, matches, 0));
  for (const RecordingFile& file : list_recordings(folder / "recordings"))
    EXPECT_EQ(verify_recording(game, Recording::read(file.path)).problem, "");
}

TEST_F(MatchResults, AnEndThatIsPlayedAgainOtherwiseLeavesTheFirstResultAndItsProfiles) {
  const Client& ada = arrive({.name = "Ada"});
  const Client& bob = arrive({.name = "Bob"});
  mark_recordings();
  win_match(ada);
  const Json first = results();
  recover_at_mark();
  ASSERT_TRUE(harness.run_until([&] { return bob->stats().resumed == 1 && ada->stats().resumed == 1; }));
  win_match(bob);
  await_next_match();
  EXPECT_EQ(results(), first);
  EXPECT_EQ(stored_profile("Ada"), career(1, 1, 0));
  EXPECT_EQ(stored_profile("Bob"), career(1, 0, 0));
}

TEST_F(MatchResults, AGainFromTicksThatRecoveryHasLostIsTakenBack) {
  const Client& ada = arrive({.name = "Ada"});
  mark_recordings();
  harness.run(600);
  add_kills(ada, 1);
  ASSERT_EQ(act("GET", "/api/profiles/Ada")["profile"], career(0, 0, 1));
  recover_at_mark();
  ASSERT_TRUE(harness.run_until([&] { return ada->stats().resumed == 1; }));
  settle();
  EXPECT_EQ(career_in_world(ada).kills, 0);
  add_kills(ada, 1);
  win_match(ada);
  EXPECT_EQ(stored_profile("Ada"), career(1, 1, 1));
}

struct Trophy {
  std::int32_t count = 0;

  static constexpr auto describe() {
    return component("trophy", Sees::Server, field("count", &Trophy::count)).kept();
  }
};

void end_and_change_level(ServerActor target, const SetGod& /*order*/) {
  auto& progress = target.run().world.get<Progress>(world_entity);
  progress.over = true;
  progress.wants_next_level = true;
}

const Game& game_that_carries_players() {
  static const Game game([] {
    GameDefinition definition = tomb::game().definition();
    definition.components.push_back(&description_of<Trophy>());
    *std::ranges::find(definition.commands, &description_of<SetGod>(), &CommandRule::type) =
        sent_by<end_and_change_level>(Sender::Server);
    return definition;
  }());
  return game;
}

struct CarriedPlayers : Remembering {
  CarriedPlayers() : Remembering(game_that_carries_players()) {}
};

TEST_F(CarriedPlayers, AnAwardInTheTickThatAlsoChangesTheLevelCountsOnce) {
  const Client& ada = arrive({.name = "Ada"});
  const auto award_and_move_on = [&] {
    add_kills(ada, 10);
    harness.room().submit(game.command(SetGod{}));
    harness.run(2);
    await_next_match();
  };
  mark_recordings();
  award_and_move_on();
  recover_at_mark();
  ASSERT_TRUE(harness.run_until([&] { return ada->stats().resumed > 0 && ada.playing(); }));
  settle();
  award_and_move_on();
  EXPECT_THAT(results(), SizeIs(1));
  EXPECT_EQ(act("GET", "/api/profiles/Ada")["profile"], career(0, 0, 10));
}

TEST_F(MatchResults, OneThatALockedDatabaseHadNotTakenOutlastsAKillInTheNextMatch) {
  const Client& ada = arrive({.name = "Ada"});
  settle();
  std::unique_ptr<SqliteConnection> lock = lock_database();
  win_match(ada);
  await_next_match();
  EXPECT_THAT(results(), IsEmpty());
  const TempFolder frozen;
  std::filesystem::copy(folder.path(), frozen.path(), std::filesystem::copy_options::recursive);
  lock.reset();
  restart([&] {
    std::filesystem::remove_all(folder.path());
    std::filesystem::copy(frozen.path(), folder.path(), std::filesystem::copy_options::recursive);
  });
  settle();
  EXPECT_THAT(results(), SizeIs(1));
  EXPECT_EQ(stored_profile("Ada"), career(1, 1, 0));
  EXPECT_EQ(std::filesystem::file_size(folder / "database" / "unstored.jsonl"), 0U);
}

TEST_F(MatchResults, ASaveIsANewMatchUnlessItWasOverAndItsOldProfilesCountForNothing) {
  const Client& ada = arrive({.name = "Ada"});
  add_kills(ada, 2);
  save_as("before");
  win_match(ada);
  save_as("after");
  act("POST", "/api/rooms/main/load", R"({"name":"after"})");
  kill_and_restart();
  ASSERT_TRUE(harness.run_until([&] { return ada->stats().resumed > 0; }));
  settle();
  EXPECT_THAT(results(), SizeIs(1));
  act("POST", "/api/rooms/main/load", R"({"name":"before"})");
  harness.run(60);
  EXPECT_EQ(career_in_world(ada).wins, 1);
  win_match(ada);
  const Json all = results();
  ASSERT_THAT(all, SizeIs(2));
  EXPECT_EQ(all[0]["from_save"], true);
  EXPECT_EQ(stored_profile("Ada"), career(2, 2, 2));
}

TEST_F(MatchResults, RulesThatBeginAgainInTheSameWorldGetAResultEachTime) {
  restart_with("endless = true\nfresh = true");
  toml = "endless = true";
  arrive({.name = "Ada"});
  const auto set_over = [&](bool over) {
    harness.room().edit([&](WorldState& world, std::vector<WorldEvent>& /*events*/) {
      world.get<Progress>(world_entity).over = over;
    });
    settle();
  };
  set_over(true);
  set_over(false);
  kill_and_restart();
  set_over(true);
  EXPECT_THAT(results(), SizeIs(2));
}

TEST_F(MatchResults, AClientIsShownTheLeadersAndWhereItStands) {
  const Client& ada = arrive({.name = "Ada"});
  win_match(ada);
  query(
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 12) INSERT INTO standings "
      "SELECT i, (SELECT board FROM standings), '', 'Rival ' || i, -1.0 - i, 1 FROM n");
  ada->request_ranking(4);
  while (!ada->ranking()) settle();
  const Ranking& wins = *ada->ranking();
  EXPECT_EQ(wins.title, "Wins");
  ASSERT_THAT(wins.rows, SizeIs(Ranking::max_leaders + 1));
  EXPECT_EQ(wins.rows[0].name, "Rival 12");
  EXPECT_EQ(wins.rows.back().rank, 13);
  EXPECT_TRUE(wins.rows.back().is_own);
}

TEST_F(Profiles, OneIsStoredWhenItsPlayerLeavesAndIsThereWhenItJoinsUnderAnotherName) {
  harness.second_windows = {{"Eve", "Ada"}};
  const Client& ada = arrive({.name = "Ada"});
  add_kills(ada, 4);
  ada->leave();
  settle();
  EXPECT_EQ(stored_profile("Ada"), career(0, 0, 4));
  EXPECT_EQ(career_in_world(arrive({.name = "Eve"})).kills, 4);
}

TEST_F(Profiles, TwoSeatsOfOneAccountInTwoRoomsLoseNoUpdate) {
  harness.second_windows = {{"Eve", "Ada"}};
  act("POST", "/api/rooms", R"({"name":"other","endless":true})");
  const Client& ada = arrive({.name = "Ada"});
  const Client& eve = arrive({.name = "Eve", .room = "other"});
  add_kills(ada, 4);
  harness.server->room("other")->edit([&](WorldState& world, std::vector<WorldEvent>& /*events*/) {
    world.get<tomb::match::Career>(eve->self()).kills += 3;
  });
  win_match(ada);
  eve->leave();
  await_next_match();
  EXPECT_EQ(stored_profile("Ada"), career(1, 1, 7));
  EXPECT_EQ(career_in_world(ada).kills, 7);
}

TEST_F(Profiles, AnEndlessMatchStoresThemEachMinuteAndAtAStop) {
  restart_with("endless = true\nfresh = true");
  const Client& ada = arrive({.name = "Ada"});
  add_kills(ada, 4);
  harness.run(MatchReporter::share_interval_ticks);
  settle();
  EXPECT_EQ(stored_profile("Ada"), career(0, 0, 4));
  add_kills(ada, 1);
  restart();
  EXPECT_EQ(stored_profile("Ada"), career(0, 0, 5));
}

TEST_F(Profiles, WhileTheDatabaseIsLockedAPlayerGetsAStandInWhoseGainsAreAdded) {
  const Client& first_visit = arrive({.name = "Ada"});
  add_kills(first_visit, 4);
  std::unique_ptr<SqliteConnection> lock = lock_database();
  first_visit->leave();
  settle();
  const Client& ada = arrive({.name = "Ada"});
  ASSERT_FALSE(harness.world().get<Stint>(ada->self()).loaded);
  add_kills(ada, 1);
  EXPECT_EQ(request("GET", "/api/profiles/Ada").status, 503);
  lock.reset();
  settle();
  settle();
  EXPECT_TRUE(harness.world().get<Stint>(ada->self()).loaded);
  EXPECT_EQ(career_in_world(ada).kills, 5);
  EXPECT_EQ(act("GET", "/api/profiles/Ada")["profile"], career(0, 0, 5));
}

TEST_F(Profiles, OneThatCannotBeReadIsLeftAsItIs) {
  win_match(arrive({.name = "Ada"}));
  query("UPDATE profiles SET fields = 'torn'");
  await_next_match();
  win_match(harness.clients[0]);
  EXPECT_THAT(results(), SizeIs(2));
  EXPECT_EQ(query("SELECT fields FROM profiles").at(0).at(0).text(), "torn");
  EXPECT_THAT(log(), HasSubstr("is left as it is"));
  EXPECT_EQ(request("PATCH", "/api/profiles/Ada", R"({"add":{"wins":1}})").status, 409);
  EXPECT_EQ(act("PUT", "/api/profiles/Ada", R"({"profile":{"wins":9}})")["profile"], career(0, 9, 0));
}

TEST_F(Profiles, TheApiChangesOneAtOnceAndTheRecordingHasTheChange) {
  const Client& ada = arrive({.name = "Ada"});
  add_kills(ada, 4);
  EXPECT_EQ(act("PATCH", "/api/profiles/Ada", R"({"set":{"wins":7},"add":{"kills":-1}})")["profile"],
            career(0, 7, 3));
  EXPECT_EQ(career_in_world(ada).kills, 3);
  kill_and_restart();
  EXPECT_EQ(career_in_world(ada).wins, 7);

  const std::string unseen = "/api/profiles/0123456789abcdef0123456789abcdef";
  act("PATCH", unseen, R"({"add":{"wins":2}})");
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"set":{"wins":5,"kils":1}})", "the nearest is kills"},
           {R"({"set":{"wins":"many"}})", "wins must be a whole number"},
           {R"({"add":{"wins":2147483647}})", "wins is 2, and after adding"},
           {R"({"set":[1]})", "must be an object"}})
    EXPECT_THAT(request("PATCH", unseen, body).body, HasSubstr(cause));
  EXPECT_EQ(act("GET", unseen)["profile"], career(0, 2, 0));
}

TEST_F(Profiles, TheApiSendsTheGamesServerCommandsAndNoOthers) {
  const Client& ada = arrive({.name = "Ada"});
  act("POST", "/api/rooms/main/commands",
      R"({"command":"set_god","fields":{"granted":true},"player":"Ada"})");
  EXPECT_EQ(state_of(harness.world(), ada->self()).name, "God");
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"command":"leave","player":"Ada"})", "it has set_paused, set_god"},
           {R"({"command":"vote_pause","player":"Ada"})", "no server command"},
           {R"({"command":"set_god","fields":{"granted":1}})", "granted must be true or false"},
           {R"({"command":"set_god","player":"Bob"})", "no player named"}})
    EXPECT_THAT(request("POST", "/api/rooms/main/commands", body).body, HasSubstr(cause));
}

void require_player(ServerActor target, const SetGod& /*order*/) { target.get<Score>().add(1); }

const Game& careless_game() {
  static const Game game([] {
    GameDefinition definition = tomb::game().definition();
    *std::ranges::find(definition.commands, &description_of<SetGod>(), &CommandRule::type) =
        sent_by<require_player>(Sender::Server);
    return definition;
  }());
  return game;
}

struct CarelessRules : Operated {
  CarelessRules() : Operated(careless_game()) {}
};

TEST_F(CarelessRules, ACommandThatTheyFailOnIsRefusedAndTheRoomPlaysOn) {
  EXPECT_THAT(request("POST", "/api/rooms/main/commands", R"({"command":"set_god"})").body,
              HasSubstr("the rules fail on that command"));
  harness.run(10);
  EXPECT_NE(harness.server->room("main"), nullptr);
}

TEST_F(Profiles, AStintThatAnotherReplacesIsClosed) {
  const Client& ada = arrive({.name = "Ada"});
  add_kills(ada, 1);
  act("PATCH", "/api/profiles/Ada", R"({"add":{"wins":5}})");
  settle();
  settle();
  EXPECT_THAT(query("SELECT 1 FROM stints WHERE closed_unix_s IS NOT NULL"), SizeIs(1));
}

}  // namespace
}  // namespace mastaba::test
