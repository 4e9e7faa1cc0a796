#include "client/lobby/local_host.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <list>

#include "client/lobby/udp_server_finder.hpp"
#include "mastaba/sim/actor.hpp"
#include "platform/files.hpp"
#include "record/recording.hpp"
#include "tests/client/lobby/loopback_server.hpp"
#include "tests/client/lobby/test_lan.hpp"
#include "tests/client/poll_until.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/yard_map.hpp"
#include "tomb/rules/health.hpp"

namespace mastaba::test {
namespace {

using HostState = OwnServerStatus::State;
using testing::HasSubstr;

class Hosting : public testing::Test {
 protected:
  [[nodiscard]] bool eventually(const std::function<bool()>& done) {
    return poll_until([&] {
      now += time_of_tick(1);
      for (LocalHost& host : hosts) host.update(now);
      for (ClientSession& visitor : visitors) visitor.update(now, [] { return Payload{}; });
      return done();
    });
  }
  LocalHost& start(OwnServerOptions options, const Game& game = tomb::game()) {
    LocalHost& host = hosts.emplace_back(game, bots, std::move(options), data);
    host.update(now);
    return host;
  }
  std::string failure_to_host(OwnServerOptions options) {
    const OwnServerStatus status = start(std::move(options)).status();
    return status.state == HostState::Failed ? status.message : "it runs";
  }
  ClientSession& join(std::unique_ptr<Transport> transport, const Address& server, SessionOptions options) {
    transports.push_back(std::move(transport));
    ClientSession& session =
        visitors.emplace_back(tomb::game(), *transports.back(), server, std::move(options));
    EXPECT_TRUE(
        eventually([&] { return session.has_world() || session.status().state == SessionState::Failed; }));
    return session;
  }
  ClientSession& join_in_memory(LocalHost& host) {
    return join(host.make_transport(std::make_shared<LinkConditions>()), OwnServer::address,
                {.objection = objection_unless(host.status().key)});
  }
  ClientSession& join_as_guest(const LocalHost& host, SessionOptions options = {}) {
    return join(make_enet_client(), host.status().guest_address.value(), std::move(options));
  }

  TempFolder folder;
  std::filesystem::path data = folder.path();
  BotSupport bots = tomb::bots();
  std::optional<Game> own_game;
  Time now{};
  std::list<LocalHost> hosts;
  std::vector<std::unique_ptr<Transport>> transports;
  std::list<ClientSession> visitors;
};

TEST_F(Hosting, AWatchedMatchFollowsItsFilesWithThreadsAndWithout) {
  const std::string map = folder / "yard.tmx";
  const std::string tuning = folder / "tuning.toml";
  for (const std::filesystem::path& kept_in : {folder.path(), std::filesystem::path()}) {
    write_file_atomically(map, yard_map(20));
    write_file_atomically(tuning, "hero.health.max_points = 11");
    data = kept_in;
    LocalHost& host = start({.map = map, .tuning = tuning, .watch = true});
    const ClientSession& session = join_in_memory(host);
    const auto plays_with = [&](int width_tiles, int points) {
      const auto* health = session.has_world() ? session.world().find<tomb::Health>(session.self()) : nullptr;
      return health != nullptr && health->max_points == points &&
             session.stage()->level().width_tiles == width_tiles;
    };
    ASSERT_TRUE(eventually([&] { return plays_with(20, 11); }));
    const EntityId hero = session.self();

    write_file_atomically(map, "<map");
    ASSERT_TRUE(eventually([&] { return host.status().message.find("is broken") != std::string::npos; }));
    EXPECT_TRUE(plays_with(20, 11));
    write_file_atomically(map, yard_map(21));
    write_file_atomically(tuning, "hero.health.max_points = 12");
    ASSERT_TRUE(eventually([&] { return plays_with(21, 12); }));
    EXPECT_EQ(session.self(), hero);
    EXPECT_THAT(host.status().message, HasSubstr("is read again"));
    host.stop();
  }
}

TEST_F(Hosting, ATuningFileThatCannotBeUsedIsNamed) {
  EXPECT_THAT(failure_to_host({.tuning = folder / "none.toml"}), HasSubstr("none.toml"));
  EXPECT_THAT(failure_to_host({.tuning = "/dev/null"}), HasSubstr("no regular file"));
}

TEST_F(Hosting, OnePlaysAgainstBotsInMemoryAndKeepsARecording) {
  LocalHost& host = start({.map = "crypt", .bots = 2});
  EXPECT_FALSE(host.status().guest_address);
  const ClientSession& session = join_in_memory(host);
  ASSERT_TRUE(eventually([&] { return session.leaderboard().leaders.size() == 3; }));
  EXPECT_EQ(session.stage()->level().name, "crypt");

  host.stop();
  ASSERT_TRUE(eventually([&] { return host.has_stopped(); }));
  ASSERT_TRUE(eventually([&] { return session.status().message == "the host ended the match"; }));
  EXPECT_EQ(session.status().state, SessionState::Failed);
  const auto recordings =
      std::filesystem::directory_iterator(LocalHost::recording_folders(folder.path()).at(0));
  EXPECT_FALSE(Recording::read(recordings->path()).truncated());
}

TEST_F(Hosting, APauseHoldsTheMatchOnlyWhileOneIsAlone) {
  LocalHost& host = start({.map = "training", .guests = Lan::at(any_loopback_port)});
  const ClientSession& session = join_in_memory(host);
  const auto held = [&] { return session.received_world().get<Clock>(world_entity).held; };
  host.want_pause(true);
  ASSERT_TRUE(eventually(held));
  ClientSession& guest = join_as_guest(host, {.name = "Guest"});
  ASSERT_TRUE(eventually([&] { return !held(); }));
  guest.leave();
  ASSERT_TRUE(eventually(held));
  host.want_pause(false);
  ASSERT_TRUE(eventually([&] { return !held(); }));
}

TEST_F(Hosting, TwoWindowsHostAtOnceAndGuestsFindBoth) {
  TestLan ports;
  const Lan& lan = ports.lan;
  ports.free_port();
  ports.free_port();
  const LocalHost& locked = start({.guests = lan, .password = "sesame"});
  const LocalHost& open = start({.map = "oasis", .max_players = 3, .guests = lan});
  UdpServerFinder finder("tomb", lan);
  ASSERT_TRUE(eventually([&] {
    finder.update(now);
    return finder.servers().size() == 2;
  }));
  EXPECT_TRUE(finder.find(*locked.status().guest_address)->asks_password);
  EXPECT_EQ(finder.find(*open.status().guest_address)->total(&RoomListing::places), 3);
  EXPECT_EQ(join_as_guest(locked).status().failure, SessionFailure::PasswordNeeded);
  EXPECT_TRUE(join_as_guest(locked, {.password = "sesame"}).has_world());
  EXPECT_EQ(LocalHost::recording_folders(folder.path()).size(), 2U);
}

TEST_F(Hosting, AMapsMissingImageIsToldAndTheMatchRuns) {
  std::ofstream(folder / "bare.tmx") << R"(
    <map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
     <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="lost.png"/></tileset>
     <objectgroup><object type="spawn" x="32" y="64"><point/></object></objectgroup>
    </map>)";
  const OwnServerStatus status = start({.map = folder / "bare.tmx"}).status();
  EXPECT_EQ(status.state, HostState::Running);
  EXPECT_THAT(status.message, HasSubstr("lost.png"));
}

void throw_at_tick_30(ServerContext world) {
  if (world.tick() == 30) throw std::logic_error("a bug");
}

TEST_F(Hosting, ARuleThatThrowsIsToldWithItsTickAndABugReport) {
  GameDefinition definition = tomb::game().definition();
  definition.systems.emplace_back(throw_at_tick_30);
  const LocalHost& host = start({}, own_game.emplace(definition));
  ASSERT_TRUE(eventually([&] { return host.status().state == HostState::Failed; }));
  const std::filesystem::directory_iterator report(folder / "1" / "bug-reports");
  EXPECT_THAT(host.status().message,
              AllOf(HasSubstr("at tick 30: a bug"), testing::EndsWith(report->path())));
}

TEST_F(Hosting, EachFailureNamesItsCause) {
  EXPECT_THAT(failure_to_host({.map = "atlantis"}), HasSubstr("atlantis"));
  EXPECT_THAT(failure_to_host({.mode = "golf"}), HasSubstr("golf"));
  EXPECT_THAT(failure_to_host({.bots = 257}), HasSubstr("256 bots"));
  EXPECT_THAT(failure_to_host({.password = std::string(129, 'p')}), HasSubstr("128 bytes"));
  const TestLan all_taken;
  EXPECT_THAT(failure_to_host({.guests = all_taken.lan}), HasSubstr("cannot listen on"));
  data = folder / "a file";
  std::ofstream(data) << "text";
  EXPECT_THAT(failure_to_host({}), HasSubstr("a file"));
}

}  // namespace
}  // namespace mastaba::test
