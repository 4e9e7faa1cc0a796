#include "client/lobby/local_host.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <list>

#include "client/lobby/server_finder.hpp"
#include "mastaba/sim/actor.hpp"
#include "net/secure/key_files.hpp"
#include "platform/clock.hpp"
#include "record/recording.hpp"
#include "tests/client/lobby/loopback_server.hpp"
#include "tests/client/lobby/test_lan.hpp"
#include "tests/support/temp_folder.hpp"

// A host keeps its own time, so these tests run on the real clock.

namespace mastaba::test {
namespace {

using HostState = LocalHostStatus::State;
using testing::HasSubstr;

class Hosting : public testing::Test {
 protected:
  struct Visitor {
    Visitor(const LocalHostStatus& host, SessionOptions options)
        : session(tomb::game(), *transport, host.address, std::move(options)) {}

    std::unique_ptr<Transport> transport = make_enet_client();
    ClientSession session;
  };

  // The limit is only ever reached by a failing test.
  [[nodiscard]] bool eventually(const std::function<bool()>& done) {
    for (const Time end = monotonic_now() + std::chrono::seconds{60}; !done() && monotonic_now() < end;) {
      std::this_thread::sleep_for(std::chrono::milliseconds{5});
      for (Visitor& visitor : visitors) visitor.session.update(monotonic_now(), [] { return Payload{}; });
    }
    return done();
  }
  LocalHost& start(LocalHostOptions options) {
    if (options.folder.empty()) options.folder = folder.path();
    LocalHost& host = hosts.emplace_back(tomb::game(), bots, std::move(options));
    EXPECT_TRUE(eventually([&] { return host.status().state != HostState::Starting; }));
    return host;
  }
  std::string failure_to_host(LocalHostOptions options) {
    const LocalHostStatus status = start(std::move(options)).status();
    return status.state == HostState::Failed ? status.message : "it runs";
  }
  ClientSession& visit(const LocalHost& host, SessionOptions options = {}) {
    options.objection = objection_unless(host.status().key);
    ClientSession& session = visitors.emplace_back(host.status(), std::move(options)).session;
    EXPECT_TRUE(
        eventually([&] { return session.has_world() || session.status().state == SessionState::Failed; }));
    return session;
  }

  TempFolder folder;
  BotSupport bots = tomb::bots();
  std::list<LocalHost> hosts;
  std::list<Visitor> visitors;
};

TEST_F(Hosting, OnePlaysAgainstBotsOnLoopbackAloneAndKeepsARecording) {
  const LocalHost& host = start({.map = "crypt", .bots = 2});
  EXPECT_TRUE(host.status().address.is_loopback());
  const ClientSession& session = visit(host);
  ASSERT_TRUE(eventually([&] { return session.leaderboard().leaders.size() == 3; }));
  EXPECT_EQ(session.stage()->level().name, "crypt");

  hosts.clear();
  ASSERT_TRUE(eventually([&] { return session.status().message == "the host ended the match"; }));
  EXPECT_EQ(session.status().state, SessionState::Failed);
  const auto recordings =
      std::filesystem::directory_iterator(LocalHost::recording_folders(folder.path()).at(0));
  EXPECT_FALSE(Recording::read(recordings->path()).truncated());
}

TEST_F(Hosting, APauseHoldsTheMatchOnlyWhileOneIsAlone) {
  LocalHost& host = start({.map = "training"});
  const ClientSession& session = visit(host);
  const auto held = [&] { return session.received_world().get<Clock>(world_entity).held; };
  host.want_pause(true);
  ASSERT_TRUE(eventually(held));
  ClientSession& guest = visit(host, {.name = "Guest"});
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
  ServerFinder finder("tomb", lan);
  ASSERT_TRUE(eventually([&] {
    finder.update(monotonic_now());
    return finder.servers().size() == 2;
  }));
  EXPECT_TRUE(finder.find(locked.status().address)->asks_password);
  EXPECT_EQ(finder.find(open.status().address)->places(), 3);
  EXPECT_EQ(visit(locked).status().failure, SessionFailure::PasswordNeeded);
  EXPECT_TRUE(visit(locked, {.password = "sesame"}).has_world());
  EXPECT_EQ(LocalHost::recording_folders(folder.path()).size(), 2U);
}

TEST_F(Hosting, AMapsMissingImageIsToldAndTheMatchRuns) {
  std::ofstream(folder / "bare.tmx") << R"(
    <map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
     <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="lost.png"/></tileset>
     <objectgroup><object type="spawn" x="32" y="64"><point/></object></objectgroup>
    </map>)";
  const LocalHostStatus status = start({.map = folder / "bare.tmx"}).status();
  EXPECT_EQ(status.state, HostState::Running);
  EXPECT_THAT(status.message, HasSubstr("lost.png"));
}

void throw_at_tick_30(ServerContext world) {
  if (world.tick() == 30) throw std::logic_error("a bug");
}

TEST_F(Hosting, ARuleThatThrowsIsToldWithItsTickAndABugReport) {
  GameDefinition definition = tomb::game().definition();
  definition.systems.emplace_back(throw_at_tick_30);
  const Game buggy(definition);
  const LocalHost host(buggy, bots, {.folder = folder.path()});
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
  std::ofstream(folder / "a file") << "text";
  EXPECT_THAT(failure_to_host({.folder = folder / "a file"}), HasSubstr("a file"));
  const TestLan all_taken;
  EXPECT_THAT(failure_to_host({.guests = all_taken.lan}), HasSubstr("cannot listen on"));
}

}  // namespace
}  // namespace mastaba::test
