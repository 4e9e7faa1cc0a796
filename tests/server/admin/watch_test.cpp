// With the setting watch, rooms follow their files.

#include "net/protocol/invitation.hpp"
#include "server/settings/stage_watcher.hpp"
#include "tests/client/poll_until.hpp"
#include "tests/server/admin/operated.hpp"
#include "tests/support/yard_map.hpp"
#include "tomb/rules/health.hpp"

namespace mastaba::test {
namespace {

int max_health_of(const Stage& stage) {
  return stage.tuning().first_value<tomb::Health>(*stage.game().definition().player).max_points;
}

class WatchedStages : public testing::Test {
 protected:
  WatchedStages() {
    for (const std::string& map : files.maps) {
      write_file_atomically(map, yard_map(20));
      rotation.push_back(library.make_round(library.read_level(map), "", Tuning(tomb::game())));
    }
    watcher.watch({&files, 1});
    save("tuning.toml", "");
  }

  void save(const std::string& name, const std::string& text) {
    write_file_atomically(folder / name, text);
    for (int poll = 0; poll < FileWatch::polls_to_trust_status; ++poll) watcher.poll();
    // Each of several rooms asks.
    watcher.latest_rotation(files, rotation);
    rotation = watcher.latest_rotation(files, rotation);
  }
  const Level& level(std::size_t place) { return rotation.at(place).stage->level(); }

  TempFolder folder;
  const RotationFiles files{{folder / "a.tmx", folder / "b.tmx"}, "", folder / "tuning.toml"};
  std::vector<std::string> warnings;
  StageLibrary library{tomb::game(), [](LogLevel /*level*/, std::string_view /*line*/) {}};
  StageWatcher watcher{library, [this](LogLevel level, std::string_view line) {
                         if (level == LogLevel::Warning) warnings.emplace_back(line);
                       }};
  std::vector<Round> rotation;
};

TEST_F(WatchedStages, ASaveThatChangesNothingKeepsTheStage) {
  const std::shared_ptr<const Stage> stage = rotation[0].stage;
  save("a.tmx", yard_map(20) + "\n");
  save("tuning.toml", "# nothing yet");
  EXPECT_EQ(rotation[0].stage, stage);
  EXPECT_FALSE(watcher.latest_match(files.maps[0], rotation[0], stage->tuning()));
}

TEST_F(WatchedStages, ABrokenFileIsReportedOnceAndHoldsUpNoOther) {
  save("a.tmx", "<map");
  save("b.tmx", yard_map(21, R"(<object type="guard" x="900" y="16"/>)"));
  save("tuning.toml", "hero.health.max_points = 11");
  save("tuning.toml", "hero.health.max_pints = 12");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.tmx\" is broken"), HasSubstr("outside the map"),
                                    HasSubstr("max_pints")));
  EXPECT_THAT(warnings, Each(Not(HasSubstr("\n"))));
  EXPECT_EQ(level(1).width_tiles, 20);
  save("b.tmx", yard_map(22));
  EXPECT_EQ(level(1).width_tiles, 22);
  for (const Round& round : rotation) EXPECT_EQ(max_health_of(*round.stage), 11);
}

TEST_F(WatchedStages, AMatchNeedsAMapThatItsOwnModeCanPlay) {
  const Round raid{rotation[0].stage, tomb::raid_mode};
  save("a.tmx", yard_map(21));
  EXPECT_EQ(level(0).width_tiles, 21);
  EXPECT_FALSE(watcher.latest_match(files.maps[0], raid, raid.stage->tuning()));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("the map has no exit")));
}

TEST_F(WatchedStages, TilesetsTemplatesAndImagesCount) {
  const auto tileset = [](const std::string& name) {
    return "<tileset name='" + name +
           "' tilewidth='16' tileheight='16' columns='1'><image source='tiles.png'/></tileset>";
  };
  save("art/tiles.tsx", tileset("old"));
  save("foe.tx", "<template><object type='guard'/></template>");
  save("a.tmx", yard_map(20, "<object template='foe.tx' x='200' y='192'/>",
                         "<tileset firstgid='1' source='art/tiles.tsx'/>"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("will not be drawn")));
  save("art/tiles.tsx", tileset("new"));
  EXPECT_EQ(level(0).tilesets.at(0).name, "new");
  save("foe.tx", "<template><object type='ankh'/></template>");
  EXPECT_EQ(level(0).objects.at(1).traits.class_name, "ankh");
  save("art/tiles.png", read_file(REPOSITORY "/games/tomb/maps/tomb.png", 1 << 20));
  EXPECT_THAT(level(0).tilesets.at(0).image, testing::StartsWith("data:"));
}

class WatchedRooms : public Operated {
 protected:
  WatchedRooms() {
    for (const char* map : {"yard.tmx", "later.tmx", "other.tmx"}) write(map, yard_map(20));
    write("tuning.toml", "");
  }

  [[nodiscard]] bool eventually(const std::function<bool()>& done) {
    return poll_until([&] {
      harness.tick();
      return done();
    });
  }
  int width_in(const std::string& room) { return harness.server->room(room)->stage()->level().width_tiles; }
};

TEST_F(WatchedRooms, EveryRoomOnAFileFollowsIt) {
  restart_with(
      "watch = true\nendless = true\nmap = ['yard.tmx', 'later.tmx']\ntuning = 'tuning.toml'\n"
      "player_rooms = 2\nplayer_room_maps = ['yard.tmx']\n[rooms.asleep]\nmap = 'yard.tmx'\n");
  const Client& client = arrive({.name = "Nefer", .room = "main"});
  const EntityId hero = client->self();
  const_cast<WorldState&>(harness.world()).get<Score>(hero).points = 5;
  act("POST", "/api/rooms", Json{{"name", "added"}, {"map", etc / "other.tmx"}, {"bots", 1}}.dump());
  const Client& opener = arrive({.name = "Ipy", .room = new_private_room_name(), .map_to_open = "yard"});
  harness.run(2 * ticks_per_second);
  const Vec2 place = harness.world().position(hero);

  write("yard.tmx", yard_map(21));
  write("later.tmx", yard_map(22));
  write("other.tmx", yard_map(23));
  write("tuning.toml", "hero.health.max_points = 11");
  const auto has_followed = [](const Client& one) {
    return one.playing() && one->stage()->level().width_tiles == 21 && max_health_of(*one->stage()) == 11;
  };
  ASSERT_TRUE(eventually([&] {
    return has_followed(client) && has_followed(opener) && width_in("asleep") == 21 &&
           width_in("added") == 23 &&
           harness.room().options().rotation.at(1).stage->level().width_tiles == 22;
  })) << log();
  EXPECT_EQ(client->self(), hero);
  EXPECT_EQ(harness.world().position(hero), place);
  EXPECT_EQ(harness.world().get<Score>(hero).points, 5);
  EXPECT_EQ(harness.world().get<tomb::Health>(hero).points(), 11);
  EXPECT_TRUE(has_followed(arrive({.name = "Tiy", .room = new_private_room_name(), .map_to_open = "yard"})));
  end_match();
  EXPECT_EQ(width_in("main"), 22);
}

TEST_F(WatchedRooms, AMapThatAnAdminPlaysOnceIsFollowedToo) {
  restart_with("watch = true\nbots = 1\n");
  act("POST", "/api/rooms/main/map", Json{{"map", etc / "other.tmx"}}.dump());
  write("other.tmx", yard_map(21));
  EXPECT_TRUE(eventually([&] { return width_in("main") == 21; })) << log();
}

TEST_F(WatchedRooms, ARecoveredMatchCatchesUpWithItsFile) {
  restart_with("watch = true\nbots = 1\nmap = 'yard.tmx'\n");
  restart([this] { write("yard.tmx", yard_map(21)); });
  EXPECT_THAT(log(), HasSubstr("is recovered"));
  EXPECT_TRUE(eventually([&] { return width_in("main") == 21; })) << log();
}

}  // namespace
}  // namespace mastaba::test
