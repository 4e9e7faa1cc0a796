// Nothing that a server stores is lost in silence, and no request waits for another.

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <future>

#include "record/playback.hpp"
#include "record/verify.hpp"
#include "tests/server/admin/operated.hpp"

namespace mastaba::test {
namespace {

class Durability : public Operated {
 protected:
  std::vector<RecordingFile> recordings() {
    game_host->data_folder().archive().wait();
    return list_recordings(folder / "recordings");
  }
  void leave(const Client& client) {
    client->leave();
    harness.run(30 * ticks_per_second);
  }
};

TEST_F(Durability, ALoadedSaveGoesOnAfterAStopUntilFreshOrAnotherSaveTakesItsName) {
  restart_with("map = 'crypt'\n[rooms.other]\nmap = 'oasis'");
  arrive({.name = "Ada"});
  save_as("sunday");
  const Tick saved_tick = harness.world().tick();
  restart_with("load = 'sunday'\n[rooms.other]\nmap = 'oasis'");
  harness.run(600);
  save_as("sunday");
  harness.run(600);
  const Tick stopped_tick = harness.world().tick();
  toml.replace(toml.find("sunday"), 1, "S");
  restart();
  EXPECT_GT(harness.world().tick(), stopped_tick);

  const std::string going_on = std::exchange(toml, "fresh = true\nload = 'sunday.previous'");
  restart();
  EXPECT_LE(harness.world().tick(), saved_tick + 1);
  restart_with(going_on);
  act("POST", "/api/rooms/other/save", R"({"name":"sunday"})");
  restart();
  EXPECT_EQ(map(), "oasis");
}

TEST_F(Durability, ARoomThatNamesNoMapStaysOnItsSavesAndAReplacedSaveIsKeptOnce) {
  restart_with("map = 'crypt'");
  for (int times = 0; times < 3; ++times) save_as("sunday");
  const Json saves = act("GET", "/api/saves")["saves"];
  ASSERT_THAT(saves, SizeIs(2));
  EXPECT_EQ(saves[1]["name"], "sunday.previous");
  EXPECT_EQ(saves[1]["room"], "main");
  EXPECT_EQ(saves[1]["map"], "crypt");
  EXPECT_NEAR(saves[1]["saved_unix_s"].get<double>(), static_cast<double>(unix_time_s()), 300);
  EXPECT_EQ(request("POST", "/api/rooms/main/save", R"({"name":"sunday.previous"})").status, 400);

  restart_with("load = 'sunday'");
  act("POST", "/api/rooms/main/map", R"({"map":"colosseum"})");
  EXPECT_EQ(act("GET", "/api/rooms/main")["rotation"], Json::array({"crypt"}));
  end_match();
  restart();
  end_match();
  EXPECT_FALSE(harness.room().checkpoint().room.from_save);
  EXPECT_EQ(map(), "crypt");
}

TEST_F(Durability, ASaveThatFailsLeavesBothEarlierOnes) {
  const auto bytes = [&](const char* name) {
    return read_file(folder / "saves" / name, max_recording_bytes);
  };
  save_as("one");
  save_as("one");
  const std::array before{bytes("one.mrec"), bytes("one.previous.mrec")};
  Checkpoint unfit = harness.room().checkpoint();
  Random random{harness.seed};
  while (unfit.room.name.size() < 200'000) unfit.room.name += static_cast<char>(random.between('a', 'z'));
  rlimit limit{};
  ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &limit), 0);
  const rlimit low{100'000, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &low), 0);
  EXPECT_THROW(game_host->data_folder().saves().write(unfit, "one"), InputError);
  ::setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(before == (std::array{bytes("one.mrec"), bytes("one.previous.mrec")}));
  EXPECT_EQ(request("POST", "/api/rooms/main/save", R"({"name":"one.previous.mrec.mrec"})").status, 400);
}

TEST_F(Durability, AnAdminsLoadOutlastsACrashWhileTheFlagsNameAnotherSave) {
  save_as("sunday");
  act("POST", "/api/rooms/main/map", R"({"map":"oasis"})");
  save_as("monday");
  restart_with(toml + "load = 'sunday'");
  act("POST", "/api/rooms/main/load", R"({"name":"monday"})");
  kill_and_restart();
  EXPECT_EQ(map(), "oasis");
}

TEST_F(Durability, AnAdminsChangeHoldsAtOnceAndIsStoredWhenItCanBe) {
  const Client& ada = arrive({.name = "Ada"});
  std::unique_ptr<SqliteConnection> lock = lock_database();
  act("POST", "/api/bans", R"({"player":"Ada"})");
  act("PATCH", "/api/rooms/main", R"({"password":"sesame"})");
  EXPECT_FALSE(ada.playing());
  EXPECT_EQ(metric("mastaba_unstored_files"), 2);
  EXPECT_EQ(metric("mastaba_database_healthy"), 0);
  EXPECT_THAT(
      log(),
      HasSubstr(
          "bans and mutes are kept, and stored as soon as the database takes them: database is locked"));
  lock.reset();
  while (metric("mastaba_unstored_files") > 0) harness.run(1);
  kill_and_restart();
  EXPECT_THAT(arrive({.name = "Ada", .password = "sesame"})->status().message, HasSubstr("banned"));
  EXPECT_EQ(arrive({.name = "Bob"})->status().failure, SessionFailure::PasswordNeeded);
}

TEST_F(Durability, WhatALockedDatabaseHadNotTakenOutlastsTheServer) {
  arrive({.name = "Ada"});
  act("POST", "/api/bans", R"({"address":"198.51.100.7"})");
  act("POST", "/api/rooms", R"({"name":"closed"})");
  std::unique_ptr<SqliteConnection> lock = lock_database();
  act("POST", "/api/bans", R"({"address":"198.51.100.8","reason":"Zo\u00eb's \"own\""})");
  act("DELETE", "/api/bans/1");
  act("PATCH", "/api/rooms/main", R"({"password":"sesame"})");
  act("DELETE", "/api/rooms/closed");
  const Json bans = act("GET", "/api/bans");
  restart([&] { lock.reset(); });
  EXPECT_EQ(harness.server->room("closed"), nullptr);
  EXPECT_EQ(act("GET", "/api/bans"), bans);
  EXPECT_EQ(arrive({.name = "Bob"})->status().failure, SessionFailure::PasswordNeeded);
  EXPECT_EQ(act("POST", "/api/bans", R"({"address":"198.51.100.9"})")["id"], 3);

  act("PATCH", "/api/rooms/main", R"({"password":null})");
  restart();
  EXPECT_TRUE(arrive({.name = "Eve"}).playing());
}

TEST_F(Durability, AUsedFolderRefusesAMissingKeyOrAnother) {
  const auto refusal = ThrowsMessage<InputError>(AllOf(HasSubstr("Restore the key"), HasSubstr("--new-key")));
  std::filesystem::remove(folder / "server.key");
  EXPECT_THAT([&] { restart(); }, refusal);
  EXPECT_FALSE(std::filesystem::exists(folder / "server.key"));
  key_choice.file = write("other.key", key_text({64}));
  EXPECT_THAT([&] { restart(); }, refusal);
  key_choice.starts_over = true;
  restart();
  key_choice.starts_over = false;
  restart();
  EXPECT_TRUE(arrive({}).playing());
}

TEST_F(Durability, ALoadThatFailsLeavesTheRoomRecorded) {
  arrive({.name = "Ada"});
  write_file_atomically(folder / "saves" / "torn.mrec", "MREC");
  EXPECT_EQ(request("POST", "/api/rooms/main/load", R"({"name":"torn"})").status, 400);
  EXPECT_EQ(act("GET", "/api/saves")["saves"][0]["map"], nullptr);
  save_as("whole");
  act("POST", "/api/rooms/main/load", R"({"name":"whole"})");
  harness.run(120);
  const Tick killed_tick = harness.world().tick();
  kill_and_restart();
  EXPECT_GE(harness.world().tick(), killed_tick - Recorder::ticks_in_piece);
}

TEST_F(Durability, AStrangerGetsANewMatchAndOneOfItsOwnPlayersGoesOn) {
  restart_with("map = ['crypt', 'oasis']");
  harness.second_windows = {{"Eve", "Ada"}};
  leave(arrive({.name = "Ada"}));
  kill_and_restart();
  const std::uint32_t epoch = harness.room().epoch();
  leave(arrive({.name = "Eve"}));
  EXPECT_EQ(harness.room().epoch(), epoch);
  arrive({.name = "Stranger"});
  EXPECT_EQ(harness.room().epoch(), epoch + 1);
  EXPECT_EQ(map(), "crypt");
  arrive({.name = "Another"});
  EXPECT_EQ(harness.room().epoch(), epoch + 1);
}

TEST_F(Durability, NoStrangerEndsAnEndlessMatch) {
  leave(arrive({.name = "Ada"}));
  const std::uint32_t epoch = harness.room().epoch();
  arrive({.name = "Stranger"});
  EXPECT_EQ(harness.room().epoch(), epoch);
}

TEST_F(Durability, AnUnusedRoomWritesNoFileAndRoomsShareTheirLevel) {
  restart_with(toml + "[rooms.duel-1]");
  act("POST", "/api/rooms", R"({"name":"cup"})");
  harness.run(120);
  restart();
  EXPECT_THAT(recordings(), IsEmpty());
  EXPECT_EQ(harness.server->room("cup")->stage(), harness.room().stage());
  arrive({.name = "Ada", .room = "duel-1"});
  ASSERT_THAT(recordings(), SizeIs(1));
  const Json listed = act("GET", "/api/recordings")["recordings"][0];
  EXPECT_THAT(listed["name"].get<std::string>(), testing::StartsWith("duel-1-"));
  EXPECT_EQ(listed["room"], "duel-1");
}

TEST_F(Durability, AMatchThatWasLeftBehindDoesNotComeBack) {
  act("POST", "/api/rooms", R"({"name":"cup","bots":1})");
  act("PATCH", "/api/rooms/main", R"({"bots":1})");
  act("PATCH", "/api/rooms/main", R"({"bots":0})");
  harness.run(600);
  act("DELETE", "/api/rooms/cup");
  act("POST", "/api/rooms", R"({"name":"cup","unlisted":true})");
  restart();
  EXPECT_LT(harness.server->room("cup")->world().tick(), 600);
  restart_with(toml + "fresh = true");
  restart_with("endless = true");
  EXPECT_LT(harness.world().tick(), 600);
}

TEST_F(Durability, AStartRemovesWhatAKillLeftHalfWritten) {
  const std::array leftovers{folder / ".mastaba-7-0.tmp", folder / "saves" / ".mastaba-7-1.tmp"};
  for (const std::filesystem::path& file : leftovers) write_file_atomically(file, "half");
  restart();
  for (const std::filesystem::path& file : leftovers) EXPECT_FALSE(std::filesystem::exists(file)) << file;
}

TEST_F(Durability, NoRequestWaitsForOneWhoseFileIsSlow) {
  const Client& ada = arrive({.name = "Ada"});
  const std::filesystem::path pipe = etc / "slow.toml";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  std::future<HttpResponse> slow = std::async(std::launch::async, [&] {
    return HttpClient(http, std::chrono::seconds{60}, token)
        .send("PATCH", "/api/rooms/main", Json{{"tuning", pipe}}.dump());
  });
  // Opening it returns once the server has begun to read.
  std::ofstream writer;
  tick_until_done([&] { writer.open(pipe); });
  EXPECT_EQ(request("PATCH", "/api/rooms/main", R"({"max_players":5})").status, 200);
  EXPECT_EQ(request("POST", "/api/kick", R"({"player":"Ada"})").status, 200);
  writer.close();
  tick_until_done([&] { slow.wait(); });
  // A request that had waited for it would have ended only with its refusal, after the time allowed for a
  // pipe.
  EXPECT_EQ(slow.get().status, 200);
  harness.run(20);
  EXPECT_FALSE(ada.playing());
  EXPECT_EQ(harness.room().options().max_players, 5);
}

// The release's own server made the files in fixtures/, with these players, and was then killed. They never
// change.
class FirstRelease : public Operated {
 protected:
  void start_on_its_folder(const std::string& configuration) {
    toml = "seed = 1\nplayer_rooms = 2\n" + configuration;
    restart([&] {
      std::filesystem::remove_all(folder.path());
      std::filesystem::copy(REPOSITORY "/tests/server/admin/fixtures/played-1", folder.path(),
                            std::filesystem::copy_options::recursive);
      write_file_atomically(folder / "admin.token", token);
    });
  }
};

TEST_F(FirstRelease, ItsDataFolderOpensWholeAndEachPlayerGetsTheSameHero) {
  start_on_its_folder("map = 'crypt'");
  // Its server was killed at tick 616, and under other rules a match goes on from the last keyframe.
  EXPECT_EQ(harness.world().tick(), 600 + 1);
  EXPECT_THAT(log(), Not(HasSubstr("0123456789abcdef")));
  const Json settings = act("GET", "/api/rooms/main")["settings"];
  EXPECT_EQ(settings["max_players"], Json({{"value", 7}, {"text", "7"}, {"layer", "admin"}}));
  EXPECT_EQ(settings["bots"]["layer"], "default");
  EXPECT_EQ(arrive({.name = "Stranger"})->status().failure, SessionFailure::PasswordNeeded);

  const Client& ada = arrive({.name = "Ada", .password = "sesame"});
  EXPECT_EQ(ada->self(), (EntityId{63, 1}));
  EXPECT_EQ(state_of(harness.world(), ada->self()).name, "God");
  const Client& bob = arrive({.name = "Bob", .password = "sesame"});
  EXPECT_EQ(bob->self(), (EntityId{61, 1}));
  bob->say("hello");
  EXPECT_THAT(chat_of(bob), ElementsAre("server: that was not sent: you are muted"));
  const Client& cy = arrive({.name = "Cy", .room = "0123456789abcdef"});
  EXPECT_EQ(cy->self(), (EntityId{23, 1}));

  harness.second_windows = {{"Eve", "Mallory"}};
  for (const char* name : {"Mallory", "Eve"})
    EXPECT_EQ(arrive({.name = name, .password = "sesame"})->status().message,
              "you are banned from this server: cheats");
  EXPECT_EQ(database_bytes().find("0123456789abcdef"), std::string::npos);
  restart();
  EXPECT_TRUE(harness.run_until([&] { return cy->stats().resumed == 2; }));
  for (const char* name : {"bans.json", "rooms.json"}) {
    EXPECT_FALSE(std::filesystem::exists(folder / name));
    EXPECT_EQ(
        read_file(folder / "imported" / name, 1 << 20),
        read_file(std::filesystem::path(REPOSITORY "/tests/server/admin/fixtures/played-1") / name, 1 << 20));
  }
}

TEST_F(FirstRelease, AFileThatWasImportedButNotYetMovedIsNotImportedAgain) {
  start_on_its_folder("map = 'crypt'");
  const Json bans = act("GET", "/api/bans")["bans"];
  ASSERT_THAT(bans, SizeIs(1));
  act("DELETE", "/api/bans/" + bans[0]["id"].dump());
  restart([&] { std::filesystem::rename(folder / "imported" / "bans.json", folder / "bans.json"); });
  EXPECT_THAT(act("GET", "/api/bans")["bans"], IsEmpty());
  EXPECT_THAT(act("GET", "/api/mutes")["mutes"], SizeIs(1));
  EXPECT_FALSE(std::filesystem::exists(folder / "bans.json"));
}

TEST_F(FirstRelease, ItsSaveKnowsItsPlayersAndItsRecordingsPlay) {
  start_on_its_folder("load = 'sunday'");
  EXPECT_EQ(harness.world().tick(), 530);
  EXPECT_EQ(arrive({.name = "Ada", .password = "sesame"})->self(), (EntityId{63, 1}));
  for (const RecordingFile& file :
       list_recordings(REPOSITORY "/tests/server/admin/fixtures/played-1/recordings")) {
    const Recording recording = Recording::read(file.path);
    Playback playback(tomb::game(), recording);
    int ticks = 0;
    while (playback.advance()) ++ticks;
    EXPECT_GT(ticks, 500);
    EXPECT_EQ(playback.tick(), recording.segments().back().last_tick);
  }
}

}  // namespace
}  // namespace mastaba::test
