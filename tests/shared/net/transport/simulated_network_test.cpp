#include <algorithm>

#include "tests/shared/net/transport/rig.hpp"

namespace mastaba::test {
namespace {

std::vector<std::string> heard_through(const LinkConditions& conditions, std::uint64_t run_seed) {
  Rig rig(Wire::Simulated, {}, run_seed);
  const Station& client = rig.add_connected_client();
  rig.set_conditions(conditions);
  for (const std::string& text : numbered(200)) {
    rig.server.send(Delivery::Unreliable, text);
    rig.run(rig_tick);
  }
  rig.run(1s);
  return client.unreliable;
}

TEST(SimulatedNetwork, TheSeedDecidesTheRun) {
  const LinkConditions conditions{.jitter = 50ms, .loss = 0.2};
  const std::uint64_t run_seed = seed();
  EXPECT_EQ(heard_through(conditions, run_seed), heard_through(conditions, run_seed));
  EXPECT_NE(heard_through(conditions, run_seed), heard_through(conditions, run_seed + 1));
}

TEST(SimulatedNetwork, DuplicatesAndReorders) {
  EXPECT_EQ(heard_through({.duplication = 1}, seed()).size(), 400U);
  for (const LinkConditions& conditions :
       {LinkConditions{.jitter = 60ms}, LinkConditions{.reordering = 0.2}}) {
    const auto heard = heard_through(conditions, seed());
    EXPECT_NE(heard, numbered(200));
    EXPECT_TRUE(std::ranges::is_permutation(heard, numbered(200)));
  }
}

class SimulatedLinks : public testing::Test {
 public:
  SimulatedLinks() {
    client.connect();
    rig.run(1s);
  }

  // How many of one message each way arrive: at the server, and at the client.
  std::pair<std::size_t, std::size_t> exchange() {
    client.unreliable = rig.server.unreliable = {};
    client.send(Delivery::Unreliable, "up");
    rig.server.send(Delivery::Unreliable, "down");
    rig.run(100ms);
    return {rig.server.unreliable.size(), client.unreliable.size()};
  }

  Rig rig{Wire::Simulated};
  Address home = rig.network.new_address();
  Station& client = rig.add(rig.network.client(home));
};

TEST_F(SimulatedLinks, ConditionsHoldForOneHostAndDirection) {
  rig.network.set_conditions(home, SimulatedNetwork::Direction::Outgoing, {.loss = 1});
  EXPECT_THAT(exchange(), testing::Pair(0, 1));
  rig.network.reset_conditions(home);
  rig.network.set_conditions(home, SimulatedNetwork::Direction::Incoming, {.loss = 1});
  EXPECT_THAT(exchange(), testing::Pair(1, 0));
  EXPECT_EQ(rig.add_connected_client().connected.size(), 1U);
}

TEST_F(SimulatedLinks, DelaysOfSenderAndReceiverAddUp) {
  rig.network.set_conditions(home, SimulatedNetwork::Direction::Both, {.delay = 10 * rig_tick});
  rig.network.set_conditions(rig.address, SimulatedNetwork::Direction::Both, {.delay = 5 * rig_tick});
  client.send(Delivery::Unreliable, "up");
  client.transport->flush();
  EXPECT_EQ(rig.run_until([&] { return !rig.server.unreliable.empty(); }), 15 * rig_tick);
}

TEST_F(SimulatedLinks, APartitionHeals) {
  rig.network.partition(home, rig.address);
  EXPECT_THAT(exchange(), testing::Pair(0, 0));
  rig.network.heal(rig.address, home);
  EXPECT_THAT(exchange(), testing::Pair(1, 1));
}

TEST_F(SimulatedLinks, AVanishedHostTimesOutOnBothSides) {
  rig.network.vanish(home);
  rig.run(silence_timeout + 100ms);
  EXPECT_EQ(client.closed.size(), 1U);
  EXPECT_EQ(rig.server.closed.size(), 1U);
}

TEST_F(SimulatedLinks, AnAddressServesOneHost) {
  EXPECT_THAT([&] { rig.network.listen(home); }, refused_with("already in use"));
}

TEST(LinkConditions, FlagsDescribeTheRoundTrip) {
  EXPECT_EQ(LinkConditions::from_flags(80, 10, 25),
            (LinkConditions{.delay = 40ms, .jitter = 5ms, .loss = 0.25}));
  EXPECT_THAT([] { LinkConditions::from_flags(-1, 0, 0); }, refused_with("--lag"));
  EXPECT_THAT([] { LinkConditions::from_flags(0, std::stod("nan"), 0); }, refused_with("--jitter"));
  EXPECT_THAT([] { LinkConditions::from_flags(0, 0, 101); }, refused_with("--loss"));
}

}  // namespace
}  // namespace mastaba::test
