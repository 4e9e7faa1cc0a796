// A server's clients in a fleet, whose directory the test plays.

#include <gtest/gtest.h>

#include "tests/support/harness/harness.hpp"
#include "tomb/bots/bots.hpp"

namespace mastaba::test {
namespace {

class InFleet : public testing::Test {
 protected:
  InFleet() {
    harness.check_views = false;
    harness.server->join_fleet([](const RoomWish& /*any*/) { return at_once({}); });
    other.add_room(endless_room(tomb_level()));
    other.join_fleet([this](const RoomWish& wish) {
      wishes.push_back(wish);
      return at_once({});
    });
    harness.tick_server = [this](Time now) {
      if (!is_first_dead) harness.server->tick(now);
      other.tick(now);
    };
  }

  static std::future<std::optional<Refusal>> at_once(std::optional<Refusal> refusal) {
    std::promise<std::optional<Refusal>> answer;
    answer.set_value(std::move(refusal));
    return answer.get_future();
  }

  Harness harness{endless_room(tomb_level())};
  Address other_address = harness.network.new_address();
  std::unique_ptr<Transport> transport = harness.network.listen(other_address);
  BotSupport bots = tomb::bots();
  Server other{tomb::game(), bots, *transport, [](LogLevel /*level*/, std::string_view /*line*/) {},
               harness.access};
  std::vector<RoomWish> wishes;
  bool is_first_dead = false;
};

TEST_F(InFleet, AClientFollowsItsRoom) {
  const Client& ada = harness.join();
  ASSERT_TRUE(harness.all_play());
  harness.keep_past = false;
  harness.server->send_away("main", ServerPlace{other_address});
  harness.server->add_room(endless_room(tomb_level()));
  EXPECT_TRUE(harness.run_until([&] { return other.census().players == 1 && ada.playing(); }, 1));
}

TEST_F(InFleet, AClientWhoseServerIsSilentTriesEachOtherAndSaysSo) {
  const Client& ada = harness.join({.room = ""});
  ASSERT_TRUE(harness.all_play());
  const std::string longest_url = "http://" + std::string(WebAddresses::max_url_bytes - 7, 'a');
  harness.server->set_fleet_view({.others = {{harness.network.new_address(), longest_url},
                                             {harness.network.new_address(), longest_url},
                                             {other_address, longest_url}}});
  harness.run(10);
  other.close_room("main");
  is_first_dead = true;
  harness.run(2 * ticks_per_second);
  EXPECT_TRUE(wishes.empty());
  ASSERT_TRUE(harness.run_until([&] { return !wishes.empty(); }, 3));
  EXPECT_EQ(wishes[0].room, "main");
  EXPECT_TRUE(wishes[0].has_lost_server);

  // The other server has no such room, which must not end the session.
  harness.run(ticks_per_second);
  is_first_dead = false;
  EXPECT_TRUE(harness.run_until([&] { return ada.playing(); }));
}

TEST_F(InFleet, ASpectatorFollowsWithoutThePassword) {
  const Client& eve = harness.join({.spectate = true});
  ASSERT_TRUE(harness.all_play());
  other.set_password("changed since");
  other.expect_spectators(*other.room("main"), harness.server->freeze(harness.room()).state.spectators);
  harness.server->send_away("main", ServerPlace{other_address});
  harness.server->add_room(endless_room(tomb_level()));
  EXPECT_TRUE(harness.run_until([&] { return other.census().spectators == 1 && eve.playing(); }, 1));
}

TEST_F(InFleet, AFrozenRoomTakesNoOrder) {
  const Client& ada = harness.join();
  ASSERT_TRUE(harness.all_play());
  harness.server->freeze(harness.room());
  ada->order({Order::Action::Watch});
  harness.run(20);
  EXPECT_EQ(harness.room().seats(), 1U);
}

TEST_F(InFleet, ARoomThatNobodyThawsGoesOnByItself) {
  const Tick frozen_at = harness.world().tick();
  harness.server->freeze(harness.room());
  harness.run(Server::longest_freeze_ticks);
  EXPECT_EQ(harness.world().tick(), frozen_at);
  harness.tick();
  EXPECT_EQ(harness.world().tick(), frozen_at + 1);
}

TEST_F(InFleet, NoServerSendsAClientToItsOwnMachine) {
  harness.server->join_fleet([](const RoomWish& /*any*/) {
    return at_once(redirection_to(ServerPlace{Address::ipv4({127, 0, 0, 1}, 631)}));
  });
  const Client& ada = harness.join({.room = "far"});
  ASSERT_TRUE(harness.run_until([&] { return ada->status().state == SessionState::Failed; }));
  EXPECT_EQ(ada->status().message, "the room is on another server, which this client cannot reach");
}

TEST_F(InFleet, TheListHasEveryRoomOnce) {
  harness.server->set_fleet_view({.rooms = {{.name = "far", .players = 3}, {.name = "Main"}}});
  const std::optional<RoomPage> page =
      RoomPage::decode(harness.server->answer_query(other_address, RoomQuery{}.encode()));
  ASSERT_TRUE(page);
  ASSERT_EQ(page->rooms.size(), 2);
  EXPECT_EQ(page->rooms[0].name, "main");
  EXPECT_EQ(page->rooms[1], (RoomListing{.name = "far", .players = 3}));
}

}  // namespace
}  // namespace mastaba::test
