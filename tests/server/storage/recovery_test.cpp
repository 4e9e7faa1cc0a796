#include <random>

#include "record/file_encoder.hpp"
#include "record/format/chunks.hpp"
#include "record/verify.hpp"
#include "tests/server/storage/hosting.hpp"

namespace mastaba::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

bool is_held(Harness& harness) { return harness.world().get<Clock>(world_entity).held; }

void join_players(Hosting& hosting, int count) {
  for (int i = 0; i < count; ++i) hosting.harness.let_play(hosting.harness.join(), BrainKind::Play);
  ASSERT_TRUE(hosting.harness.all_play());
  hosting.run(60);
}

TEST(Recovery, AKilledServerGoesOnWhereItWasAndEveryoneGetsTheirHeroBack) {
  Hosting hosting(room_of_bots(2), {.delay = 30ms, .loss = 0.05});
  Harness& harness = hosting.harness;
  join_players(hosting, 4);
  hosting.reconfigure = [](RoomOptions& next) { next.max_players = 1; };
  std::mt19937 random(harness.seed);
  for (std::uint64_t kills = 1; kills <= 4; ++kills) {
    hosting.run(static_cast<int>(random() % 400));
    const Tick killed_at = harness.world().tick();
    std::map<Tick, WorldState> last;
    for (Tick tick = killed_at - 5; tick <= killed_at; ++tick) last.emplace(tick, harness.world_at(tick));
    std::vector<EntityId> heroes;
    for (const Client& client : harness.clients) heroes.push_back(client->self());

    hosting.kill_and_restart();
    ASSERT_TRUE(last.contains(harness.world().tick()));
    EXPECT_TRUE(harness.world() == last.at(harness.world().tick()));
    const auto is_back = [&](const Client& client) { return client->stats().resumed == kills; };
    ASSERT_TRUE(harness.run_until(
        [&] { return std::ranges::all_of(harness.clients, is_back) && !is_held(harness); }, 5));
    for (std::size_t i = 0; i < heroes.size(); ++i) EXPECT_EQ(harness.clients[i]->self(), heroes[i]);
    hosting.run(10);
  }
}

TEST(Recovery, AKillBetweenTwoMapsCostsLittleMoreThanAnother) {
  Hosting hosting(endless_room(tomb_level()), {.delay = 75ms});
  Harness& harness = hosting.harness;
  join_players(hosting, 1);
  const Client& client = harness.clients[0];
  harness.server->change_room(endless_room(tomb_level()), /*starts_anew=*/true);
  ASSERT_TRUE(harness.run_until([&] { return !client->has_world(); }, 1));
  hosting.kill_and_restart();
  EXPECT_TRUE(harness.run_until([&] { return client->has_world(); }, 4));
}

TEST(Recovery, TheWorldWaitsForItsPlayersButNotForEver) {
  Hosting hosting(endless_room(tomb_level("crypt")));
  Harness& harness = hosting.harness;
  join_players(hosting, 2);
  hosting.run(200);
  for (Client& client : harness.clients) client.frame_ticks = 0;
  const EntityId absent = harness.clients[1]->self();
  hosting.kill_and_restart();
  const WorldState recovered = harness.world();
  hosting.run(600);
  hosting.kill_and_restart();
  hosting.run(60);
  EXPECT_LE(harness.world().now() - recovered.now(), 1);
  recovered.each(
      [&](EntityId entity) { EXPECT_TRUE(harness.world().position(entity) == recovered.position(entity)); });

  harness.clients[0].frame_ticks = 1;
  harness.clients[0].input = {};
  ASSERT_TRUE(harness.run_until([&] { return !is_held(harness); }, 6));
  harness.events.clear();
  hosting.run(600);
  for (const TimedEvent& timed : harness.events) {
    EXPECT_FALSE(timed.event.subject == absent &&
                 tomb::game().events().types[timed.event.type].name == "damaged");
  }
  EXPECT_TRUE(harness.world().alive(absent));
  hosting.run(Room::resume_ticks);
  EXPECT_FALSE(harness.world().alive(absent));
}

TEST(Recovery, AStopLosesNoTickAndTellsClientsToWait) {
  Hosting hosting(endless_room(tomb_level()));
  Harness& harness = hosting.harness;
  join_players(hosting, 1);
  hosting.run(3);
  const WorldState last = harness.world();
  harness.server->shut_down();
  harness.run(5);
  EXPECT_EQ(harness.clients[0]->status().state, SessionState::Reconnecting);
  hosting.stop_and_restart();
  EXPECT_TRUE(harness.world() == last);
  EXPECT_FALSE(Recording::read(hosting.data.recordings().at(0).path).truncated());
  EXPECT_TRUE(harness.all_play(5));
}

TEST(Recovery, TheOperatorsNewChoicesHold) {
  Hosting hosting(room_of_bots(3));
  Harness& harness = hosting.harness;
  hosting.run(20);

  const Round retuned = round_on(tomb_level(), {{"arena.score_limit", 77}});
  hosting.reconfigure = [&](RoomOptions& next) {
    next.rotation = {retuned};
    next.bots.count = 1;
  };
  hosting.stop_and_restart();
  hosting.run(1);
  EXPECT_EQ(harness.world().tick(), 21);
  EXPECT_EQ(harness.room().stage(), retuned.stage);
  EXPECT_THAT(harness.server->report(harness.room()).players, testing::SizeIs(1));

  hosting.reconfigure = [](RoomOptions& next) {
    next.rotation = {round_on(tomb_level("arena", /*peaceful=*/true))};
  };
  hosting.stop_and_restart();
  EXPECT_TRUE(harness.room().stage()->level() == tomb_level());
  EXPECT_THAT(hosting.data.log.text(), HasSubstr(R"(the map "arena" has changed)"));

  hosting.reconfigure = [](RoomOptions& next) { next.rotation = {round_on(tomb_level("crypt"))}; };
  hosting.stop_and_restart();
  EXPECT_EQ(harness.room().stage()->level().name, "crypt");
  hosting.run(20);
  hosting.start.fresh = true;
  hosting.stop_and_restart();
  EXPECT_EQ(harness.world().tick(), 0);
}

TEST(Recovery, ADamagedFileIsUsedAsFarAsItGoesAndMovedAside) {
  Hosting hosting(endless_room(tomb_level()));
  hosting.run(100);
  hosting.stop_and_restart();
  hosting.run(100);
  std::string spoilt;
  std::filesystem::path file;
  const auto spoil_newest = [&](std::size_t from_end_bytes) {
    hosting.reconfigure = [&, from_end_bytes](RoomOptions& /*next*/) {
      file = hosting.data.recordings().back().path;
      spoilt = read_file(file, max_recording_bytes);
      spoilt.replace(spoilt.size() - std::min(from_end_bytes, spoilt.size()), 20, 20, 'x');
      write_file_atomically(file, spoilt);
    };
    hosting.kill_and_restart();
    EXPECT_EQ(read_file(hosting.data.path() / "damaged" / file.filename(), max_recording_bytes), spoilt);
    EXPECT_THAT(hosting.data.log.text(), HasSubstr(file.filename().string() + "\" is damaged"));
  };
  spoil_newest(200);
  EXPECT_GT(hosting.harness.world().tick(), 150);
  EXPECT_LT(hosting.harness.world().tick(), 200);
  spoil_newest(max_recording_bytes);
  EXPECT_EQ(hosting.harness.world().tick(), 100);
}

TEST(Recovery, AFileFromANewerVersionIsLeftAlone) {
  Hosting hosting(endless_room(tomb_level()));
  hosting.run(10);
  const std::filesystem::path newer = hosting.data.path() / "recordings" / recording_file_name("main", 50, 0);
  write_file_atomically(newer, recording_header(recording_format_version + 1));
  hosting.stop_and_restart();
  EXPECT_THAT(hosting.data.log.text(), HasSubstr("format version 2"));
  EXPECT_TRUE(std::filesystem::exists(newer));
}

TEST(Recovery, AMatchOverABadLinkVerifies) {
  Hosting hosting(endless_room(tomb_level()),
                  {.delay = 120ms, .jitter = 60ms, .loss = 0.2, .duplication = 0.2});
  Harness& harness = hosting.harness;
  join_players(hosting, 3);
  for (const bool on : {true, false}) {
    harness.room().submit(tomb::game().command(SetGod{on}, harness.clients[0]->self()));
    harness.room().submit(tomb::game().command(SetPaused{on}));
    harness.let_play(harness.join(), BrainKind::Load);
    hosting.run(300);
  }
  harness.clients[1]->leave();
  hosting.run(300);
  harness.server->shut_down();
  hosting.data.archive().wait();
  const Recording recording = Recording::read(hosting.data.recordings().back().path);
  const Verdict verdict = verify_recording(tomb::game(), recording);
  EXPECT_EQ(verdict.problem, "");
  EXPECT_EQ(verdict.ticks, harness.world().tick());
  EXPECT_EQ(recording.segments().back().hash, harness.world().hash());
}

TEST(SavedRooms, ARaidGoesOnAnotherDayWithTheSamePlayers) {
  Hosting hosting(endless_room(tomb_level("crypt")));
  Harness& harness = hosting.harness;
  join_players(hosting, 2);
  hosting.run(300);
  const WorldState saved = harness.world();
  const std::array heroes{harness.clients[0]->self(), harness.clients[1]->self()};
  hosting.data.data_folder().saves().write(harness.room().checkpoint(), "Crypte d’Éric");
  for (Client& client : harness.clients) client.frame_ticks = 0;

  hosting.reconfigure = [](RoomOptions& next) { next.rotation = {round_on(tomb_level())}; };
  hosting.start.load = " crypte d’E\xcc\x81ric";
  hosting.stop_and_restart();
  EXPECT_TRUE(harness.world() == saved);
  hosting.run(Room::resume_ticks + 60);
  harness.clients[0].frame_ticks = 1;
  hosting.run(600);
  EXPECT_FALSE(is_held(harness));

  const Tick before_crash = harness.world().tick();
  hosting.kill_and_restart();
  EXPECT_GE(harness.world().tick(), before_crash - 5) << "it went back to the save";
  harness.clients[1].frame_ticks = 1;
  hosting.run(300);
  EXPECT_EQ(harness.clients[0]->self(), heroes[0]);
  EXPECT_EQ(harness.clients[1]->self(), heroes[1]);
  EXPECT_TRUE(harness.world().get<Player>(heroes[1]).connected);
}

TEST(SavedRooms, SpellingAloneTellsANameFromAPath) {
  const TempFolder folder;
  Saves saves(tomb::game(), folder / "saves");
  const auto stage = round_on(tomb_level()).stage;
  const auto at_tick = [&](Tick tick) { return Checkpoint{stage, create_world(*stage, {}, 1, tick)}; };
  saves.write(at_tick(1), "sunday");
  for (const char* file : {"sunday", "sunday.mrec", "monday"})
    write_file_atomically(folder / file, encode_save(at_tick(2)));
  const std::filesystem::path working_folder = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  const auto tick_of = [&](const char* text) { return saves.read(text).checkpoint.world.tick(); };
  EXPECT_THAT((std::array{tick_of("sunday"), tick_of("./sunday"), tick_of("sunday.mrec")}),
              testing::ElementsAre(1, 2, 2));
  EXPECT_THAT([&] { tick_of("monday"); },
              testing::ThrowsMessage<InputError>(HasSubstr("give a path that holds a slash")));
  std::filesystem::current_path(working_folder);
}

TEST(SavedRooms, ANameNeverLeavesTheFolder) {
  for (const char* name : {"../up", "a/b", "a\\b", "", " ", ".hidden", ".."})
    EXPECT_THROW(save_name(name), InputError) << name;
  EXPECT_THROW(save_name(std::string(65, 'x')), InputError);
  EXPECT_EQ(recording_file_name("../A b-é", 7, 0), "%2E%2E%2Fa%20b-%C3%A9-000007-19700101-000000.mrec");
}

}  // namespace
}  // namespace mastaba::test
