// A change of settings does what it says, and nothing else.

#include "net/protocol/invitation.hpp"
#include "server/settings/config_file.hpp"
#include "tests/server/admin/operated.hpp"
#include "tomb/rules/health.hpp"

namespace mastaba::test {
namespace {

class RoomSettings : public Operated {
 protected:
  Json change(const Json& edits, const std::string& room = "main") {
    return act("PATCH", "/api/rooms/" + room, edits.dump());
  }
  Json setting(const std::string& name, const std::string& room = "main") {
    return get_room(room)["settings"][name];
  }
  std::string next_map() {
    end_match();
    return map();
  }
  std::vector<int> heroes_max_health() {
    std::vector<int> points;
    harness.world().each<Player, tomb::Health>(
        [&](EntityId /*hero*/, const Player& /*player*/, const tomb::Health& health) {
          points.push_back(health.max_points);
        });
    return points;
  }
};

TEST_F(RoomSettings, AnAdminsPasswordOutlastsEveryChangeOfAnotherKey) {
  restart_with(toml + "[rooms.raid]\nmax_players = 4\n");
  change({{"password", "sesame"}, {"bots", 1}}, "raid");
  const auto expect_it_holds = [&](const char* after) {
    EXPECT_EQ(arrive({.room = "raid"})->status().failure, SessionFailure::PasswordNeeded) << after;
    EXPECT_EQ(setting("bots", "raid")["layer"], "admin") << after;
  };
  reload("[rooms.raid]\nmax_players = 5\n");
  EXPECT_EQ(setting("max_players", "raid"), Json({{"value", 5}, {"text", "5"}, {"layer", "configuration"}}));
  expect_it_holds("a reload");
  restart_with("fresh = true\n[rooms.raid]\nmap = 'crypt'\n");
  expect_it_holds("a fresh start");
  act("DELETE", "/api/rooms/raid");
  reload();
  expect_it_holds("closing it");
  const std::string with_raid = std::exchange(toml, "");
  restart();
  EXPECT_EQ(request("PATCH", "/api/rooms/raid", "{}").status, 404);
  restart_with(with_raid);
  expect_it_holds("a start without it");
}

TEST_F(RoomSettings, AnOverrideEndsWhenItsOwnKeyChangesOrIsCleared) {
  restart_with(toml + "max_players = 4\n");
  change({{"max_players", 9}, {"Bot-Fill", "3"}});
  kill_and_restart();
  EXPECT_EQ(harness.room().options().max_players, 9);
  reload("endless = true\nmax_players = 5\n");
  EXPECT_EQ(harness.room().options().max_players, 5);
  EXPECT_THAT(log(), HasSubstr("max_players has changed in the configuration"));
  EXPECT_EQ(harness.room().options().bot_fill, 3);
  const Json room = change({{"bot_fill", nullptr}, {"max_players", nullptr}});
  EXPECT_EQ(room["settings"]["bot_fill"], Json({{"value", 0}, {"text", "0"}, {"layer", "default"}}));
  EXPECT_EQ(room["max_players"], 5);
}

TEST_F(RoomSettings, ARoomThatAnAdminOpenedKeepsItsPasswordWhenTheConfigurationTakesItOver) {
  act("POST", "/api/rooms", R"({"name":"cup","password":"sesame","max_players":2})");
  reload(toml + "[rooms.cup]\nmax_players = 8\n");
  const Json room = act("GET", "/api/rooms/cup");
  EXPECT_EQ(room["password"], true);
  EXPECT_EQ(room["max_players"], 8);
  EXPECT_THAT(room.dump(), Not(HasSubstr("sesame")));
}

TEST_F(RoomSettings, AClosedRoomThatAnAdminOpensAgainHasItsConfiguredPassword) {
  restart_with(toml + "[rooms.raid]\npassword = 'sesame'\n");
  act("DELETE", "/api/rooms/raid");
  EXPECT_EQ(act("POST", "/api/rooms", R"({"name":"raid","max_players":4})")["password"], true);
  change({{"password", "another"}}, "raid");
  reload();
  EXPECT_TRUE(arrive({.room = "raid", .password = "another"}).playing());
}

TEST_F(RoomSettings, ANewSeedReachesARoomThatNobodyHasPlayed) {
  const std::uint32_t epoch = harness.room().epoch();
  change({{"seed", harness.seed + 1}});
  EXPECT_EQ(harness.room().epoch(), epoch + 1);
}

TEST_F(RoomSettings, ASavesMatchIsEndlessNoMoreOnceTheConfigurationDropsThat) {
  save_as("one");
  restart_with(toml + "load = 'one'");
  restart_with("load = 'one'");
  EXPECT_FALSE(harness.world().get<mastaba::Setup>(world_entity).endless);
}

TEST_F(RoomSettings, AFileOrSeedOrModeIsClearedAndAMissingFileBlocksNoOtherChange) {
  const std::filesystem::path tuning = write("hard.toml", "[hero]\nhealth.max_points = 2");
  change({{"tuning", tuning}, {"mode", "arena"}, {"seed", "18446744073709551615"}});
  EXPECT_EQ(setting("seed")["value"], UINT64_MAX);
  std::filesystem::remove(tuning);
  EXPECT_EQ(change({{"max_players", 3}})["max_players"], 3);
  change({{"map", "colosseum"}});
  arrive({.name = "Ada"});
  EXPECT_THAT(heroes_max_health(), ElementsAre(2));

  const Json settings = change({{"tuning", nullptr}, {"mode", nullptr}, {"seed", ""}})["settings"];
  for (const char* name : {"tuning", "mode", "seed"}) EXPECT_EQ(settings[name]["value"], nullptr) << name;
  EXPECT_THAT(heroes_max_health(), ElementsAre(6));
}

TEST_F(RoomSettings, AFileThatIsMissingAtOneStartLosesNoRoomAndNoOtherSetting) {
  const std::filesystem::path tuning = write("tuning.toml", "");
  act("POST", "/api/rooms", Json{{"name", "cup"}, {"tuning", tuning}}.dump());
  change({{"password", "secret"}, {"tuning", tuning}, {"map", "training"}});
  std::filesystem::remove(tuning);
  restart();
  EXPECT_EQ(change({{"max_players", 3}})["password"], true);
  EXPECT_EQ(map(), "training");
  write("tuning.toml", "");
  restart();
  EXPECT_EQ(setting("tuning")["value"], tuning.string());
  EXPECT_EQ(request("GET", "/api/rooms/cup").status, 200);
}

TEST_F(RoomSettings, AMapThatAnAdminAsksForIsPlayedOnceAndTheRotationGoesOn) {
  restart_with("map = ['arena', 'colosseum', 'crypt']");
  EXPECT_EQ(act("POST", "/api/rooms/main/map", R"({"map":"training"})")["rotation"].size(), 3U);
  kill_and_restart();
  EXPECT_EQ(map(), "training");
  EXPECT_EQ(next_map(), "colosseum");
  act("POST", "/api/rooms/main/map", R"({"map":"arena"})");
  EXPECT_EQ(map(), "arena");
  EXPECT_EQ(next_map(), "colosseum");
  EXPECT_EQ(next_map(), "crypt");
  EXPECT_EQ(act("POST", "/api/rooms/main/map", R"({"map":"oasis,training"})")["map"], "oasis");
  EXPECT_EQ(next_map(), "training");
}

TEST_F(RoomSettings, ANewRotationWaitsForTheNextMatchAlsoWhileOnlyBotsPlay) {
  restart_with("");
  EXPECT_EQ(change({{"map", "colosseum"}})["map"], "colosseum") << "nobody has played, so nothing is lost";
  change({{"bots", 2}});
  EXPECT_EQ(change({{"map", "training,crypt"}})["map"], "colosseum");
  EXPECT_EQ(next_map(), "training");
}

TEST_F(RoomSettings, AnEndlessMatchEndsWhenItNoLongerFits) {
  const auto is_endless = [&] { return harness.world().get<mastaba::Setup>(world_entity).endless; };
  arrive({.name = "Ada"});
  const std::uint32_t epoch = harness.room().epoch();
  change({{"map", "colosseum,arena"}});
  EXPECT_EQ(harness.room().epoch(), epoch);
  change({{"map", "colosseum"}});
  EXPECT_EQ(map(), "colosseum");
  change({{"endless", false}});
  EXPECT_FALSE(is_endless());

  change({{"endless", nullptr}, {"map", nullptr}});
  act("POST", "/api/rooms/main/map", R"({"map":"arena"})");
  restart();
  ASSERT_TRUE(is_endless());
  restart_with("");
  EXPECT_FALSE(is_endless());
  EXPECT_THAT(log(), HasSubstr("since its last match was endless"));
}

TEST_F(RoomSettings, NewTuningReachesEveryoneAtOnceAndTheMatchGoesOn) {
  toml += "tuning = 'tuning.toml'\nplayer_rooms = 1";
  write("tuning.toml", "");
  restart();
  const Client& ada = arrive({.name = "Ada"});
  const Client& cy = arrive({.name = "Cy", .room = new_private_room_name(), .map_to_open = ""});
  const EntityId hero = ada->self();
  const Tick before = harness.world().tick();
  write("tuning.toml", "[hero]\nhealth.max_points = 20");
  reload();
  ASSERT_TRUE(harness.all_play());
  EXPECT_EQ(ada->self(), hero);
  EXPECT_GT(harness.world().tick(), before);
  for (const Client* client : {&ada, &cy}) {
    EXPECT_EQ((*client)->received_world().get<tomb::Health>((*client)->self()).max_points, 20);
    EXPECT_EQ((*client)->stats().decode_errors, 0U);
  }

  write("tuning.toml", "[hero]\nhealth.max_points = 9");
  kill_and_restart();
  arrive({.name = "Bob"});
  EXPECT_THAT(heroes_max_health(), AllOf(SizeIs(2), Each(9)));
}

TEST_F(RoomSettings, ASaveKeepsItsTuningUnlessTheRoomNamesOne) {
  change({{"tuning", write("hard.toml", "[hero]\nhealth.max_points = 2")}});
  arrive({.name = "Ada"});
  save_as("hard");
  change({{"tuning", nullptr}});
  act("POST", "/api/rooms/main/load", R"({"name":"hard"})");
  restart();
  EXPECT_THAT(heroes_max_health(), ElementsAre(2));
  change({{"tuning", write("soft.toml", "[hero]\nhealth.max_points = 9")}});
  act("POST", "/api/rooms/main/load", R"({"name":"hard"})");
  EXPECT_THAT(heroes_max_health(), ElementsAre(9));
}

TEST_F(RoomSettings, AReloadFollowsAGoodFileAndKeepsTheOldAfterABadOne) {
  const Client& ada = arrive({.name = "Ada"});
  reload("endless = true\nbots = 2\npassword = 'new'\nport = 1\n[rooms.duel]");
  EXPECT_EQ(act("GET", "/api/rooms")["rooms"].size(), 2U);
  EXPECT_FALSE(arrive({.name = "Bob"}).playing());
  EXPECT_THAT(log(), HasSubstr("without a restart: port"));
  EXPECT_EQ(act("GET", "/api/settings")["server"]["port"]["value"], 27600);
  reload("endless = true\nbots = 5\n[rooms.duel]\nmap = 'nowhere'");
  EXPECT_EQ(harness.room().bots(), 2);
  EXPECT_THAT(log(), HasSubstr(R"(the old settings stay in force: room "duel")"));
  reload("endless = true");
  EXPECT_EQ(act("GET", "/api/rooms")["rooms"].size(), 1U);
  EXPECT_TRUE(ada.playing());
}

TEST_F(RoomSettings, AReloadReadsTheSecretsFilesAgain) {
  toml += "password_file = 'password'\nadmin_token_file = 'token'\n[rooms.cup]\npassword_file = 'cup'";
  write("password", "old\n");
  write("token", token);
  write("cup", "\xEF\xBB\xBFtwo  words\r\n");
  restart();
  EXPECT_TRUE(arrive({.room = "cup", .password = "two  words"}).playing());
  write("password", "new\n");
  write("token", "another token\n");
  reload();
  EXPECT_EQ(arrive({.password = "old"})->status().failure, SessionFailure::WrongPassword);
  EXPECT_TRUE(arrive({.password = "new"}).playing());
  EXPECT_EQ(request("GET", "/api/rooms").status, 401);
  EXPECT_EQ(request("GET", "/api/rooms", "", "another token").status, 200);

  write("password", "\n");
  reload();
  EXPECT_THAT(log(), HasSubstr("is empty"));
  EXPECT_EQ(arrive({})->status().failure, SessionFailure::PasswordNeeded);
}

TEST_F(RoomSettings, ADrainOutlastsACrashButNotAStop) {
  act("POST", "/api/drain");
  kill_and_restart();
  EXPECT_EQ(act("GET", "/api/drain")["draining"], true);
  EXPECT_FALSE(arrive({.name = "Bob"}).playing());
  restart();
  EXPECT_TRUE(arrive({.name = "Bob"}).playing());
}

TEST_F(RoomSettings, TheLimitOfPrivateRoomsForAnAddressOutlastsARestart) {
  restart_with(toml + "player_rooms = 10");
  harness.shared_ip = harness.network.new_address();
  const auto opens = [&] { return arrive({.room = new_private_room_name(), .map_to_open = ""}).playing(); };
  ASSERT_TRUE(opens() && opens());
  kill_and_restart();
  EXPECT_FALSE(opens());
  for (const SqlRow& room : query("SELECT settings FROM rooms"))
    EXPECT_THAT(room[0].text(), Not(HasSubstr(harness.shared_ip->ip_text())));
}

TEST(ConfigFile, TheSpellingAloneSaysWhetherAMapOrASaveIsAFile) {
  const TempFolder folder;
  const auto path = [&](const char* name) { return (folder / name).string(); };
  const auto read = [&](const char* key, const char* typed) {
    return Setting::json(setting_named(top_level_keys(), key).read(typed, folder.path()));
  };
  for (const char* name : {"crypt", "crypt,oasis", "sunday"}) write_file_atomically(folder / name, "");
  EXPECT_EQ(read("map", "crypt,oasis"), Json::array({"crypt", "oasis"}));
  EXPECT_EQ(read("map", "missing.tmx, ./a,b/c.tmx, crypt, ./crypt"),
            Json::array({path("missing.tmx"), path("a,b/c.tmx"), "crypt", path("crypt")}));
  EXPECT_EQ(read("load", "sunday"), "sunday");
  EXPECT_EQ(read("load", "sunday.previous"), "sunday.previous");
  EXPECT_EQ(read("load", "./sunday"), path("sunday"));
  EXPECT_EQ(read("load", "missing.mrec"), path("missing.mrec"));
}

TEST_F(RoomSettings, AStoredMapStaysTheFileThatItWas) {
  const std::filesystem::path file =
      write("v1.2,old/yard", read_file(REPOSITORY "/games/tomb/maps/arena.tmx", 1 << 20));
  std::filesystem::copy(REPOSITORY "/games/tomb/maps/tomb.tsx", file.parent_path());
  const Json room{{"origin", "admin"}, {"settings", {{"name", "cup"}, {"map", Json::array({file})}}}};
  restart([&] { write_file_atomically(folder / "rooms.json", Json{{"rooms", Json::array({room})}}.dump()); });
  EXPECT_EQ(act("GET", "/api/rooms/cup")["map"], "yard");
}

TEST(ConfigFile, AVariableWinsOverASecretsFileWhichThenNeedNotBeThere) {
  const TempFolder folder;
  write_file_atomically(folder / "server.toml", "password_file = 'missing'");
  EXPECT_THROW(read_config_file(folder / "server.toml", {}), InputError);
  EXPECT_EQ(
      read_config_file(folder / "server.toml", {{"password", std::string("given")}}).server.text("password"),
      "given");
}

}  // namespace
}  // namespace mastaba::test
