// What moderators can look up later, and what the database forgets.

#include "server/admin/moderation/erasure.hpp"
#include "tests/server/admin/remembering.hpp"

namespace mastaba::test {
namespace {

class ModeratorsMemory : public Remembering {
 protected:
  static constexpr const char* odd_name = "'); DROP TABLE <b>";

  std::vector<std::string> chat_found(const std::string& query_text) {
    const Json page = act("GET", "/api/chat?" + query_text);
    std::vector<std::string> texts;
    for (const Json& line : page["chat"]) texts.push_back(line["text"]);
    return texts;
  }
  void let_days_pass(int days) {
    const std::int64_t then_unix_s = unix_time_s() + std::int64_t{days} * 24 * 3600;
    game_host->store().database().call([&](Connection& connection) {
      erase_expired(connection, {30, 30}, then_unix_s);
    });
  }
};

TEST_F(ModeratorsMemory, APersonsNamesVisitsAndLiftedSanctionsOutlastARestart) {
  harness.second_windows = {{odd_name, "Ada"}};
  for (const char* name : {"Ada", odd_name, "Ada"}) {
    arrive({.name = name})->leave();
    settle();
  }
  act("POST", "/api/bans", R"({"player":"Ada","reason":"first"})");
  act("DELETE", "/api/bans/Ada");
  act("POST", "/api/mutes", Json{{"player", odd_name}}.dump());
  kill_and_restart();
  const Json person = act("GET", "/api/players/" + percent_encoded(odd_name));
  std::map<std::string, int> visits;
  for (const Json& seat : person["names"]) visits[seat["name"]] = seat["visits"];
  EXPECT_EQ(visits, (std::map<std::string, int>{{"Ada", 2}, {odd_name, 1}}));
  ASSERT_THAT(person["sanctions"], SizeIs(2));
  EXPECT_EQ(person["sanctions"][0]["ended_unix_s"], nullptr);
  EXPECT_EQ(person["sanctions"][1]["reason"], "first");
  EXPECT_NE(person["sanctions"][1]["ended_unix_s"], nullptr);
  EXPECT_THAT(act("GET", "/api/players?search=drop+table")["players"], SizeIs(1));
  EXPECT_EQ(act("POST", "/api/bans", R"({"address":"198.51.100.7"})")["id"], 3);
}

TEST_F(ModeratorsMemory, ChatIsFoundByRoomSpeakerAndTextHoweverThatIsTyped) {
  act("POST", "/api/rooms", R"({"name":"Cup"})");
  const Client& ada = arrive({.name = "Ada"});
  const Client& bob = arrive({.name = "Bob", .room = "cup"});
  for (const auto& [client, text] :
       {std::pair{&ada, "Caf\u00E9 at nine"}, {&bob, "100% sure"}, {&ada, "1000 sure"}}) {
    (*client)->say(text);
    settle();
  }
  EXPECT_THAT(chat_found("search=CAFE%CC%81"), ElementsAre("Caf\u00E9 at nine"));
  EXPECT_THAT(chat_found("search=cafe"), SizeIs(1));
  EXPECT_THAT(chat_found("search=0%25"), ElementsAre("100% sure"));
  EXPECT_THAT(chat_found("room=cup"), ElementsAre("100% sure"));
  EXPECT_THAT(chat_found("player=Ada&limit=1"), ElementsAre("1000 sure"));
  const Json next = act("GET", "/api/chat?player=Ada&limit=1")["next"];
  EXPECT_THAT(chat_found("player=Ada&before=" + next.dump()), ElementsAre("Caf\u00E9 at nine"));
  for (const auto& [query_text, cause] : {std::pair{"serch=a", "the nearest is search"},
                                          {"limit=0", "limit must be a whole number from 1"},
                                          {"search=%FF", "not percent-encoded UTF-8"},
                                          {"room=a&room=b", "twice"}})
    EXPECT_THAT(request("GET", std::string("/api/chat?") + query_text).body, HasSubstr(cause));
}

TEST_F(ModeratorsMemory, TheAdminLogHasEachChangeAndNoSecret) {
  arrive({.name = "Ada"});
  act("PATCH", "/api/rooms/main", R"({"password":"sesame"})");
  act("POST", "/api/kick", R"({"player":"Ada"})");
  request("POST", "/api/kick", R"({"player":"Nobody"})");
  const Json actions = act("GET", "/api/log")["actions"];
  ASSERT_THAT(actions, SizeIs(3));
  EXPECT_EQ(actions[0]["status"], 404);
  EXPECT_EQ(actions[2]["body"], R"json({"password":"(hidden)"})json");
  EXPECT_EQ(act("GET", "/api/log?player=Ada")["actions"], Json::array({actions[1]}));
}

TEST_F(ModeratorsMemory, AddressesAndChatExpireButNotThoseOfABanThatHolds) {
  const Client& ada = arrive({.name = "Ada"});
  ada->say("a secret");
  settle();
  act("POST", "/api/bans", R"({"address":"198.51.100.7"})");
  act("POST", "/api/bans", R"({"address":"198.51.100.8","seconds":60})");
  act("POST", "/api/mutes", R"({"address":"198.51.100.9"})");
  act("DELETE", "/api/mutes/198.51.100.9");
  const std::vector<std::string> traces{"a secret", ada.address.ip_text(), "198.51.100.8", "198.51.100.9",
                                        "127.0.0.1"};
  let_days_pass(29);
  game_host->store().database().purge();
  for (const std::string& trace : traces) EXPECT_NE(database_bytes().find(trace), std::string::npos) << trace;
  let_days_pass(31);
  game_host->store().database().purge();
  for (const std::string& trace : traces) EXPECT_EQ(database_bytes().find(trace), std::string::npos) << trace;
  restart();
  EXPECT_EQ(act("GET", "/api/bans")["bans"][0]["address"], "198.51.100.7");
}

TEST_F(ModeratorsMemory, WithNoDaysNeitherIsEverStored) {
  restart_with(toml + "chat_days = 0\naddress_days = 0");
  const Client& ada = arrive({.name = "Ada"});
  ada->say("a secret");
  act("POST", "/api/announce", R"({"text":"hello"})");
  settle();
  for (const std::string& trace : {std::string("a secret"), ada.address.ip_text(), std::string("127.0.0.1")})
    EXPECT_EQ(database_bytes().find(trace), std::string::npos) << trace;
}

TEST_F(ModeratorsMemory, ForgettingLeavesNoTraceOfAPersonAndAllOfAnother) {
  const Client& gone = arrive({.name = "Zebedee"});
  const Client& bob = arrive({.name = "Bob"});
  gone->say("my secret");
  bob->say("mine too");
  win_match(gone);
  await_next_match();
  add_kills(gone, 2);
  act("POST", "/api/mutes", R"({"player":"Zebedee"})");
  request("POST", "/api/rooms/main/commands", R"({"command":"typo","player":"Zebedee"})");
  const Json person = act("GET", "/api/players/Zebedee");
  act("PATCH", "/api/profiles/" + person["account"].get<std::string>(), R"({"add":{"kills":1}})");
  EXPECT_EQ(act("POST", "/api/forget", R"({"player":"Zebedee"})")["lifted_sanctions"], 1);
  settle();
  EXPECT_FALSE(gone.playing());
  const std::string bytes = database_bytes();
  for (const Json& trace :
       {Json("Zebedee"), Json("zebedee"), Json("my secret"), person["account"], person["names"][0]["id"]})
    EXPECT_EQ(bytes.find(trace.get<std::string>()), std::string::npos) << trace;
  EXPECT_EQ(results()[0]["players"][0]["name"], "");
  EXPECT_EQ(act("GET", "/api/leaderboards/wins")["players"], 0);
  EXPECT_EQ(stored_profile("Bob"), career(1, 0, 0));
  EXPECT_THAT(chat_found(""), ElementsAre("mine too"));
}

TEST_F(ModeratorsMemory, ANameThatTwoAccountsHaveUsedIsNeitherForgottenNorGivenAProfile) {
  arrive({.name = "Ada"});
  const std::string present = act("GET", "/api/players/Ada")["account"];
  query("CREATE TEMP TABLE twin AS SELECT * FROM seats");
  query(
      "UPDATE twin SET id = '0123456789abcdef0123456789abcdef', account = "
      "'0123456789abcdef0123456789abcdef'");
  query("INSERT INTO seats SELECT * FROM twin");
  EXPECT_THAT(request("POST", "/api/forget", R"({"player":"Ada"})").body, HasSubstr("2 people are named"));
  EXPECT_EQ(request("PATCH", "/api/profiles/Ada", R"({"add":{"wins":1}})").status, 409);
  EXPECT_EQ(act("POST", "/api/forget", Json{{"player", present}}.dump())["forgotten"], present);
}

TEST_F(ModeratorsMemory, ABanCanOutlastForgetting) {
  arrive({.name = "Ada"});
  act("POST", "/api/bans", R"({"player":"Ada"})");
  act("POST", "/api/forget", R"({"player":"Ada","keep_sanctions":true})");
  restart();
  EXPECT_THAT(arrive({.name = "Ada"})->status().message, HasSubstr("banned"));
}

TEST_F(ModeratorsMemory, SomeonePresentCanBeBannedWhileTheDatabaseIsDamaged) {
  const Client& ada = arrive({.name = "Ada"});
  query("DROP TABLE seats");
  act("POST", "/api/bans", R"({"player":"Ada"})");
  EXPECT_FALSE(ada.playing());
  EXPECT_THAT(request("GET", "/api/players").body, HasSubstr("the database has failed"));
}

}  // namespace
}  // namespace mastaba::test
