// A private room's lobby, and what its owner may do.

#include "mastaba/tools/teams.hpp"
#include "record/verify.hpp"
#include "tests/server/admin/grouped.hpp"
#include "tomb/rules/tuning.hpp"

namespace mastaba::test {
namespace {

class Lobby : public Grouped {
 protected:
  explicit Lobby(const Game& played = tomb::game()) : Grouped(played) {
    write("short.toml", "[match]\ncountdown_ticks = 5\nresults_ticks = 10");
    restart_with(
        "map = 'arena'\ntuning = 'short.toml'\nplayer_rooms = 2\nplayer_room_maps = ['arena', 'crypt']\n");
  }

  std::string choose(const Client& client, const std::string& key, const std::string& value) {
    return give(client, {.action = Choose, .key = key, .text = value});
  }
  static std::string chosen(const Client& client, const std::string& key) {
    const auto choice = std::ranges::find(client->room().choices, key, &RoomStatus::Choice::key);
    return choice == client->room().choices.end() ? "" : choice->values[choice->chosen];
  }
  int score_limit() { return room().stage()->tuning().section<tomb::ArenaTuning>().score_limit; }
  void score(const Client& client, int points) {
    room().edit([&](WorldState& world, std::vector<WorldEvent>& /*events*/) {
      world.get<Score>(client->self()).points = points;
    });
  }
};

TEST_F(Lobby, AMatchWaitsUntilAllAreReadyAndTheGroupReturnsAfterIt) {
  const Client& ada = open_private_room("Ada");
  const Client& bob = enter("Bob");
  enter("Eve", {.spectate = true});
  choose(ada, "arena.score_limit", "3");
  give(ada, {Ready});
  wait_s(5);
  EXPECT_TRUE(is_held());
  EXPECT_TRUE(entry_of(bob, "Ada").ready && entry_of(bob, "Ada").owner && !entry_of(bob, "Bob").ready);
  EXPECT_EQ(chosen(bob, "arena.score_limit"), "3");

  give(bob, {Ready});
  EXPECT_FALSE(is_held() || bob->room().waits);
  EXPECT_EQ(phase_of(room().world()), "Playing");
  score(bob, 3);
  ASSERT_TRUE(harness.run_until([&] { return ada->room().waits && ada.playing(); }));
  EXPECT_FALSE(ada->room().is_ready);
  settle();
  EXPECT_THAT(act("GET", "/api/results")["results"], SizeIs(1));

  choose(ada, "map", "crypt");
  EXPECT_EQ(bob->stage()->level().name, "crypt");
  EXPECT_EQ(chosen(bob, "mode"), "raid");
  EXPECT_EQ(chosen(bob, "arena.score_limit"), "");
  give(ada, {Start});
  EXPECT_FALSE(is_held());
  EXPECT_TRUE(enter("Zoe").playing()) << "the invitation still holds";
}

TEST_F(Lobby, TheOwnersChoicesLockAndKickOutlastACrashAndTheRecordingsVerify) {
  const Client& ada = open_private_room("Ada", "crypt");
  const Client& bob = enter("Bob");
  enter("Mal");
  for (const auto& [key, value] : {std::pair{"map", "arena"},
                                   {"arena.score_limit", "5"},
                                   {"bots", "2"},
                                   {"bot_skill", "Hard"},
                                   {"places", "4"}})
    EXPECT_EQ(choose(ada, key, value), "");
  EXPECT_THAT(type(ada, "/kick mal"), HasSubstr("Mal has been removed"));
  give(bob, {Ready});
  crash();
  EXPECT_TRUE(is_held() && ada->room().is_owner && bob->room().is_ready);
  EXPECT_THAT(enter("Mal")->status().message, HasSubstr("removed from this room, for 10 more min"));
  give(ada, {Lock});
  give(ada, {Ready});
  crash();
  EXPECT_FALSE(is_held());
  EXPECT_EQ(std::tuple(room().stage()->level().name, score_limit(), room().bots(), room().bot_skill(),
                       room().places()),
            std::tuple("arena", 5, 2, Skill::Hard, 4));
  EXPECT_EQ(enter("Zoe")->status().message, "the room is locked");
  bob->leave();
  EXPECT_TRUE(enter("Bob").playing());
  for (const RecordingFile& file : list_recordings(folder / "recordings"))
    EXPECT_EQ(verify_recording(game, Recording::read(file.path)).problem, "");
}

TEST_F(Lobby, AGuestWhoClaimsARightThatItLacksGetsNothing) {
  const Client& ada = open_private_room("Ada");
  const Client& mal = enter("Mal");
  const GroupNote before = room().group();
  const std::uint32_t epoch = room().epoch();
  for (int action = static_cast<int>(CallNextMap); action <= static_cast<int>(Ban); ++action) {
    const Order order{static_cast<Order::Action>(action), entry_of(mal, "Ada").tag, "map", "crypt", 1};
    EXPECT_THAT(give(mal, order), testing::ContainsRegex("^(Only|This room has no votes|No vote)")) << action;
  }
  EXPECT_THAT(give(ada, {.action = Ban, .person = entry_of(ada, "Mal").tag, .number = 5}),
              HasSubstr("Only a moderator"));
  settle();
  EXPECT_EQ(room().group(), before);
  EXPECT_EQ(room().epoch(), epoch);
  EXPECT_TRUE(ada.playing() && mal.playing());
  EXPECT_THAT(act("GET", "/api/log")["actions"], IsEmpty());
}

TEST_F(Lobby, AnOwnerChoosesOnlyWhatIsOfferedAndNoFasterThanTheLimit) {
  const Client& ada = open_private_room("Ada");
  EXPECT_EQ(choose(ada, "map", "necropolis"), "Map can be arena, crypt.\n");
  EXPECT_EQ(choose(ada, "mode", "raid"), "Mode can be arena, teams.\n");
  EXPECT_THAT(choose(ada, "bots", "63"), HasSubstr("5, 7."));
  EXPECT_THAT(choose(ada, "hero.health.max_points", "99"), HasSubstr("no such choice"));
  const std::uint32_t epoch = room().epoch();
  for (int i = 0; i < 15; ++i) ada->order({ToLobby});
  harness.run(10);
  EXPECT_EQ(room().epoch(), epoch + 8);
  wait_s(2);
  give(ada, {Restart});
  EXPECT_THAT(choose(ada, "bots", "1"), HasSubstr("only be done in the lobby"));
}

TEST_F(Lobby, TheRoomPassesOnWhenItsOwnerLeavesButNotWhenItWatches) {
  const Client& ada = open_private_room("Ada");
  const Client& eve = enter("Eve", {.spectate = true});
  const Client& bob = enter("Bob");
  choose(ada, "bots", "3");
  give(ada, {Watch});
  wait_s(1);
  EXPECT_TRUE(ada->spectates() && ada->room().is_owner);
  ada->leave();
  wait_s(1);
  EXPECT_THAT(notices_of(eve), AllOf(HasSubstr("Ada watches now"), HasSubstr("Ada has left"),
                                     HasSubstr("Bob owns the room now")));
  EXPECT_TRUE(bob->room().is_owner);
  bob->leave();
  eve->leave();
  wait_s(1);
  EXPECT_TRUE(room().is_idle()) << "or it would never close";
}

TEST_F(Lobby, AConfiguredRoomHasOneOnlyIfToldToAndProgramsAreAlwaysReady) {
  const Client& ada = enter("Ada");
  EXPECT_FALSE(is_held());
  act("PATCH", "/api/rooms/main", R"({"lobby":true})");
  end_match();
  arrive({.name = "Bot"});
  wait_s(1);
  EXPECT_TRUE(is_held() && !ada->room().is_owner);
  type(ada, "/ready");
  EXPECT_FALSE(is_held());

  end_match();
  harness.keep_past = false;
  wait_s(45);
  EXPECT_TRUE(is_held());
  wait_s(7);
  EXPECT_FALSE(is_held()) << "she has walked away";
}

const Game& game_with_teams() {
  static const Game game([] {
    GameDefinition definition = tomb::game().definition();
    definition.modes[0].teams = {{"Sun", 2}, {"Moon", 1}};
    return definition;
  }());
  return game;
}

struct TeamLobby : Lobby {
  TeamLobby() : Lobby(game_with_teams()) {}
};

TEST_F(TeamLobby, TheOwnerMovesPlayersAndOneOfAFullTeamChangesPlaces) {
  const auto arrive_as = [&](const SessionOptions& options) -> const Client& {
    Client& client = harness.join(options, &game);
    client->want_roster(true);
    wait_s(1);
    return client;
  };
  invitation = new_private_room_name();
  const Client& ada =
      arrive_as({.name = "Ada", .room = invitation, .map_to_open = "arena", .needs_lobby = true});
  arrive_as({.name = "Bob", .room = invitation});
  const auto sides = [&] { return std::pair(entry_of(ada, "Ada").team, entry_of(ada, "Bob").team); };
  ASSERT_EQ(sides(), std::pair(0, 1));
  give(ada, {.action = SetTeam, .person = entry_of(ada, "Ada").tag, .number = 1});
  EXPECT_EQ(sides(), std::pair(1, 0));
  EXPECT_THAT(give(ada, {.action = SetTeam, .person = entry_of(ada, "Bob").tag, .number = 2}),
              HasSubstr("no such team"));
  give(ada, {.action = SetTeam, .person = entry_of(ada, "Ada").tag, .number = 0});
  choose(ada, "arena.score_limit", "5");
  give(ada, {Start});
  wait_s(1);
  EXPECT_EQ(sides(), std::pair(0, 0));
}

TEST(LobbyLimits, AMistakeInOneIsNamed) {
  for (const auto& [limit, complaint] :
       {std::pair{LobbyLimit{"Lives", "raid.livs", {1}}, "is no whole number"},
        {LobbyLimit{"Lives", "raid.lives", {0}}, "cannot be 0"},
        {LobbyLimit{"Lives", "raid.lives", {1}, {"race"}}, "names a mode"}}) {
    GameDefinition definition = tomb::game().definition();
    definition.lobby_limits = {limit};
    EXPECT_THAT([&] { return Game(definition).has_teams(); },
                ThrowsMessage<std::logic_error>(HasSubstr(complaint)));
  }
}

}  // namespace
}  // namespace mastaba::test
