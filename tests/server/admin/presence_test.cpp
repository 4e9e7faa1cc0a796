// Watching, the queue, idlers, muting, typed commands and what people are told.

#include "net/protocol/query.hpp"
#include "tests/server/admin/grouped.hpp"

namespace mastaba::test {
namespace {

using Presence = Grouped;

TEST_F(Presence, AnIdlerMakesWayOnlyForSomeoneWhoWaitsAndAfterAWarning) {
  restart_with(toml + "max_players = 2");
  Client& ada = enter("Ada");
  ada.input = [&] { return Payload::of(tomb::Input{.jump_held = ada->stats().ticks / 300 % 2 == 0}); };
  const Client& idler = enter("Idler");
  harness.keep_past = false;
  wait_s(65);
  EXPECT_EQ(enter("Eve")->status().failure, SessionFailure::Full);
  const Client& eve = enter("Eve", {.spectate = true, .queues = true});
  wait_s(8);
  EXPECT_EQ(eve->room().queue_place, 1);
  EXPECT_THAT(notices_of(idler), HasSubstr("Others are waiting"));
  EXPECT_FALSE(idler->spectates());
  wait_s(5);
  EXPECT_TRUE(idler.playing() && idler->spectates());
  EXPECT_THAT(notices_of(idler), HasSubstr("You were idle"));
  EXPECT_TRUE(harness.world().has<Player>(eve->self()));
  EXPECT_THAT(notices_of(ada), Not(HasSubstr("Others are waiting")));
}

TEST_F(Presence, TheQueueIsServedInOrderAndNoNewcomerPassesIt) {
  restart_with(toml + "max_players = 1");
  const Client& ada = enter("Ada");
  Client& first = enter("First", {.spectate = true});
  const Client& second = enter("Second", {.spectate = true});
  EXPECT_THAT(give(first, {Play}), HasSubstr("in the queue"));
  type(second, "/play");
  EXPECT_EQ(second->room().queue_place, 2);
  first.frame_ticks = 0;  // slow to take its place
  ada->order({Watch});
  EXPECT_EQ(enter("Late")->status().failure, SessionFailure::Full);
  first.frame_ticks = 1;
  wait_s(3);
  EXPECT_TRUE(first.playing() && !first->spectates() && ada.playing() && ada->spectates());
  EXPECT_EQ(second->room().queue_place, 1);
  crash();
  EXPECT_EQ(second->room().queue_place, 1);
  give(second, {LeaveQueue});
  first->leave();
  wait_s(1);
  EXPECT_EQ(room().seats(), 0U);
}

TEST_F(Presence, TheQueueKeepsItsOrderWhoeverIsBackFirstAfterACrash) {
  restart_with(toml + "max_players = 1");
  enter("Ada");
  Client& first = enter("First", {.spectate = true});
  const Client& second = enter("Second", {.spectate = true});
  give(first, {Play});
  give(second, {Play});
  first.frame_ticks = 0;
  crash();
  ASSERT_EQ(second->room().queue_place, 1);
  first.frame_ticks = 1;
  EXPECT_TRUE(
      harness.run_until([&] { return first->room().queue_place == 1 && second->room().queue_place == 2; }));

  give(first, {LeaveQueue});
  give(first, {Play});
  EXPECT_EQ(first->room().queue_place, 2);
}

TEST_F(Presence, ABanTakesAPlaceThatIsKept) {
  restart_with(toml + "max_players = 1");
  Client& eve = enter("Eve", {.spectate = true});
  eve->order({Play});
  harness.run(1);
  eve.frame_ticks = 0;
  harness.run(20);
  act("POST", "/api/bans", json_text({{"address", eve.address.ip_text()}}));
  EXPECT_TRUE(enter("Ada").playing());
}

TEST_F(Presence, PlacesThatAreKeptCountForTheirAddressAndNeedNoNewPassword) {
  harness.access.max_seats_per_address = 1;
  restart();
  harness.shared_ip = harness.network.new_address();
  Client& first = enter("First", {.spectate = true});
  const Client& second = enter("Second", {.spectate = true});
  act("PATCH", "/api/rooms/main", R"({"password":"new"})");
  first->order({Play});
  harness.run(1);
  first.frame_ticks = 0;
  harness.run(20);
  EXPECT_THAT(give(second, {Play}), HasSubstr("this address holds as many places"));
  first.frame_ticks = 1;
  wait_s(3);
  EXPECT_TRUE(first.playing() && !first->spectates());
}

TEST_F(Presence, NobodyWatchesWhereThatIsTurnedOff) {
  restart_with(toml + "max_spectators = 0");
  const Client& ada = enter("Ada");
  EXPECT_THAT(give(ada, {Watch}), HasSubstr("turned off"));
  EXPECT_FALSE(ada->spectates() || ada->room().may_watch);
}

TEST_F(Presence, ASpammerIsMutedForOneListenerUnderEveryName) {
  harness.second_windows = {{"Angel", "Mal"}};
  const Client& ada = enter("Ada");
  const Client& bob = enter("Bob");
  const Client& mal = enter("Mal");
  type(mal, "buy gold");
  EXPECT_THAT(type(ada, " /Mute mal "), HasSubstr("no longer hear Mal"));
  type(enter("Angel"), "buy more");
  type(bob, "hello");
  EXPECT_THAT(chat_of(ada), ElementsAre("Mal: buy gold", "Bob: hello"));
  EXPECT_THAT(chat_of(bob), SizeIs(3));
  EXPECT_TRUE(ada->chat().is_muted(entry_of(ada, "Angel").voice));
  type(ada, "/unmute Angel");
  type(mal, "sorry");
  EXPECT_THAT(chat_of(ada), ElementsAre("Mal: sorry"));
}

TEST_F(Presence, NoTypedCommandGoesOutAsChat) {
  const Client& ada = enter("Ada");
  const Client& bob = enter("Bob");
  EXPECT_THAT(type(ada, "/help"), AllOf(HasSubstr("/vote kick NAME"), Not(HasSubstr("/ban"))));
  for (const auto& [line, answer] : {std::pair{"/login sesame", "no such command"},
                                     {"\uFF0Fhelp", "/watch"},
                                     {"\u00A0/", "no such command"},
                                     {"/vote", "Type /vote"},
                                     {"/vote kick Nobody", "Nobody here"},
                                     {"/vote kick Ada", "That is you"},
                                     {"/ban Bob", "Give the minutes"}})
    EXPECT_THAT(type(ada, line), HasSubstr(answer)) << line;
  EXPECT_THAT(chat_of(bob), IsEmpty());
  EXPECT_THAT(log(), Not(HasSubstr("sesame")));
}

TEST_F(Presence, SpectatorsAreOnTheScoreboardAndAreHeardByPlayersOnlyBetweenMatches) {
  const Client& ada = enter("Ada");
  const Client& eve = enter("Eve", {.spectate = true});
  type(eve, "behind you");
  EXPECT_THAT(chat_of(ada), IsEmpty());
  EXPECT_THAT(chat_of(eve), SizeIs(1));
  room().edit([](WorldState& world, std::vector<WorldEvent>& /*events*/) {
    world.get<Progress>(world_entity).over = true;
  });
  type(eve, "well played");
  EXPECT_THAT(chat_of(ada), ElementsAre("Eve: well played"));
  EXPECT_THAT(ada->leaderboard().spectators, ElementsAre("Eve"));
  EXPECT_GE(ada->leaderboard().leaders.at(0).ping_ms, 0);
}

TEST_F(Presence, AServerShowsItsFaceInListsAndOnJoiningAndWhoComesAndGoes) {
  reload(toml + "server_name = ' Caf\u00E9 <b>'\nmotd = \"Cup at nine.\\nBe kind.\"");
  const auto face_for = [&](std::size_t query_bytes) {
    return RoomPage::decode(
               harness.server->answer_query(harness.network.new_address(), RoomQuery{}.encode(query_bytes)))
        .value()
        .face;
  };
  EXPECT_EQ(face_for(long_query_bytes).name, "Caf\u00E9 <b>");
  EXPECT_EQ(face_for(long_query_bytes).motd, "Cup at nine. Be kind.");
  EXPECT_EQ(face_for(short_query_bytes).motd, "");
  const Client& ada = enter("Ada");
  enter("Bob")->leave();
  enter("Mal");
  act("POST", "/api/kick", R"({"player":"Mal"})");
  EXPECT_EQ(notices_of(ada),
            "Welcome to Caf\u00E9 <b>.\nCup at nine. Be kind.\nBob has joined.\nBob has left.\nMal has "
            "joined.\nMal has been removed.\n");
}

}  // namespace
}  // namespace mastaba::test
