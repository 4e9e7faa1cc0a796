#include <enet/enet.h>
#include <rapidcheck.h>

#include <random>

#include "net/transport/enet/cookie.hpp"
#include "net/transport/enet/enet_datagram.hpp"
#include "net/transport/enet/pending_peers.hpp"
#include "tests/shared/net/transport/rig.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

// A client made of plain ENet, which can do what ours never does.
class PlainEnetClient {
 public:
  explicit PlainEnetClient(Rig& rig) : rig_(rig) {}

  std::uint32_t fetch_cookie() {
    send_datagram(host_->socket, rig_.address, CookieDatagram{}.encode());
    rig_.run(rig_tick);
    CookieDatagram::Bytes reply{};
    ENetBuffer buffer{.data = reply.data(), .dataLength = reply.size()};
    enet_socket_receive(host_->socket, nullptr, &buffer, 1);
    return CookieDatagram::decode(reply).value().cookie;
  }

  // Sends the request to connect, and no more.
  void connect(std::uint32_t cookie, enet_uint32 mtu = max_datagram_bytes) {
    const ENetAddress address{ipv4_word(rig_.address), rig_.address.port};
    host_->mtu = host_->peers[0].mtu = mtu;
    enet_host_connect(host_.get(), &address, enet_channel_count, cookie);
    enet_host_flush(host_.get());
    rig_.run(rig_tick);
  }

  void run_ticks(int count) {
    for (int tick = 0; tick < count; ++tick) {
      for (ENetEvent event{}; enet_host_service(host_.get(), &event, 0) > 0;)
        enet_packet_destroy(event.packet);
      rig_.run(rig_tick);
    }
  }

  void send(enet_uint8 channel, std::size_t length, enet_uint32 flags) {
    const std::string text(length, 'z');
    enet_peer_send(peer(), channel, enet_packet_create(text.data(), text.size(), flags));
  }

  ENetPeer* peer() const { return host_->peers; }

 private:
  Rig& rig_;
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_{enet_host_create(nullptr, 1, enet_channel_count, 0, 0),
                                                       enet_host_destroy};
};

TEST(EnetGuard, JunkIsCountedAndNeverAnswered) {
  Rig rig(Wire::Enet);
  const UdpSocket outsider(any_loopback_port);
  std::mt19937_64 random(seed());
  const std::vector<std::size_t> lengths{0, 1, 4, 5, 16, 52, 100, 1200, 1201, 5000};
  for (int round = 0; round < 50; ++round) {
    for (const std::size_t length : lengths) {
      std::vector<std::byte> junk(length);
      for (std::byte& byte : junk) byte = static_cast<std::byte>(random());
      outsider.send(rig.address, junk);
    }
    rig.run(3 * rig_tick);
  }
  const auto ignored = [&] {
    const Traffic traffic = rig.server.transport->traffic();
    return traffic.dropped_datagrams + traffic.stray_datagrams;
  };
  // From 1.3.18 on, ENet passes over a datagram that is too long for it without telling anyone.
  const std::size_t seen = 50 * (lengths.size() - (ENET_VERSION >= ENET_VERSION_CREATE(1, 3, 18) ? 1 : 0));
  // A busy kernel delivers late.
  rig.run_until([&] { return ignored() >= seen; });
  EXPECT_EQ(ignored(), seen);
  EXPECT_LT(rig.server.transport->traffic().stray_datagrams, 10U) << "junk is seldom well formed";
  EXPECT_EQ(rig.server.transport->traffic().sent_bytes, 0U);
  EXPECT_EQ(rig.add_connected_client().connected.size(), 1U);
}

TEST(EnetGuard, ACookieCostsAsMuchAsItsReplyAndAReplyIsNotAnswered) {
  Rig rig(Wire::Enet);
  const UdpSocket outsider(any_loopback_port);
  outsider.send(rig.address, CookieDatagram{.nonce = 7}.encode());
  rig.run(1s);
  const auto reply = outsider.receive().value();
  EXPECT_EQ(CookieDatagram::decode(reply.bytes).value().nonce, 7U);
  EXPECT_EQ(rig.server.transport->traffic().sent_bytes, rig.server.transport->traffic().received_bytes);
  outsider.send(rig.address, reply.bytes);
  rig.run(1s);
  EXPECT_FALSE(outsider.receive());
}

TEST(EnetGuard, AConnectNeedsAFreshCookieOfItsOwnAndOurMtu) {
  const std::vector<std::function<void(Rig&, PlainEnetClient&)>> wrong_requests{
      [](Rig&, PlainEnetClient& client) { client.connect(client.fetch_cookie() + 1); },
      [](Rig&, PlainEnetClient& client) { client.connect(client.fetch_cookie(), 1400); },
      [](Rig& rig, PlainEnetClient& client) { client.connect(PlainEnetClient(rig).fetch_cookie()); },
      [](Rig& rig, PlainEnetClient& client) {
        const std::uint32_t cookie = client.fetch_cookie();
        rig.run(2 * CookieIssuer::period);
        client.connect(cookie);
      }};
  for (const auto& request : wrong_requests) {
    Rig rig(Wire::Enet, {.max_peers = 1});
    PlainEnetClient client(rig);
    request(rig, client);
    EXPECT_EQ(rig.server.transport->traffic().dropped_datagrams, 1U);
    EXPECT_EQ(rig.server.transport->traffic().sent_bytes, sizeof(CookieDatagram::Bytes));
    const Time start = rig.now;
    rig.add_connected_client();
    EXPECT_LT(rig.now - start, 200ms) << "the only slot was taken";
  }
}

TEST(EnetGuard, ACookieOutlastsTheTurnOfItsPeriod) {
  const CookieIssuer issuer;
  const std::uint32_t cookie = issuer.issue(any_loopback_port, CookieIssuer::period - 1us);
  EXPECT_TRUE(issuer.accepts(cookie, any_loopback_port, 2 * CookieIssuer::period - 1us));
  EXPECT_FALSE(CookieIssuer().accepts(cookie, any_loopback_port, CookieIssuer::period));
}

TEST(EnetGuard, AHalfOpenSlotIsFreed) {
  Rig rig(Wire::Enet, {.max_peers = 1});
  PlainEnetClient idler(rig);
  idler.connect(idler.fetch_cookie());
  const Time start = rig.now;
  rig.add_connected_client();
  EXPECT_GE(rig.now - start, half_open_timeout);
  EXPECT_LT(rig.now - start, half_open_timeout + 1s);
  EXPECT_TRUE(rig.server.closed.empty());
}

TEST(EnetGuard, APendingPeerIsEvictedForANewcomerAndAKeptPeerIsNot) {
  Rig rig(Wire::Enet, {.max_peers = 2, .evicts_pending_peers = true});
  rig.add_connected_client();
  rig.server.transport->keep(rig.server.connected.at(0));
  PlainEnetClient idler(rig);
  idler.connect(idler.fetch_cookie());
  const Time start = rig.now;
  rig.add_connected_client();
  EXPECT_LT(rig.now - start, 200ms);
  EXPECT_TRUE(rig.server.closed.empty());

  rig.add_connected_client();
  EXPECT_EQ(rig.server.closed, std::vector{rig.server.connected.at(1)});
}

TEST(EnetGuard, AFloodEvictsOnlyItselfAndAtALimitedRate) {
  constexpr std::uint32_t player_ip = 1;
  constexpr std::uint32_t flood_ip = 2;
  PendingPeers pending;
  pending.add(0, player_ip);
  for (std::size_t slot = 1; slot < 100; ++slot) pending.add(slot, flood_ip);
  for (std::size_t slot = 1; slot <= PendingPeers::max_repeat_evictions_per_tick; ++slot)
    EXPECT_EQ(pending.evict_for(flood_ip), slot);
  EXPECT_FALSE(pending.evict_for(flood_ip));
  EXPECT_TRUE(pending.evict_for(3));
  pending.begin_tick();
  EXPECT_TRUE(pending.evict_for(flood_ip));
}

TEST(EnetGuard, WhatOurClientNeverSendsIsRefused) {
  const std::vector<std::function<void(PlainEnetClient&)>> oddities{
      [](PlainEnetClient& client) { client.send(0, 3000, ENET_PACKET_FLAG_RELIABLE); },
      [](PlainEnetClient& client) { client.send(1, 3000, ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT); },
      [](PlainEnetClient& client) { client.send(0, max_sealed_bytes + 1, ENET_PACKET_FLAG_RELIABLE); },
      [](PlainEnetClient& client) { client.send(0, 1, ENET_PACKET_FLAG_UNSEQUENCED); },
      [](PlainEnetClient& client) { client.send(1, 1, ENET_PACKET_FLAG_RELIABLE); },
      [](PlainEnetClient& client) { enet_peer_throttle_configure(client.peer(), 1, 0, 32); }};
  for (const auto& oddity : oddities) {
    Rig rig(Wire::Enet);
    PlainEnetClient client(rig);
    client.connect(client.fetch_cookie());
    client.run_ticks(3);
    client.send(0, 1, ENET_PACKET_FLAG_RELIABLE);
    client.run_ticks(3);
    ASSERT_EQ(rig.server.transport->traffic().dropped_datagrams, 0U);
    oddity(client);
    client.run_ticks(3);
    EXPECT_GT(rig.server.transport->traffic().dropped_datagrams, 0U);
    EXPECT_EQ(rig.server.reliable, std::vector<std::string>{"z"});
    EXPECT_TRUE(rig.server.unreliable.empty());
  }
}

TEST(EnetGuard, AnotherPortCannotSpeakForAPeer) {
  Rig rig(Wire::Enet);
  rig.add_connected_client();
  const UdpSocket outsider(any_loopback_port);
  constexpr int sessions = 4;
  for (int session = 0; session < sessions; ++session) {
    const std::array<std::uint8_t, 6> ping{static_cast<std::uint8_t>(session << 4), 0,
                                           ENET_PROTOCOL_COMMAND_PING, 0xFF};
    outsider.send(rig.address, std::as_bytes(std::span(ping)));
  }
  rig.run(3 * rig_tick);
  EXPECT_EQ(rig.server.transport->traffic().stray_datagrams, std::uint64_t{sessions});
}

TEST(EnetGuard, ADisconnectSentToAPortsLastUserDoesNotEndItsNextOnesConnection) {
  Rig rig(Wire::Enet);
  const UdpSocket shared_port(any_loopback_port);
  Address user;
  const auto relay_for = [&](Time duration) {
    const Time end = rig.now + duration;
    rig.run_until([&] {
      while (const auto datagram = shared_port.receive()) {
        if (datagram->from != rig.address) user = datagram->from;
        shared_port.send(datagram->from == rig.address ? user : rig.address, datagram->bytes);
      }
      return rig.now >= end;
    });
  };
  for (int visit = 0; visit < 5; ++visit) {
    Station& client = rig.add_client();
    client.transport->connect(shared_port.address());
    relay_for(close_timeout + 1s);
    ASSERT_EQ(client.connected.size(), 1U) << visit;
    ASSERT_TRUE(client.closed.empty()) << visit;
    client.transport.reset();
    rig.server.transport->close(rig.server.connected.back());
  }
}

TEST(EnetGuard, ADatagramPassesWholeAndNeverCutShort) {
  check_property([] {
    const auto length = *rc::gen::arbitrary<std::uint8_t>();
    std::vector<std::uint8_t> bytes{0x10, 0x05, ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 0, 0, 1, 0, length};
    bytes.resize(bytes.size() + length);
    const auto whole = std::as_bytes(std::span{bytes});
    RC_ASSERT(EnetDatagram::inspect(whole).value().slot.value() == 5U);
    RC_ASSERT(!EnetDatagram::inspect(whole.first(*rc::gen::inRange<std::size_t>(0, whole.size()))));
  });
}

TEST(EnetGuard, ACookieDatagramReadsBack) {
  check_property([] {
    const auto reply = *rc::gen::arbitrary<bool>();
    const auto nonce = *rc::gen::arbitrary<std::uint32_t>();
    const auto cookie = *rc::gen::arbitrary<std::uint32_t>();
    const CookieDatagram datagram{reply ? CookieDatagram::Kind::Reply : CookieDatagram::Kind::Request, nonce,
                                  cookie};
    RC_ASSERT(CookieDatagram::decode(datagram.encode()).value() == datagram);
    RC_ASSERT(!EnetDatagram::inspect(datagram.encode()));
  });
}

}  // namespace
}  // namespace mastaba::test
