// Paths that drop large datagrams, or all of some port's.

#include "mastaba/sim/random.hpp"
#include "net/transport/enet/framing.hpp"
#include "tests/shared/net/transport/rig.hpp"
#include "tests/shared/net/transport/router.hpp"

namespace mastaba::test {
namespace {

// A client that reaches its server through a router.
struct RoutedRig : Rig {
  explicit RoutedRig(const LinkConditions& conditions = {}, const ListenLimits& limits = {})
      : Rig(Wire::Enet, limits), client(add(make_enet_client(conditions, seed()))) {
    client.server = router.address();
    between_ticks = [this] { router.service(); };
  }

  void connect() {
    const std::size_t before = client.connected.size();
    client.connect();
    run_until([&] { return client.connected.size() > before && !server.connected.empty(); });
    run(100ms);
  }

  // Both sides send one of each delivery in every second tick, as snapshots go.
  void exchange(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      send_both_ways(client, text);
      run(2 * rig_tick);
    }
    run(1s);
  }

  Router router{address};
  Station& client;
};

TEST(WidePath, CarriesNoDatagramOverTheLimit) {
  RoutedRig rig;
  rig.connect();
  for (std::size_t length = 1; length <= max_sealed_bytes; ++length) {
    rig.send_both_ways(rig.client, std::string(length, 'z'));
    if (length % 5 == 0) rig.run(rig_tick);
  }
  rig.run(1s);
  EXPECT_EQ(rig.client.reliable.size(), max_sealed_bytes);
  EXPECT_THAT(std::ranges::max(rig.router.seen, {}, &std::string::size).size(),
              testing::AllOf(testing::Gt(max_datagram_bytes - 20), testing::Le(max_datagram_bytes)));
}

TEST(NarrowPath, CarriesEveryMessageFromTheStart) {
  for (const std::size_t limit : {small_datagram_bytes, std::size_t{1000}, std::size_t{1150}}) {
    RoutedRig rig;
    rig.router.max_up_bytes = rig.router.max_down_bytes = limit;
    rig.connect();
    const auto texts = numbered(120, max_sealed_bytes);
    rig.exchange(texts);
    for (const Station* station : {&rig.client, &rig.server}) {
      EXPECT_TRUE(station->reliable == texts) << limit;
      EXPECT_TRUE(station->unreliable == texts) << limit;
      EXPECT_EQ(station->transport->traffic().dropped_datagrams, 0U);
    }
    EXPECT_LE(rig.router.too_large, 2 * 8) << "probes must become rare";
  }
}

TEST(NarrowPath, ThatBeginsLaterCostsUnderASecondOfUnreliableMessagesInThatDirection) {
  for (const bool upwards : {false, true}) {
    RoutedRig rig;
    rig.connect();
    std::size_t& max_bytes = upwards ? rig.router.max_up_bytes : rig.router.max_down_bytes;
    const auto texts = numbered(150, 1100);
    for (std::size_t sent = 0; sent < texts.size(); ++sent) {
      if (sent == 60) max_bytes = 1000;
      rig.send_both_ways(rig.client, texts[sent]);
      rig.run(2 * rig_tick);
    }
    rig.run(1s);
    const Station& behind = upwards ? rig.server : rig.client;
    const Station& other = upwards ? rig.client : rig.server;
    EXPECT_TRUE(behind.reliable == texts);
    EXPECT_THAT(texts.size() - behind.unreliable.size(), testing::AllOf(testing::Gt(0U), testing::Lt(30U)));
    EXPECT_TRUE(other.unreliable == texts);
  }
}

TEST(NarrowPath, ThatWidensCarriesWholeMessagesAgain) {
  RoutedRig rig;
  rig.router.max_down_bytes = 1000;
  rig.connect();
  const auto datagrams_for = [&](std::size_t messages) {
    const int before = rig.router.passed_down;
    for (const std::string& text : numbered(messages, 1100)) {
      rig.server.send(Delivery::Unreliable, text);
      rig.run(2 * rig_tick);
    }
    return rig.router.passed_down - before;
  };
  EXPECT_GE(datagrams_for(300), 900);
  rig.router.max_down_bytes = max_datagram_bytes;
  datagrams_for(150);
  EXPECT_LT(datagrams_for(300), 360);
}

struct FramingOutput final : Framing::Output {
  void send_packet(PacketKind kind, Framing::Data packet) override {
    packets.emplace_back(kind, std::vector(packet.begin(), packet.end()));
  }
  void deliver(Delivery /*delivery*/, Framing::Data message) override {
    messages.emplace_back(message.begin(), message.end());
  }

  std::vector<std::pair<PacketKind, std::vector<std::byte>>> packets;
  std::vector<std::vector<std::byte>> messages;
};

TEST(Framing, EveryLengthArrivesWholeInSmallPacketsThoughFragmentsAreOvertaken) {
  Random random{seed()};
  for (const Delivery delivery : {Delivery::Reliable, Delivery::Unreliable}) {
    Framing receiver;
    for (std::size_t length = 0; length <= max_sealed_bytes; ++length) {
      std::vector<std::byte> message(length);
      for (std::byte& byte : message) byte = static_cast<std::byte>(random.next());
      FramingOutput sent;
      Framing().send(delivery, message, {}, sent);
      if (delivery == Delivery::Unreliable) std::ranges::reverse(sent.packets);
      FramingOutput received;
      for (const auto& [kind, packet] : sent.packets) {
        ASSERT_LE(packet.size(), small_packet_bytes);
        ASSERT_TRUE(receiver.receive(kind, packet, {}, {}, received));
      }
      ASSERT_TRUE(received.messages == std::vector<std::vector<std::byte>>{message}) << length;
    }
  }
}

TEST(Framing, ReadsAReliableMessageThatWasSentWhole) {
  FramingOutput output;
  ASSERT_TRUE(Framing().receive(PacketKind::Reliable, std::vector<std::byte>(900), {}, {}, output));
  EXPECT_EQ(output.messages.at(0).size(), 900U);
}

TEST(Framing, RefusesAReliableMessageThatNeverEnds) {
  Framing framing;
  FramingOutput output;
  const std::vector<std::byte> fragment(small_packet_bytes);
  EXPECT_TRUE(framing.receive(PacketKind::Reliable, fragment, {}, {}, output));
  EXPECT_TRUE(framing.receive(PacketKind::Reliable, fragment, {}, {}, output));
  EXPECT_FALSE(framing.receive(PacketKind::Reliable, fragment, {}, {}, output));
}

TEST(Framing, RefusesFragmentsAndProbesThatMisstateTheirLength) {
  const auto is_taken = [](std::uint8_t type, std::uint8_t index, std::size_t stated, std::size_t body) {
    std::vector<std::uint8_t> packet{
        type, index, 0, 0, static_cast<std::uint8_t>(stated >> 8), static_cast<std::uint8_t>(stated)};
    packet.resize(packet.size() + body);
    FramingOutput output;
    return Framing().receive(PacketKind::Path, std::as_bytes(std::span(packet)), {}, {}, output);
  };
  EXPECT_TRUE(is_taken(0, 1, 600, 110));
  EXPECT_FALSE(is_taken(0, 1, 600, 111));
  EXPECT_FALSE(is_taken(0, 2, 600, 490));
  EXPECT_FALSE(is_taken(0, 0, max_sealed_bytes + 1, 490));
  EXPECT_TRUE(is_taken(1, 0, 600, 1182));
  EXPECT_FALSE(is_taken(1, 0, 600, 599));
  EXPECT_FALSE(is_taken(3, 0, 0, 0));
}

// With a direct link, and with simulated lag.
class NewPort : public testing::TestWithParam<LinkConditions> {};

// As a session does: a new attempt every 500 ms, until one succeeds.
Time keep_trying(RoutedRig& rig, Time longest) {
  const Time start = rig.now;
  const std::size_t before = rig.client.connected.size();
  while (rig.client.connected.size() == before && rig.now - start < longest) {
    rig.client.connect();
    rig.run(500ms);
  }
  return rig.now - start;
}

TEST_P(NewPort, IsTakenWhenTheOldOneIsDroppedForGood) {
  RoutedRig rig(GetParam());
  rig.connect();
  rig.router.block_present_ports();
  EXPECT_LE(keep_trying(rig, 20s), port_answer_timeout + 1s);
}

TEST_P(NewPort, CarriesTheConnectionAfterAnOutageOfAnyLength) {
  for (Time outage = 500ms; outage <= 7s; outage += 1300ms) {
    RoutedRig rig(GetParam());
    rig.connect();
    rig.server.transport.reset();
    keep_trying(rig, outage);
    const std::vector<Address> used_in_outage = rig.router.outer_addresses();
    rig.restart_server();
    EXPECT_LE(keep_trying(rig, 20s), 1s);
    rig.run(100ms);
    ASSERT_FALSE(rig.server.connected.empty());
    for (const PeerId peer : rig.server.connected)
      EXPECT_THAT(used_in_outage, testing::Not(testing::Contains(rig.server.transport->address_of(peer))));
  }
}

TEST_P(NewPort, LeavesAnOpenConnectionToResumeThoughTheAddressMayHaveNoOther) {
  RoutedRig rig(GetParam(), {.max_peers_per_ip = 1, .limit_loopback = true});
  rig.connect();
  rig.router.max_up_bytes = rig.router.max_down_bytes = 0;
  keep_trying(rig, 7s);
  rig.router.max_up_bytes = rig.router.max_down_bytes = max_datagram_bytes;
  rig.exchange({"still here"});
  EXPECT_EQ(rig.server.connected.size(), 1U);
  EXPECT_THAT(rig.server.unreliable, testing::ElementsAre("still here"));
  EXPECT_THAT(rig.client.reliable, testing::ElementsAre("still here"));
}

INSTANTIATE_TEST_SUITE_P(Clients, NewPort, testing::Values(LinkConditions{}, LinkConditions{.delay = 10ms}),
                         [](const auto& run) { return run.index == 0 ? "Direct" : "Lagging"; });

TEST(SlowPath, WhoseAnswersOutlastAPortStillConnects) {
  RoutedRig rig({.delay = 1500ms});
  rig.connect();
  EXPECT_TRUE(rig.client.closed.empty());
}

}  // namespace
}  // namespace mastaba::test
