// Whom the client takes for the server that it means.

#include "client/match/match_link.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "net/secure/key_files.hpp"
#include "platform/clock.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

class ServerKeys : public testing::Test {
 protected:
  void SetUp() override {
    setenv("XDG_CONFIG_HOME", home.path().c_str(), 1);
    setenv("XDG_CACHE_HOME", home.path().c_str(), 1);
    while (host.status().state == LocalHostStatus::State::Starting)
      std::this_thread::sleep_for(std::chrono::milliseconds{5});
    server = host.status();
    ASSERT_EQ(server.state, LocalHostStatus::State::Running) << server.message;
  }

  // The name is never looked up, since the address comes with it.
  SessionFailure failure_to_join(Destination destination) {
    destination.room = "main";
    MatchLink link(tomb::game(), bots, {.destination = std::move(destination), .address = server.address},
                   "Tiy", std::make_shared<LinkConditions>());
    while (!link.in_play() && link.status().state != SessionState::Failed) {
      link.update(monotonic_now(), [] { return Payload{}; });
      std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    EXPECT_FALSE(link.failed_early()) << link.status().message;
    return link.status().failure;
  }

  std::string with_port(const std::string& name) const {
    return name + ":" + std::to_string(server.address.port);
  }
  // Notes the key if the name has none yet.
  bool is_pinned(const std::string& name, const Key& key) const {
    return !check_pinned_key(home / "mastaba/servers", with_port(name), key);
  }

  TempFolder home;
  BotSupport bots = tomb::bots();
  LocalHost host{tomb::game(), bots, {.folder = home / "host", .map = MASTABA_CELL_MAP}};
  LocalHostStatus server;
  Key other_key{7};
};

TEST_F(ServerKeys, TheFirstOneSeenIsKeptUnderTheServersName) {
  EXPECT_EQ(failure_to_join({.server = "tomb.example"}), SessionFailure::None);
  EXPECT_FALSE(is_pinned("tomb.example", other_key));
  EXPECT_TRUE(is_pinned("tomb.example", server.key));
}

TEST_F(ServerKeys, AChangedOneIsRefusedHoweverTheNameIsWritten) {
  ASSERT_TRUE(is_pinned("tomb.example", other_key));
  EXPECT_EQ(failure_to_join({.server = "tomb.example"}), SessionFailure::ServerKey);
  EXPECT_EQ(failure_to_join({.server = with_port("Tomb.Example")}), SessionFailure::ServerKey);
}

TEST_F(ServerKeys, OneFromAnInvitationOrAFlagAloneCounts) {
  EXPECT_EQ(failure_to_join({.server = "new.example", .key = other_key}), SessionFailure::ServerKey);
  ASSERT_TRUE(is_pinned("tomb.example", other_key));
  EXPECT_EQ(failure_to_join({.server = "tomb.example", .key = server.key}), SessionFailure::None);
}

}  // namespace
}  // namespace mastaba::test
