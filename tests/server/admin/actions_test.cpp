// Each admin action, by what a connected client sees of it.

#include "mastaba/sim/step.hpp"
#include "net/protocol/invitation.hpp"
#include "record/verify.hpp"
#include "tests/server/admin/operated.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

using Actions = Operated;

std::string_view own_state(const Client& client) {
  return state_of(client->received_world(), client->self()).name;
}

TEST_F(Actions, ARoomIsOpenedListedAndClosed) {
  act("POST", "/api/rooms", R"({"name":"duel","map":"training","password":"s3cret","max_players":2})");
  const Client& ada = arrive({.name = "Ada", .room = "duel", .password = "s3cret"});
  EXPECT_EQ(ada->stage()->level().name, "training");
  const Json room = act("GET", "/api/rooms")["rooms"][1];
  EXPECT_EQ(room["name"], "duel");
  EXPECT_GT(room["tick"], 0);
  EXPECT_EQ(room["players"][0]["name"], "Ada");
  EXPECT_EQ(room["players"][0]["connected"], true);
  EXPECT_EQ(request("POST", "/api/rooms", R"({"name":"DUEL"})").status, 409);
  act("DELETE", "/api/rooms/duel");
  EXPECT_EQ(ada->status().message, "an admin has closed the room");
  EXPECT_THAT(log(), AllOf(HasSubstr(R"(DELETE "/api/rooms/duel")"), Not(HasSubstr("s3cret"))));
}

TEST_F(Actions, AKickedPlayerLosesItsPlaceAndMayReturn) {
  const Client& ada = arrive({.name = "Ada"});
  act("POST", "/api/kick", R"({"player":" ada","reason":"be nice"})");
  EXPECT_EQ(ada->status().message, "an admin has removed you: be nice");
  EXPECT_EQ(harness.room().seats(), 0U);
  EXPECT_TRUE(arrive({.name = "Ada"}).playing());
}

TEST_F(Actions, ABanHoldsAcrossARestartUntilItIsLifted) {
  const Client& ada = arrive({.name = "Ada"});
  const Client& bob = arrive({.name = "Bob"});
  act("POST", "/api/bans", R"({"player":"Ada","reason":"cheats"})");
  EXPECT_EQ(ada->status().message, "you are banned from this server: cheats");
  EXPECT_TRUE(bob.playing());
  restart();
  EXPECT_FALSE(arrive({.name = "Ada"}).playing());
  EXPECT_FALSE(arrive({.name = "Ada", .spectate = true}).playing());
  EXPECT_EQ(metric(R"(mastaba_refusals_total{reason="banned"})"), 2);
  act("DELETE", "/api/bans/Ada");
  EXPECT_TRUE(arrive({.name = "Ada"}).playing());
}

TEST_F(Actions, ABanOfAddressesExpires) {
  std::int64_t later_s = 0;
  harness.access.unix_time_s = [&] { return unix_time_s() + later_s; };
  restart();
  const Client& ada = arrive({.name = "Ada"});
  const Json ban =
      act("POST", "/api/bans", R"({"seconds":3600,"address":")" + ada.address.ip_text() + "/16\"}");
  EXPECT_THAT(ada->status().message, HasSubstr("banned from this server for "));
  EXPECT_FALSE(arrive({.name = "Another name"}).playing());
  later_s = 3601;
  EXPECT_TRUE(arrive({.name = "Ada"}).playing());
  act("DELETE", "/api/bans/" + percent_encoded(ban["address"].get<std::string>()));
  EXPECT_THAT(act("GET", "/api/bans")["bans"], IsEmpty());
  EXPECT_THAT(request("POST", "/api/bans", R"({"address":"192.0.2.0/24"})").body, HasSubstr("gateway"));
}

TEST_F(Actions, AMutedPlayerIsHeardByNobodyAndAnnouncementsByAll) {
  const Client& ada = arrive({.name = "Ada"});
  const Client& bob = arrive({.name = "Bob"});
  act("POST", "/api/mutes", R"({"player":"Ada"})");
  ada->say("one");
  EXPECT_THAT(chat_of(ada), ElementsAre("server: that was not sent: you are muted"));
  act("DELETE", "/api/mutes/1");
  ada->say("two");
  harness.run(10);
  act("POST", "/api/announce", R"({"text":"five {} minutes"})");
  EXPECT_THAT(chat_of(bob), ElementsAre("Ada: two", "server: five {} minutes"));
}

TEST_F(Actions, PauseGodAndBotsGoThroughCommandsSoTheRecordingVerifies) {
  const Client& ada = arrive({.name = "Ada"});
  act("POST", "/api/rooms/main/pause");
  EXPECT_EQ(phase_of(ada->received_world()), "Paused");
  act("POST", "/api/rooms/main/pause", R"({"paused":false})");
  EXPECT_EQ(phase_of(ada->received_world()), "Playing");
  act("POST", "/api/god", R"({"player":"Ada"})");
  EXPECT_EQ(own_state(ada), "God");
  act("POST", "/api/god", R"({"player":"Ada","granted":false})");
  EXPECT_NE(own_state(ada), "God");
  for (const int bots : {3, 1}) {
    act("PATCH", "/api/rooms/main", Json{{"bots", bots}}.dump());
    EXPECT_TRUE(harness.run_until([&] { return ada->leaderboard().player_count == bots + 1; }));
  }

  restart();
  const std::string name = act("GET", "/api/recordings")["recordings"].at(0)["name"];
  const Recording recording(request("GET", "/api/recordings/" + name).body);
  EXPECT_EQ(verify_recording(tomb::game(), recording).problem, "");
  EXPECT_GT(recording.segments().back().last_tick, 120);
  EXPECT_EQ(request("GET", "/api/recordings/..%2Frooms.json").status, 404);
}

TEST_F(Actions, TheMapChangesAtOnceAndStaysAfterARestart) {
  const Client& ada = arrive({.name = "Ada"});
  EXPECT_EQ(request("POST", "/api/rooms/main/map", R"({"map":"nowhere"})").status, 400);
  act("POST", "/api/rooms/main/map", R"({"map":"training"})");
  ASSERT_TRUE(harness.all_play());
  EXPECT_EQ(ada->stage()->level().name, "training");
  EXPECT_EQ(act("GET", "/api/rooms/main/terrain")["map"], "training");
  EXPECT_THAT(request("GET", "/api/rooms/main/entities").body, HasSubstr(R"("name":"Ada")"));
  restart();
  EXPECT_EQ(map(), "training");
}

TEST_F(Actions, LoadingASaveTakesConnectedPlayersBackToIt) {
  const Client& ada = arrive({.name = "Ada"});
  act("POST", "/api/god", R"({"player":"Ada"})");
  const Tick saved_tick = act("POST", "/api/rooms/main/save", R"({"name":"Før"})")["tick"];
  act("POST", "/api/rooms/main/map", R"({"map":"training"})");
  harness.run(3000);
  const Client& bob = arrive({.name = "Bob"});
  EXPECT_EQ(act("GET", "/api/saves")["saves"][0]["name"], "før");
  EXPECT_EQ(request("POST", "/api/rooms/main/load", R"({"name":"other"})").status, 404);
  act("POST", "/api/rooms/main/load", R"({"name":"før"})");
  ASSERT_TRUE(harness.all_play());
  EXPECT_EQ(bob->stage()->level().name, "arena");
  EXPECT_EQ(own_state(ada), "God");
  EXPECT_LT(ada->received_world().tick(), saved_tick + 3000);
  EXPECT_EQ(ada->stats().decode_errors + bob->stats().decode_errors, 0U);
  restart();
  EXPECT_EQ(map(), "arena");
}

TEST_F(Actions, LoadingASaveKeepsEveryoneWhoIsConnected) {
  save_as("empty");
  arrive({.name = "Ada"});
  arrive({.name = "Bob"});
  act("PATCH", "/api/rooms/main", R"({"max_players":1})");
  act("POST", "/api/rooms/main/load", R"({"name":"empty"})");
  EXPECT_TRUE(harness.all_play());
  EXPECT_EQ(harness.room().seats(), 2U);
}

TEST_F(Actions, TheServersOwnBotsAreNeitherKickedNorBanned) {
  act("PATCH", "/api/rooms/main", R"({"bots":1})");
  for (const char* path : {"/api/kick", "/api/bans"})
    EXPECT_THAT(request("POST", path, R"({"player":"Bot 1"})").body, HasSubstr("one of the server's bots"));
}

TEST_F(Actions, ADrainingServerKeepsItsPlayersAndTakesNoMore) {
  arrive({.name = "Ada"});
  EXPECT_EQ(request("GET", "/readyz").status, 200);
  act("POST", "/api/drain");
  EXPECT_EQ(request("GET", "/readyz").status, 503);
  EXPECT_EQ(request("GET", "/healthz").status, 200);
  EXPECT_THAT(arrive({.name = "Bob"})->status().message, HasSubstr("no new players"));
  EXPECT_TRUE(arrive({.name = "Ada"}).playing());
  act("DELETE", "/api/drain");
  EXPECT_TRUE(arrive({.name = "Bob"}).playing());
}

TEST_F(Actions, RoomsOfAdminsAndPlayersComeBackAfterARestart) {
  restart_with(toml + "player_rooms = 1\nplayer_room_maps = ['arena', 'training']");
  act("POST", "/api/rooms", R"({"name":"duel"})");
  const std::string name = new_private_room_name();
  const Client& ada = arrive({.name = "Ada", .room = "duel"});
  arrive({.name = "Bob", .room = name, .map_to_open = "training"});
  const Client& cy = arrive({.name = "Cy", .room = name});
  EXPECT_EQ(act("GET", "/api/rooms/" + name)["unlisted"], true);
  restart();
  EXPECT_TRUE(harness.run_until([&] { return ada->stats().resumed == 1 && cy->stats().resumed == 1; }));
  EXPECT_EQ(cy->stage()->level().name, "training");
}

TEST_F(Actions, ASaveWhosePlayersStayAwaySleepsAndKeepsNobodyOut) {
  act("PATCH", "/api/rooms/main", R"({"max_players":1})");
  const Client& ada = arrive({.name = "Ada"});
  save_as("one");
  ada->leave();
  harness.run(10);
  const Tick saved_tick = harness.world().tick();
  act("POST", "/api/rooms/main/load", R"({"name":"one"})");
  harness.run(40 * ticks_per_second);
  EXPECT_LT(harness.world().tick(), saved_tick + Tick{22} * ticks_per_second);
  EXPECT_EQ(act("GET", "/api/rooms/main")["waiting_for"], Json::array({"Ada"}));
  EXPECT_TRUE(arrive({.name = "Bob"}).playing());
  EXPECT_FALSE(arrive({.name = "Cy"}).playing());
}

TEST_F(Actions, ANewMatchDoesNotWaitForThePlayersOfASave) {
  const Client& ada = arrive({.name = "Ada"});
  save_as("one");
  ada->leave();
  harness.run(10);
  act("POST", "/api/rooms/main/load", R"({"name":"one"})");
  act("POST", "/api/rooms/main/map", R"({"map":"training"})");
  harness.run(10);
  EXPECT_EQ(act("GET", "/api/rooms/main")["waiting_for"], Json::array());
}

TEST_F(Actions, AMistakeInABansFileIsNamedAndImportsNothing) {
  for (const char* text : {"", R"({"bans":[{"id":1,"address":"::2","expires":5}]})",
                           R"({"bans":[{"id":1,"address":"::2","account":"Ada"}]})",
                           R"({"bans":[{"id":1,"address":"::2"},{"id":1,"address":"::3"}]})"}) {
    write_file_atomically(folder / "bans.json", text);
    EXPECT_THAT([&] { restart(); }, ThrowsMessage<InputError>(HasSubstr("bans.json: "))) << text;
  }
  std::filesystem::remove(folder / "bans.json");
  restart();
  EXPECT_THAT(act("GET", "/api/bans")["bans"], IsEmpty());
}

TEST_F(Actions, ARangeIsLiftedHoweverItIsWritten) {
  act("POST", "/api/bans", R"({"address":"198.51.100.0/24"})");
  act("DELETE", "/api/bans/198.51.100.7%2F24");
  EXPECT_THAT(act("GET", "/api/bans")["bans"], IsEmpty());
}

TEST_F(Actions, APauseIsShownAndUndoneOrRefused) {
  restart_with("map = 'crypt'");
  EXPECT_THAT(request("POST", "/api/rooms/main/pause").body,
              HasSubstr("cannot be paused in its phase Waiting"));
  arrive({.name = "Ada"});
  ASSERT_EQ(phase_of(harness.world()), "Countdown");
  harness.room().hold(true);  // so that the countdown outlasts the requests
  for (const bool paused : {true, false, true}) {
    act("POST", "/api/rooms/main/pause", Json{{"paused", paused}}.dump());
    EXPECT_EQ(act("GET", "/api/rooms/main")["paused"], paused);
  }
  harness.room().hold(false);
  EXPECT_TRUE(harness.run_until([&] { return phase_of(harness.world()) == "Paused"; }));

  Checkpoint over = harness.room().checkpoint();
  over.world.get<Progress>(world_entity).over = true;
  harness.server->load(harness.room(), std::move(over), nullptr);
  EXPECT_EQ(request("POST", "/api/rooms/main/pause").status, 409);
}

TEST_F(Actions, EveryGaugeReturnsToZeroAfterChurn) {
  restart_with(toml + "bot_fill = 3");
  Random random{harness.seed};
  for (int visit = 0; visit < 24; ++visit) {
    arrive({.name = "Guest " + std::to_string(random.between(1, 12)), .spectate = visit % 4 == 3});
    Client& client = harness.clients[random.between(0, visit)];
    if (visit % 3 == 1) client->leave();
    if (visit % 3 == 2) client.frame_ticks = 0;
  }
  arrive({.name = "Last"});
  EXPECT_GT(metric("mastaba_players"), 0);
  for (Client& client : harness.clients) client.frame_ticks = 0;
  harness.run(75 * ticks_per_second);
  for (const char* gauge : {"players", "absent_players", "bots", "spectators", "connections"})
    EXPECT_EQ(metric(std::string("mastaba_") + gauge), 0) << gauge;
}

TEST_F(Actions, ALongReasonInTheBansFileIsCutAndKeepsItsAccents) {
  std::string reason;
  while (reason.size() < 2000) reason += "\u00E9";
  const Json ban{{"id", 1}, {"address", "0.0.0.0/0"}, {"reason", reason}};
  write_file_atomically(folder / "bans.json", Json{{"bans", {ban}}}.dump());
  restart();
  EXPECT_THAT(arrive({.name = "Ada"})->status().message, testing::EndsWith(reason.substr(0, 400)));
}

}  // namespace
}  // namespace mastaba::test
