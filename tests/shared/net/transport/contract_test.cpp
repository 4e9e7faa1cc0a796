#include <set>

#include "tests/shared/net/transport/rig.hpp"

namespace mastaba::test {
namespace {

class TransportContract : public testing::TestWithParam<Wire> {};

// Starts with one client, connected over a perfect link.
struct ConnectionContract : testing::TestWithParam<Wire> {
  Rig rig{GetParam()};
  Station& client = rig.add_connected_client();
};

constexpr LinkConditions bad_link{
    .delay = 40ms, .jitter = 30ms, .loss = 0.2, .duplication = 0.1, .reordering = 0.1};

TEST_P(ConnectionContract, CarriesEmptyAndFullMessagesBothWays) {
  const std::vector<std::string> texts{"", "a", std::string(max_sealed_bytes, 'z')};
  for (const std::string& text : texts) rig.send_both_ways(client, text);
  rig.run(100ms);
  for (const Station* station : {&client, &rig.server}) {
    EXPECT_EQ(station->reliable, texts);
    EXPECT_EQ(station->unreliable, texts);
    EXPECT_EQ(station->transport->traffic().dropped_datagrams, 0U);
  }
  EXPECT_EQ(client.transport->address_of(client.connected[0]), client.server);
  EXPECT_TRUE(rig.server.transport->address_of(rig.server.connected[0]).is_loopback());
}

TEST_P(ConnectionContract, RefusesAnOversizeMessage) {
  const std::string text(max_sealed_bytes + 1, 'z');
  EXPECT_THROW(client.send(Delivery::Reliable, text), std::length_error);
  EXPECT_THROW(client.send(Delivery::Unreliable, text), std::length_error);
}

TEST_P(TransportContract, ReliableMessagesArriveOnceAndInOrderOverABadLink) {
  Rig rig(GetParam());
  rig.set_conditions(bad_link);
  Station& client = rig.add_connected_client();
  const auto texts = numbered(400, 300);
  for (const std::string& text : texts) {
    client.send(Delivery::Reliable, text);
    rig.server.send(Delivery::Reliable, text);
    rig.run(rig_tick);
  }
  rig.run(8s);
  EXPECT_EQ(client.reliable, texts);
  EXPECT_EQ(rig.server.reliable, texts);
  EXPECT_EQ(client.transport->unacknowledged_bytes(client.connected[0]), 0U);
}

TEST_P(TransportContract, UnreliableMessagesSufferTheLossBothWaysAndNoMore) {
  Rig rig(GetParam());
  rig.set_conditions({.delay = 40ms});
  Station& client = rig.add_connected_client();
  rig.run(6s);
  rig.set_conditions({.delay = 140ms, .loss = 0.2});  // a step like this sets off ENet's throttle
  for (const std::string& text : numbered(1000)) {
    rig.send_both_ways(client, text);
    rig.run(rig_tick);
  }
  rig.run(8s);
  for (const Station* station : {&client, &rig.server}) {
    EXPECT_NEAR(static_cast<double>(station->unreliable.size()), 800, 55);
    EXPECT_EQ(station->reliable.size(), 1000U);
  }
}

TEST_P(TransportContract, UnreliableMessagesDoNotWaitForALostReliableOne) {
  Rig rig(GetParam());
  rig.set_conditions({.delay = 100ms});
  Station& client = rig.add_connected_client();
  rig.run(2s);
  rig.set_conditions({.loss = 1});
  rig.server.send(Delivery::Reliable, "lost");
  rig.run(2 * rig_tick);
  rig.set_conditions({.delay = 100ms});
  rig.server.send(Delivery::Unreliable, "later");
  rig.run_until([&] { return !client.unreliable.empty(); });
  EXPECT_TRUE(client.reliable.empty());
  EXPECT_GE(rig.run_until([&] { return !client.reliable.empty(); }), 100ms);
}

TEST_P(ConnectionContract, CloseDeliversWhatWasSentAndThenSilencesThePeer) {
  rig.set_conditions({.delay = 20ms, .loss = 0.1});
  const auto texts = numbered(20, 1000);
  for (const std::string& text : texts) rig.server.send(Delivery::Reliable, text);
  rig.server.transport->close(rig.server.connected[0]);
  rig.server.send(Delivery::Reliable, "too late");
  client.send(Delivery::Reliable, "unheard");
  EXPECT_LT(rig.run_until([&] { return !client.closed.empty(); }), close_timeout);
  rig.run(15s);
  EXPECT_EQ(client.reliable, texts);
  EXPECT_TRUE(rig.server.reliable.empty());
  EXPECT_TRUE(rig.server.closed.empty());
}

TEST_P(ConnectionContract, CloseWithdrawsEventsThatWereNotPolled) {
  rig.server.send(Delivery::Reliable, "first");
  rig.server.send(Delivery::Reliable, "second");
  rig.run(rig_tick);
  client.transport->service(rig.now);
  ASSERT_TRUE(client.transport->poll());
  client.transport->close(client.connected[0]);
  EXPECT_FALSE(client.transport->poll());
}

TEST_P(ConnectionContract, AProgramThatClosesFlushesAndExitsIsNoticedAtOnce) {
  client.transport->close(client.connected[0]);
  client.transport->flush();
  client.transport.reset();
  EXPECT_LT(rig.run_until([&] { return !rig.server.closed.empty(); }), 100ms);
}

TEST_P(TransportContract, NoDisconnectAndNoRestartCountsAsMalformed) {
  Rig rig(GetParam());
  rig.set_conditions({.delay = 40ms, .duplication = 0.5});
  const Station& client = rig.add_connected_client();
  rig.server.send(Delivery::Reliable, "farewell");
  rig.server.transport->close(rig.server.connected[0]);
  rig.run_until([&] { return !client.reliable.empty(); });
  client.transport->close(client.connected[0]);
  rig.run(5s);
  EXPECT_EQ(rig.server.transport->traffic().dropped_datagrams, 0U);

  const Station& stayer = rig.add_connected_client();
  rig.restart_server();
  stayer.send(Delivery::Unreliable, "input");
  rig.run(1s);
  EXPECT_EQ(rig.server.transport->traffic().dropped_datagrams, 0U);
  EXPECT_GT(rig.server.transport->traffic().stray_datagrams, 0U);
}

TEST_P(ConnectionContract, AnIdlePeerStaysAndAVanishedOneTimesOut) {
  rig.run(30s);
  ASSERT_TRUE(rig.server.closed.empty());
  client.transport.reset();
  const Time waited = rig.run_until([&] { return !rig.server.closed.empty(); });
  EXPECT_GT(waited, silence_timeout - 1s);
  EXPECT_LT(waited, silence_timeout + 200ms);
}

TEST_P(ConnectionContract, RecoversSoonAfterALongOutage) {
  rig.run(1s);
  rig.set_conditions({.loss = 1});
  client.send(Delivery::Reliable, "patient");
  rig.run(7s);
  EXPECT_EQ(client.transport->unacknowledged_bytes(client.connected[0]), 7U);
  rig.set_conditions({});
  EXPECT_LT(rig.run_until([&] { return !rig.server.reliable.empty(); }), 700ms);
  rig.run(15s);
  EXPECT_TRUE(client.closed.empty());
}

TEST_P(TransportContract, AnUnansweredAttemptIsClosedWithoutBeingConnected) {
  Rig rig(GetParam());
  rig.server.transport.reset();
  Station& client = rig.add_client();
  const PeerId attempt = client.connect();
  const Time waited = rig.run_until([&] { return !client.closed.empty(); });
  EXPECT_GE(waited, connect_timeout);
  EXPECT_LT(waited, connect_timeout + 100ms);
  EXPECT_EQ(client.closed, std::vector{attempt});
  EXPECT_TRUE(client.connected.empty());
}

TEST_P(ConnectionContract, FreshAttemptsReachARestartedServerWhileTheOldConnectionIsHeld) {
  rig.server.transport.reset();
  std::set<PeerId> names{client.connected[0]};
  for (int attempt = 0; attempt < 12; ++attempt) {
    EXPECT_TRUE(names.insert(client.connect()).second);
    rig.run(500ms);
  }
  rig.restart_server();
  EXPECT_LT(rig.run_until([&] { return client.connected.size() > 1; }), 500ms);
  EXPECT_TRUE(client.closed.empty());
  client.send(Delivery::Reliable, "back");
  rig.run(1s);
  EXPECT_EQ(rig.server.reliable, std::vector<std::string>{"back"});
}

TEST_P(ConnectionContract, AnOldConnectionDoesNotSpoilItsSuccessorOnARestartedServer) {
  for (std::size_t restarts = 1; restarts <= 6; ++restarts) {
    rig.server.transport.reset();
    rig.restart_server();
    const PeerId old = client.connected.back();
    client.connect();
    rig.run_until([&] { return client.connected.size() > restarts; });
    client.transport->send(old, Delivery::Unreliable, std::as_bytes(std::span("stale")));
    rig.run(100ms);
    client.transport->close(old);
    rig.run(4s);
    EXPECT_TRUE(rig.server.unreliable.empty() && rig.server.closed.empty() && client.closed.empty());
  }
}

TEST_P(TransportContract, AnAbandonedAttemptDoesNotSpoilTheNext) {
  for (Time lifetime = 50ms; lifetime < 800ms; lifetime += 50ms) {
    Rig rig(GetParam());
    rig.set_conditions({.delay = 200ms});
    Station& client = rig.add_client();
    const PeerId first = client.connect();
    rig.run(lifetime);
    client.transport->close(first);
    const PeerId second = client.connect();
    rig.run(3s);
    EXPECT_THAT(client.connected, testing::Contains(second));
    EXPECT_TRUE(client.closed.empty());
  }
}

TEST_P(TransportContract, TheOldestAttemptGivesWay) {
  Rig rig(GetParam());
  Station& client = rig.add_client();
  const PeerId oldest = client.connect();
  for (std::size_t i = 0; i < max_connection_attempts; ++i) client.connect();
  rig.run(1s);
  EXPECT_EQ(client.closed, std::vector{oldest});
  EXPECT_EQ(client.connected.size(), max_connection_attempts);
}

TEST_P(TransportContract, APeerThatAcknowledgesTooLittleIsClosed) {
  for (const std::size_t length : {std::size_t{0}, std::size_t{1024}}) {
    Rig rig(GetParam());
    const Station& client = rig.add_connected_client();
    const std::size_t room = length == 0 ? max_unacknowledged_messages : max_unacknowledged_bytes / length;
    for (std::size_t i = 0; i < room; ++i) rig.server.send(Delivery::Reliable, std::string(length, 'z'));
    EXPECT_FALSE(rig.server.transport->poll());
    rig.server.send(Delivery::Reliable, std::string(length, 'z'));
    rig.run(1s);
    EXPECT_EQ(rig.server.closed, rig.server.connected);
    EXPECT_EQ(client.closed, client.connected);
  }
}

TEST_P(TransportContract, MessagesPastTheQuotaWaitOrAreDropped) {
  Rig rig(GetParam(), {.max_messages_per_tick = 10});
  Station& client = rig.add_connected_client();
  for (const std::string& text : numbered(95)) {
    client.send(Delivery::Reliable, text);
    client.send(Delivery::Unreliable, text);
  }
  client.transport->flush();
  client.transport->close(client.connected[0]);
  rig.run(rig_tick);
  EXPECT_EQ(rig.server.reliable, numbered(10));
  rig.run_until([&] { return !rig.server.closed.empty(); });
  EXPECT_EQ(rig.server.reliable, numbered(95));
  EXPECT_EQ(rig.server.unreliable, numbered(10));
  EXPECT_GE(rig.server.transport->traffic().dropped_datagrams, 85U);
}

TEST_P(TransportContract, APeerThatKeepsFloodingIsClosedAndOthersAreHeard) {
  Rig rig(GetParam());
  const Station& flooder = rig.add_connected_client();
  const Station& other = rig.add_connected_client();
  for (int tick = 0; tick < 12; ++tick) {
    for (int i = 0; i < 500; ++i) flooder.send(Delivery::Reliable, "x");
    other.send(Delivery::Unreliable, "input");
    rig.run(rig_tick);
  }
  rig.run(2s);
  EXPECT_EQ(rig.server.closed, std::vector{rig.server.connected[0]});
  EXPECT_EQ(rig.server.unreliable.size(), 12U);
}

TEST_P(TransportContract, LimitsTurnNewcomersAwayUntilASlotIsFree) {
  for (const ListenLimits& limits :
       {ListenLimits{.max_peers = 2}, ListenLimits{.max_peers_per_ip = 2, .limit_loopback = true}}) {
    Rig rig(GetParam(), limits);
    const Station& first = rig.add_connected_client();
    rig.add_connected_client();
    const Station& third = rig.add_client();
    third.connect();
    rig.run(2s);
    EXPECT_TRUE(third.connected.empty());
    EXPECT_GT(rig.server.transport->traffic().dropped_datagrams, 0U);
    first.transport->close(first.connected[0]);
    rig.run(2s);
    EXPECT_EQ(third.connected.size(), 1U);
  }
}

TEST_P(TransportContract, LoopbackIsExemptFromTheLimitPerAddress) {
  Rig rig(GetParam(), {.max_peers_per_ip = 1});
  rig.add_connected_client();
  rig.add_connected_client();
  EXPECT_EQ(rig.server.connected.size(), 2U);
}

TEST_P(TransportContract, RefusesLimitsOutOfRange) {
  EXPECT_THAT([] { Rig(GetParam(), {.max_peers = 4096}); }, refused_with("1 to 4095"));
  EXPECT_THAT([] { Rig(GetParam(), {.max_peers_per_ip = 0}); }, refused_with("per address"));
}

TEST_P(ConnectionContract, CountsTrafficWithHeaders) {
  for (const std::string& text : numbered(100, 200)) {
    client.send(Delivery::Unreliable, text);
    rig.run(rig_tick);
  }
  const std::uint64_t sent = client.transport->traffic().sent_bytes;
  EXPECT_GE(sent, 100U * 210);
  EXPECT_LT(sent, 100U * 215);
  EXPECT_EQ(rig.server.transport->traffic().received_bytes, sent);
}

std::string wire_name(const testing::TestParamInfo<Wire>& run) {
  return run.param == Wire::Enet ? "Enet" : "Simulated";
}

INSTANTIATE_TEST_SUITE_P(Wires, TransportContract, testing::Values(Wire::Simulated, Wire::Enet), wire_name);
INSTANTIATE_TEST_SUITE_P(Wires, ConnectionContract, testing::Values(Wire::Simulated, Wire::Enet), wire_name);

}  // namespace
}  // namespace mastaba::test
