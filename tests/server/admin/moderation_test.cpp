// An admin reaches exactly the person meant.

#include "net/protocol/invitation.hpp"
#include "tests/server/admin/operated.hpp"

namespace mastaba::test {
namespace {

class People : public Operated {
 protected:
  Json order(const std::string& action, const std::string& player, Json more = Json::object()) {
    more["player"] = player;
    return act("POST", "/api/" + action, more.dump());
  }
  bool is_heard(const Client& speaker) {
    speaker->say("hello");
    return chat_of(speaker).back().ends_with(": hello");
  }
  // Its seat is kept.
  void lose_connection(Client& client) {
    client.frame_ticks = 0;
    const std::size_t before = harness.server->connections();
    ASSERT_TRUE(harness.run_until([&] { return harness.server->connections() < before; }));
  }
};

TEST_F(People, ABanOrAMuteFollowsTheAccountUnderAnyName) {
  harness.second_windows = {{"Eve", "Ada"}, {"Rob", "Bob"}};
  arrive({.name = "Ada"});
  arrive({.name = "Bob"});
  const Client& cy = arrive({.name = "Cy"});
  order("bans", "Ada");
  order("mutes", "Bob");
  kill_and_restart();
  EXPECT_THAT(arrive({.name = "Eve"})->status().message, HasSubstr("banned"));
  const Client& rob = arrive({.name = "Rob"});
  EXPECT_FALSE(is_heard(rob));
  ASSERT_TRUE(harness.run_until([&] { return cy->stats().resumed == 1; }));
  EXPECT_TRUE(is_heard(cy));
  act("DELETE", "/api/mutes/Rob");
  EXPECT_TRUE(is_heard(rob));
}

TEST_F(People, ABanCanTakeTheAddressToo) {
  harness.shared_ip = harness.network.new_address();
  const Client& ada = arrive({.name = "Ada"});
  EXPECT_EQ(order("bans", "Ada", {{"with_address", true}})["address"], ada.address.ip_text());
  EXPECT_FALSE(arrive({.name = "A new key"}).playing());
  order("bans", "Ada", {{"reason", "again"}});
  EXPECT_FALSE(arrive({.name = "A new key"}).playing()) << "the second ban has lifted the first";
  act("DELETE", "/api/bans/ada");
  EXPECT_TRUE(arrive({.name = "Ada"}).playing());
}

TEST_F(People, LiftingAnAddressLeavesTheAccountBanned) {
  harness.shared_ip = harness.network.new_address();
  const Client& ada = arrive({.name = "Ada"});
  order("bans", "Ada", {{"with_address", true}});
  act("DELETE", "/api/bans/" + ada.address.ip_text());
  EXPECT_TRUE(arrive({.name = "Her housemate"}).playing());
  EXPECT_FALSE(arrive({.name = "Ada"}).playing());
}

TEST_F(People, SomeoneWhoHasGoneCanBeNamedAlsoAfterARestart) {
  arrive({.name = "Ada"});
  order("kick", "Ada");
  EXPECT_THAT(request("POST", "/api/kick", R"({"player":"Ada"})").body, HasSubstr("is not in a room now"));
  restart();
  const Json listed = act("GET", "/api/players")["players"].at(0);
  EXPECT_EQ(listed["name"], "Ada");
  EXPECT_EQ(listed["present"], false);
  EXPECT_EQ(order("bans", "Ada")["name"], "Ada");
  EXPECT_FALSE(arrive({.name = "Ada"}).playing());
}

TEST_F(People, AnExactNameWinsAndOneRuleSaysWhenTwoAreTheSame) {
  const Client& joined = arrive({.name = "Sunray1"});
  const Client& apart = arrive({.name = "Sun_ray1"});
  order("kick", "Sun_ray1");
  EXPECT_FALSE(apart.playing());
  EXPECT_EQ(request("POST", "/api/kick", R"({"player":"Sun-ray1"})").status, 404);
  EXPECT_TRUE(joined.playing());

  act("POST", "/api/rooms", R"({"name":"duel"})");
  const Client& upper = arrive({.name = "\u00C9va"});
  const Client& lower = arrive({.name = "\u00E9va", .room = "duel"});
  EXPECT_THAT(request("POST", "/api/bans", R"({"player":"\u00C9VA"})").body, HasSubstr("2 people are named"));
  order("bans", "e\u0301va");
  EXPECT_FALSE(lower.playing());
  order("mutes", "\u00C9VA", {{"room", "main"}});
  EXPECT_FALSE(is_heard(upper));
}

TEST_F(People, ASpectatorIsListedMutedAndKickedAndWatchingCanBeTurnedOff) {
  const Client& ada = arrive({.name = "Ada", .spectate = true});
  const Client& bob = arrive({.name = "Bob", .spectate = true});
  order("mutes", "Ada");
  const Json room = get_room();
  EXPECT_EQ(room["spectators"], 2);
  EXPECT_EQ(room["spectator_list"][0]["name"], "Ada");
  EXPECT_EQ(room["spectator_list"][0]["muted"], true);
  EXPECT_FALSE(is_heard(ada));
  EXPECT_EQ(request("POST", "/api/god", R"({"player":"Ada"})").status, 409);
  order("kick", room["spectator_list"][0]["id"]);
  EXPECT_EQ(ada->status().message, "an admin has removed you");
  EXPECT_TRUE(bob.playing());

  act("PATCH", "/api/rooms/main", R"({"max_spectators":0})");
  EXPECT_EQ(bob->status().message, "watching is turned off in this room");
  EXPECT_EQ(arrive({.spectate = true})->status().message, "watching is turned off in this room");
}

TEST_F(People, ARoomOnlySaysWhereToLook) {
  EXPECT_THAT(request("POST", "/api/bans", R"({"address":"198.51.100.7","room":"main"})").body,
              HasSubstr("hold in all rooms"));
}

TEST_F(People, TheRowOfAnAbsentPlayerOrOfAMutedRangeIsTrueAndABanFreesTheSeat) {
  Client& ada = arrive({.name = "Ada"});
  const Client& bob = arrive({.name = "Bob"});
  lose_connection(ada);
  order("mutes", "Ada");
  act("POST", "/api/mutes", Json{{"address", bob.address.ip_text()}}.dump());
  const Json players = get_room()["players"];
  for (const Json& player : players) EXPECT_EQ(player["muted"], true) << player;
  const HttpResponse refusal = request("DELETE", "/api/mutes/" + players[1]["id"].get<std::string>());
  EXPECT_EQ(refusal.status, 409);
  EXPECT_THAT(refusal.body, HasSubstr(bob.address.ip_text()));
  order("bans", "Ada");
  EXPECT_EQ(harness.room().seats(), 1U);
  EXPECT_EQ(get_room()["players"].size(), 1U);
}

TEST_F(People, LiftingANumberTwiceLiftsOneBan) {
  arrive({.name = "1"});
  act("POST", "/api/bans", R"({"address":"198.51.100.7"})");
  order("bans", "1");
  act("DELETE", "/api/bans/1");
  EXPECT_EQ(request("DELETE", "/api/bans/1").status, 404);
  EXPECT_EQ(act("GET", "/api/bans")["bans"].at(0)["name"], "1");
}

TEST_F(People, TheLimitForAnAddressCountsSeats) {
  harness.access.max_seats_per_address = 2;
  restart();
  harness.shared_ip = harness.network.new_address();
  Client& ada = arrive({.name = "Ada"});
  Client& bob = arrive({.name = "Bob"});
  lose_connection(ada);
  lose_connection(bob);
  EXPECT_THAT(arrive({.name = "Cy"})->status().message, HasSubstr("as many places as it may (2)"));
  EXPECT_TRUE(arrive({.name = "Ada"}).playing());
  harness.run(Room::resume_ticks);
  EXPECT_TRUE(arrive({.name = "Cy"}).playing());
}

TEST_F(People, GuessesFromHerAddressKeepNeitherASeatedPlayerNorANewOneOut) {
  restart_with(toml + "password = 'sesame'");
  harness.shared_ip = harness.network.new_address();
  Client& ada = arrive({.name = "Ada", .password = "sesame"});
  act("PATCH", "/api/rooms/main", R"({"password":"changed"})");
  lose_connection(ada);
  for (int guess = 0; guess < 6; ++guess) harness.join({.password = "guess"});
  const Client& bob = harness.join({.name = "Bob", .password = "changed"});
  ada.frame_ticks = 1;
  EXPECT_TRUE(harness.run_until([&] { return ada->stats().resumed == 1 && bob.playing(); }));
  EXPECT_GT(metric(R"(mastaba_refusals_total{reason="too_many_guesses"})"), 0);
}

TEST_F(People, ASeatFromASaveStillNeedsThePassword) {
  arrive({.name = "Ada"});
  save_as("one");
  act("POST", "/api/rooms", R"({"name":"cup","password":"sesame"})");
  act("POST", "/api/rooms/cup/load", R"({"name":"one"})");
  EXPECT_EQ(arrive({.name = "Ada", .room = "cup"})->status().failure, SessionFailure::PasswordNeeded);
}

TEST_F(People, NothingThatASecretRoomStoresAdmitsAnyone) {
  restart_with(toml + "player_rooms = 1\n[rooms.hideaway]\nunlisted = true");
  const std::string invitation = new_private_room_name();
  const Client& ada = arrive({.name = "Ada", .room = invitation, .map_to_open = ""});
  const Client& bob = arrive({.name = "Bob", .room = "hideaway"});
  act("POST", "/api/rooms/" + invitation + "/save", R"({"name":"one"})");
  act("POST", "/api/rooms/hideaway/save", R"({"name":"two"})");
  act("POST", "/api/announce", Json{{"text", "hi"}, {"room", invitation}}.dump());
  const std::string known_as = act("GET", "/api/saves")["saves"][0]["room"];
  EXPECT_EQ(act("GET", "/api/saves")["saves"][1]["room"], "hideaway");
  EXPECT_EQ(arrive({.room = known_as})->status().failure, SessionFailure::UnknownRoom);
  kill_and_restart();
  EXPECT_TRUE(harness.run_until([&] { return ada->stats().resumed == 1 && bob->stats().resumed == 1; }));
  act("DELETE", "/api/rooms/" + known_as);
  EXPECT_FALSE(arrive({.room = invitation}).playing());

  EXPECT_THAT(log(), Not(HasSubstr(invitation)));
  game_host->data_folder().archive().wait();
  for (const char* shared : {"recordings", "saves"}) {
    for (const auto& file : std::filesystem::directory_iterator(folder / shared)) {
      const std::string all = file.path().string() + read_file(file.path(), max_recording_bytes);
      EXPECT_EQ(all.find(invitation), std::string::npos) << file.path();
      EXPECT_EQ(all.find("hideaway"), std::string::npos) << file.path();
    }
  }
}

TEST_F(People, AMatchOutlastsItsRoomsChangeOfId) {
  act("POST", "/api/rooms", R"({"name":"cup"})");
  const Client& ada = arrive({.name = "Ada", .room = "cup"});
  for (const bool unlisted : {true, false}) {
    act("PATCH", "/api/rooms/cup", Json{{"unlisted", unlisted}}.dump());
    harness.run(120);
    const Tick tick = harness.server->room("cup")->world().tick();
    restart();
    EXPECT_GE(harness.server->room("cup")->world().tick(), tick);
  }
  EXPECT_TRUE(harness.run_until([&] { return ada.playing(); }));
}

}  // namespace
}  // namespace mastaba::test
