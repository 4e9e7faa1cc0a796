// Requests and orders that cannot be followed, and other cases that play seldom meets.

#include "platform/files.hpp"
#include "server/admin/moderation/erasure.hpp"
#include "server/room/group_rules.hpp"
#include "tests/server/admin/grouped.hpp"
#include "tests/server/admin/remembering.hpp"

namespace mastaba::test {
namespace {

using AdminsEdge = Remembering;

class OrdersEdge : public Grouped {
 protected:
  OrdersEdge() { restart_with(toml + "player_rooms = 2\n"); }
};

TEST_F(AdminsEdge, RefusalsNameTheirCause) {
  act("PATCH", "/api/rooms/main", R"({"bots":1})");
  arrive({.name = "Ada"});
  arrive({.name = "Bob"});
  arrive({.name = "Eve", .spectate = true});
  settle();
  std::string bot;
  for (const Json& player : Json(get_room()["players"])) {
    if (player["name"] != "Ada" && player["name"] != "Bob")
      bot = percent_encoded(player["name"].get<std::string>());
  }
  struct Case {
    std::string method;
    std::string path;
    std::string body;
    int status = 0;
    std::string cause;
  };
  const std::string unknown_id(32, 'a');
  const std::vector<Case> cases{
      {"PATCH", "profiles/Ada", "{}", 400, "give set, add or both"},
      {"PATCH", "profiles/Ada", R"({"add":{"wins":"many"}})", 400, "wins"},
      {"GET", "profiles/" + bot, "", 400, "the server's bots"},
      {"GET", "profiles/" + std::string(32, '0'), "", 404, "no account is known"},
      {"DELETE", "moderators/Ada", "", 404, "is no moderator"},
      {"POST", "god", R"({"player":"Eve"})", 409, "a spectator"},
      {"POST", "bans", "{}", 400, "give either player or address"},
      {"POST", "bans", R"({"player":"Ada","address":"192.0.2.1"})", 400, "give either player or address"},
      {"POST", "bans", json_text({{"player", unknown_id}, {"with_address", true}}), 409,
       "address is not known"},
      {"DELETE", "bans/" + unknown_id, "", 404, "is not among the bans"},
      {"DELETE", "mutes/Nobody", "", 404, "Nobody"},
      {"GET", "results/" + unknown_id, "", 404, "no result with the id"},
      {"GET", "leaderboards/fame", "", 404, "no leaderboard named"},
      {"GET", "leaderboards/best_time", "", 400, "goes by map"},
      {"GET", "leaderboards/wins?map=arena", "", 400, "does not go by map"},
      {"PATCH", "rooms/main", R"({"name":"new"})", 400, "cannot be renamed"},
      {"POST", "rooms/main/move", R"({"to":"127.0.0.1:1"})", 409, "only within a fleet"},
      {"POST", "announce", R"({"text":" "})", 400, "text must have from 1 to"},
      {"POST", "announce", json_text({{"text", std::string(401, 'a')}}), 400, "text must have from 1 to"},
      {"POST", "announce", "[1]", 400, "a JSON object is needed"},
      {"POST", "announce", R"({"text":1})", 400, "text must be text in quotes"},
      {"POST", "announce", "{}", 400, "the key text is needed"},
      {"POST", "drain", R"({"now":true})", 400, "none is taken here"}};
  for (const Case& wrong : cases) {
    const HttpResponse response = request(wrong.method, "/api/" + wrong.path, wrong.body);
    EXPECT_EQ(response.status, wrong.status) << wrong.path << wrong.body;
    EXPECT_THAT(response.body, HasSubstr(wrong.cause)) << wrong.path;
  }
}

TEST_F(AdminsEdge, AChangeOfARoomThatIsMovingWouldBeLost) {
  arrive({.name = "Ada"});
  harness.server->freeze(harness.room());
  EXPECT_EQ(request("POST", "/api/kick", R"({"player":"Ada"})").status, 409);
  EXPECT_EQ(request("PATCH", "/api/rooms/main", R"({"bots":1})").status, 409);
  EXPECT_EQ(harness.room().seats(), 1U);
}

TEST_F(AdminsEdge, FiltersLeaveOutWhatDoesNotMatch) {
  win_match(arrive({.name = "Ada"}));
  arrive({.name = "Bob"});
  for (const auto& [filter, count] :
       {std::pair{"map=Arena", 1}, {"map=crypt", 0}, {"mode=ARENA", 1}, {"mode=raid", 0}})
    EXPECT_THAT(act("GET", std::string("/api/results?") + filter)["results"], SizeIs(count)) << filter;
  const Json found = act("GET", "/api/players?search=AD")["players"];
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_EQ(found[0]["name"], "Ada");

  const std::string id(32, 'b');
  act("POST", "/api/bans", json_text({{"player", id}}));
  act("DELETE", "/api/bans/" + id);
  EXPECT_THAT(act("GET", "/api/bans")["bans"], IsEmpty());
}

TEST_F(AdminsEdge, WithNoDaysForAddressesTheLogNamesNone) {
  restart_with(toml + "address_days = 0");
  act("POST", "/api/bans", R"({"address":"198.51.100.7"})");
  act("DELETE", "/api/bans/198.51.100.7");
  const Json actions = act("GET", "/api/log")["actions"];
  EXPECT_THAT(actions, SizeIs(2));
  EXPECT_THAT(actions.dump(), Not(HasSubstr("198.51")));
}

TEST_F(AdminsEdge, MuchExpiredChatIsErasedInSeveralSteps) {
  query(
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6000) INSERT INTO chat "
      "SELECT i, 4000000000, 'main', '', '', '', '', 0 FROM n");
  const auto erase = [&] {
    return game_host->store().database().call(
        [](Connection& connection) { return erase_expired(connection, {}, 4'000'000'001); });
  };
  EXPECT_TRUE(erase());
  EXPECT_FALSE(erase());
  EXPECT_THAT(query("SELECT 1 FROM chat"), IsEmpty());
}

TEST_F(AdminsEdge, ASaveThatIsReplacedKeepsItsDate) {
  save_as("sunday");
  const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::hours{100};
  std::filesystem::last_write_time(folder / "saves" / "sunday.mrec", long_ago);
  save_as("sunday");
  EXPECT_LE(std::filesystem::last_write_time(folder / "saves" / "sunday.previous.mrec"), long_ago);
  write_file_atomically(folder / "saves" / "notes.txt", "no save");
  EXPECT_THAT(act("GET", "/api/saves")["saves"], SizeIs(2));
}

TEST_F(OrdersEdge, RefusalsNameTheirCause) {
  const Client& ada = open_private_room("Ada");
  EXPECT_THAT(notices_of(ada), Not(HasSubstr("owns the room now")));
  const Client& eve = enter("Eve", {.spectate = true});
  give(ada, {.action = Choose, .key = "bots", .text = "1"});
  const auto bot = std::ranges::find(ada->roster(), true, &RosterEntry::bot);
  ASSERT_NE(bot, ada->roster().end());
  EXPECT_THAT(type(ada, "/kick " + std::string(bot->name)), HasSubstr("is a bot"));
  EXPECT_THAT(give(ada, {Play}), HasSubstr("playing already"));
  EXPECT_THAT(give(eve, {Watch}), HasSubstr("watching already"));
  EXPECT_THAT(give(eve, {Ready}), HasSubstr("Only players get ready"));
  EXPECT_THAT(type(ada, "/mute Nobody"), HasSubstr("Nobody of that name"));
  EXPECT_THAT(give(ada, {Unlock}), IsEmpty());
  EXPECT_THAT(type(ada, "/help"), AllOf(HasSubstr("/lock"), Not(HasSubstr("/ban"))));
  act("POST", "/api/moderators", R"({"player":"Eve"})");
  EXPECT_THAT(type(eve, "/help"), AllOf(HasSubstr("/ban"), Not(HasSubstr("/lock"))));
}

TEST_F(OrdersEdge, OnlyChoicesThatMakeANewMatchAreRationed) {
  const Client& ada = open_private_room("Ada");
  notices_of(ada);
  for (int count = 0; count < 12; ++count)
    ada->order({.action = Choose, .key = "bots", .text = count % 2 == 0 ? "1" : "0"});
  wait_s(3);
  EXPECT_THAT(notices_of(ada), Not(HasSubstr("too quick")));
  for (int count = 0; count < 12; ++count) ada->order({.action = ChangeMap, .text = "arena"});
  wait_s(1);
  EXPECT_THAT(notices_of(ada), HasSubstr("too quick"));
}

TEST_F(OrdersEdge, AnOwnerWhoseConnectionHasDroppedKeepsTheRoom) {
  Client& ada = open_private_room("Ada");
  const Client& bob = enter("Bob");
  ada.frame_ticks = 0;
  wait_s(20);
  ASSERT_EQ(harness.server->census().absent_players, 1);
  EXPECT_FALSE(bob->room().is_owner);
}

TEST_F(OrdersEdge, TheQueueAndThePlacesToWatchHaveTheirLimits) {
  restart_with(toml + "max_players = 1\nmax_spectators = 1");
  const Client& ada = enter("Ada");
  const Client& eve = enter("Eve", {.spectate = true});
  EXPECT_THAT(enter("Late", {.spectate = true})->status().message, HasSubstr("spectators: 1 of 1"));
  EXPECT_THAT(give(ada, {Watch}), HasSubstr("All places for spectators are taken"));
  give(eve, {Play});
  give(eve, {Play});
  give(eve, {LeaveQueue});
  give(eve, {Play});
  EXPECT_EQ(eve->room().queue_place, 1);
}

TEST(Monitors, CountATickThatTakesLongerThanItsTurn) {
  const Harness harness(endless_room(tomb_level()));
  Monitor monitor;
  for (const int busy_ms : {16, 17})
    monitor.note_tick(*harness.server, std::chrono::milliseconds{busy_ms}, 2);
  EXPECT_EQ(monitor.telemetry().overruns, 1U);
  EXPECT_EQ(monitor.telemetry().skipped_ticks, 4U);
}

TEST(Deadlines, KeepTheTimeThatTheyHaveLeftWhenTheWorldJumps) {
  const PlayerId ada{1, 1};
  GroupNote group{.kicked_until = {{ada, 150}},
                  .ballot = Ballot{.ends_at = 130},
                  .next_ballot_at = 90,
                  .next_call_at = {{ada, 110}},
                  .paused_until = 120};
  shift_deadlines(group, 100, 1000);
  EXPECT_EQ(group, (GroupNote{.kicked_until = {{ada, 1050}},
                              .ballot = Ballot{.ends_at = 1030},
                              .next_call_at = {{ada, 1010}},
                              .paused_until = 1020}));
}

}  // namespace
}  // namespace mastaba::test
