#include "client/lobby/udp_server_finder.hpp"

#include <gtest/gtest.h>

#include <list>

#include "client/desktop/desktop_system.hpp"
#include "sim/input_error.hpp"
#include "tests/client/lobby/loopback_server.hpp"
#include "tests/client/lobby/test_lan.hpp"

namespace mastaba::test {
namespace {

using Answer = FoundServer::State;
using Wanted = ServerFinder::Wanted;

class Finding : public testing::Test {
 protected:
  void run(int count) {
    for (int step = 0; step < count; ++step) {
      const Time now = time_of_tick(++ticks);
      for (LoopbackServer& host : hosts) host.server.tick(now);
      if (fake_answers) {
        while (const auto asked = fake.receive())
          fake_answers(asked->from, RoomQuery::decode(asked->bytes).value());
      }
      finder->update(now);
    }
  }
  FoundServer ask(const Address& server) {
    EXPECT_TRUE(finder->ask(server, Wanted::Rooms));
    run(3);
    return found(server);
  }
  FoundServer found(const Address& server) const {
    const FoundServer* known = finder->find(server);
    return known != nullptr ? *known : FoundServer{};
  }

  TestLan ports;
  std::list<LoopbackServer> hosts;
  UdpSocket fake{any_loopback_port};
  std::function<void(const Address&, const RoomQuery&)> fake_answers;
  std::optional<UdpServerFinder> finder{std::in_place, "tomb", Lan{}};
  std::int64_t ticks = 0;
};

TEST_F(Finding, TheSearchListsAServerWhileItRuns) {
  LoopbackServer& host = hosts.emplace_back(Access{.password = "sesame"}, ports.free_port());
  host.add_room("main");
  const Address address = host.port.address;
  finder.emplace("tomb", ports.lan);
  run(2);
  ASSERT_EQ(finder->servers().size(), 1U);
  const FoundServer listed = found(address);
  EXPECT_TRUE(listed.on_lan && listed.compatible && listed.asks_password);
  EXPECT_EQ(listed.ping, time_of_tick(2) - time_of_tick(1));
  EXPECT_EQ(listed.rooms.at(0).map, "arena");
  EXPECT_EQ(listed.total(&RoomListing::places), 64);

  run(8 * ticks_per_second);
  EXPECT_EQ(finder->servers().size(), 1U);
  hosts.clear();
  run(6 * ticks_per_second);
  EXPECT_TRUE(finder->servers().empty());
}

TEST_F(Finding, AnAskedServerIsListedOnceAndFallsSilentAndComesBack) {
  const Address address = hosts.emplace_back(Access{}, ports.free_port()).port.address;
  finder.emplace("tomb", ports.lan);
  EXPECT_EQ(ask(address).state, Answer::Answered);
  EXPECT_EQ(finder->servers().size(), 1U);
  hosts.clear();
  run(6 * ticks_per_second);
  EXPECT_EQ(found(address).state, Answer::Silent);
  hosts.emplace_back(Access{}, address).add_room("new");
  run(3 * ticks_per_second);
  EXPECT_EQ(found(address).state, Answer::Answered);
  EXPECT_EQ(found(address).rooms.at(0).name, "new");
}

TEST_F(Finding, ALongListComesInPagesAndNeverShrinks) {
  LoopbackServer& host = hosts.emplace_back();
  for (int room = 0; room < 60; ++room) host.add_room("room " + std::to_string(room));
  const Address address = host.port.address;
  std::size_t known = ask(address).rooms.size();
  EXPECT_LT(known, 60U);
  while (ticks < 3 * ticks_per_second) {
    run(1);
    const std::size_t before = std::exchange(known, found(address).rooms.size());
    ASSERT_GE(known, before);
  }
  ASSERT_EQ(known, 60U);
  EXPECT_EQ(found(address).rooms.back().name, "room 59");
  EXPECT_EQ(host.port.transport->traffic().dropped_datagrams, 0U) << "it asked faster than a server answers";
}

TEST_F(Finding, TheMapsForPrivateRoomsComeWholeAndFollowTheServer) {
  LoopbackServer& host = hosts.emplace_back();
  RoomOptions model = host.peaceful;
  model.rotation.clear();
  std::vector<std::string> names;
  for (Level level = tomb_level("arena", true); names.size() < 64;) {
    level.name = names.emplace_back(std::string(200, 'm') + std::to_string(names.size()));
    model.rotation.push_back(round_on(level));
  }
  host.server.allow_player_rooms({1, model});
  finder->ask(host.port.address, Wanted::RoomsAndMaps);
  run(2 * ticks_per_second);
  EXPECT_EQ(found(host.port.address).maps, names);
  EXPECT_EQ(host.port.transport->traffic().dropped_datagrams, 0U) << "it asked faster than a server answers";

  model.rotation = {model.rotation[5], model.rotation[5]};
  host.server.allow_player_rooms({1, model});
  run(3 * ticks_per_second);
  EXPECT_EQ(found(host.port.address).maps, std::vector{names[5]});
}

TEST_F(Finding, AListPassesAPathThatDropsLongDatagrams) {
  LoopbackServer& host = hosts.emplace_back();
  for (int room = 0; room < 20; ++room) host.add_room("room " + std::to_string(room));
  host.port.answer_queries([&](const Address& from, Bytes query) {
    return query.size() > 1000 ? std::vector<std::byte>{} : host.server.answer_query(from, query);
  });
  ask(host.port.address);
  run(ticks_per_second);
  EXPECT_EQ(found(host.port.address).rooms.size(), 20U);
}

TEST_F(Finding, OnlyTheAskedServersEchoCounts) {
  const UdpSocket bystander(any_loopback_port);
  fake_answers = [&](const Address& asker, const RoomQuery& query) {
    fake.send(asker, RoomPage{.nonce = query.nonce + 1}.encode({}));
    bystander.send(asker, RoomPage{.nonce = query.nonce}.encode({}));
  };
  EXPECT_EQ(ask(fake.address()).state, Answer::Asking);
  EXPECT_EQ(finder->servers().size(), 1U);
}

TEST_F(Finding, AServerWithEndlessRoomsAndForeignTextsIsCutAndCleaned) {
  fake_answers = [&](const Address& asker, const RoomQuery& query) {
    const RoomPage page{query.nonce, protocol_version, "po\x1Bng", false, 0xFFFFFFFF, query.first_room};
    fake.send(asker, page.encode([](std::size_t index) {
      return RoomListing{.name = std::to_string(index),
                         .map =
                             "a\xE2\x80\xAE"
                             "b"};
    }));
  };
  const Address address = ask(fake.address()).address;
  run(5 * ticks_per_second);
  EXPECT_FALSE(found(address).compatible);
  EXPECT_EQ(found(address).game.find('\x1B'), std::string::npos);
  ASSERT_EQ(found(address).rooms.size(), UdpServerFinder::max_rooms);
  EXPECT_EQ(found(address).rooms[0].map, "ab");
}

TEST_F(Finding, RefusesAnAddressThatNoServerCanHaveAndOneTooMany) {
  EXPECT_FALSE(finder->ask(any_loopback_port, Wanted::Rooms));
  // It is never updated, so it sends nothing.
  for (std::uint16_t port = 1; port <= UdpServerFinder::max_asked_servers; ++port)
    EXPECT_TRUE(finder->ask({any_loopback_port.ip, port}, Wanted::Rooms));
  EXPECT_FALSE(finder->ask(fake.address(), Wanted::Rooms));
  EXPECT_TRUE(finder->ask({any_loopback_port.ip, 1}, Wanted::Rooms));
  EXPECT_EQ(finder->servers().size(), UdpServerFinder::max_asked_servers);
}

TEST(Lan, TheVariableKeepsSearchAndHostAtOneAddress) {
  const BotSupport bots = tomb::bots();
  DesktopSystem desktop(tomb::game(), bots);
  setenv("MASTABA_LAN", "127.0.0.9:4000", 1);
  const Lan lan = desktop.lan();
  EXPECT_EQ(lan.search, std::vector{Address::ipv4({127, 0, 0, 9}, 4000)});
  EXPECT_EQ(lan.host, lan.search.at(0));
  setenv("MASTABA_LAN", "127.0.0.9:x", 1);
  EXPECT_THROW(desktop.lan(), InputError);
  unsetenv("MASTABA_LAN");
  EXPECT_EQ(Lan::with_each_port(Address::ipv4({127, 0, 0, 1}, 65534)).size(), 2U);
}

}  // namespace
}  // namespace mastaba::test
