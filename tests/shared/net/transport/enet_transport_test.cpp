#include <filesystem>
#include <set>

#include "net/transport/enet/resolver.hpp"
#include "tests/shared/net/transport/rig.hpp"

namespace mastaba::test {
namespace {

TEST(EnetTransport, NamesWhyItCannotListen) {
  const EnetServer first = listen_enet(any_loopback_port);
  EXPECT_NE(first.address.port, 0);
  EXPECT_GT(first.receive_buffer_bytes, 0U);
  EXPECT_THAT([&] { listen_enet(first.address); },
              refused_with(first.address.text() + ": Address already in use"));
  EXPECT_THAT([] { listen_enet(resolve_address("::1", 0)); }, refused_with("only IPv4"));
  EXPECT_THAT([] { listen_enet(resolve_address("192.0.2.1", 0)); }, refused_with("Cannot assign"));
}

TEST(EnetTransport, NamesWhyItCannotConnect) {
  EXPECT_THAT([] { make_enet_client()->connect(resolve_address("::1", 1)); }, refused_with("only IPv4"));
  EXPECT_THAT([] { make_enet_client()->connect(any_loopback_port); }, refused_with("port 0"));
  EXPECT_THAT([] { server_destination(resolve_address("255.255.255.255", 1)); },
              refused_with("single machine"));
  EXPECT_EQ(server_destination(resolve_address("0.0.0.0", 7)).text(), "127.0.0.1:7");
}

// The port of each socket that this process has open.
std::multiset<std::uint16_t> open_ports() {
  std::multiset<std::uint16_t> ports;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    if (entry.is_socket()) ports.insert(local_address(std::stoi(entry.path().filename())).port);
  }
  return ports;
}

TEST(EnetTransport, AClientIsDirectExceptWhileItsConditionsAreBadAndKeepsItsConnection) {
  Rig rig(Wire::Enet);
  std::multiset<std::uint16_t> direct_ports = open_ports();
  const Station& client = rig.add_connected_client();
  direct_ports.insert(rig.server.transport->address_of(rig.server.connected.at(0)).port);
  EXPECT_EQ(open_ports(), direct_ports) << "the client has one socket, and the server sees its port";

  // The conditions change while datagrams are on their way in both directions.
  const auto texts = numbered(120);
  for (std::size_t sent = 0; sent < texts.size(); ++sent) {
    const bool lags = sent / 30 % 2 == 0;
    rig.set_conditions({.delay = lags ? 100ms : 0ms});
    client.send(Delivery::Unreliable, texts[sent]);
    rig.server.send(Delivery::Unreliable, texts[sent]);
    rig.run(rig_tick);
    if (sent % 30 != 29) continue;
    EXPECT_EQ(open_ports() != direct_ports, lags);
    EXPECT_EQ(sent + 1 - rig.server.unreliable.size(), lags ? 6U : 0U) << "are on their way up";
    EXPECT_EQ(sent + 1 - client.unreliable.size(), lags ? 7U : 1U) << "are on their way down";
  }
  rig.run(rig_tick);
  for (const Station* station : std::array{&client, &std::as_const(rig.server)}) {
    EXPECT_THAT(station->unreliable, testing::UnorderedElementsAreArray(texts));
    EXPECT_EQ(station->connected.size(), 1U);
    EXPECT_EQ(station->transport->traffic().stray_datagrams, 0U);
  }
  EXPECT_EQ(client.transport->traffic().sent_bytes, rig.server.transport->traffic().received_bytes);
  EXPECT_LE(client.transport->traffic().received_bytes, rig.server.transport->traffic().sent_bytes);
}

TEST(EnetTransport, TheClientsConditionsMakeTheRoundTrip) {
  for (const Time lag : {40ms, 80ms, 150ms}) {
    Rig rig(Wire::Enet);
    rig.set_conditions({.delay = lag / 2});
    const Station& client = rig.add_connected_client();
    EXPECT_EQ(client.transport->address_of(client.connected.at(0)), rig.address);
    client.send(Delivery::Unreliable, "ping");
    client.transport->flush();
    Time round_trip = rig.run_until([&] { return !rig.server.unreliable.empty(); });
    rig.server.send(Delivery::Unreliable, "pong");
    rig.server.transport->flush();
    round_trip += rig.run_until([&] { return !client.unreliable.empty(); });
    EXPECT_GE(round_trip, lag);
    EXPECT_LE(round_trip, lag + 2 * rig_tick);
  }
}

TEST(EnetTransport, OneServiceReadsMoreThanEnetsOwnLimitOfDatagrams) {
  Rig rig(Wire::Enet, {.max_messages_per_tick = 300});
  const Station& client = rig.add_connected_client();
  for (const std::string& text : numbered(300)) {
    client.send(Delivery::Unreliable, text);
    client.transport->flush();
  }
  rig.run(rig_tick);
  EXPECT_EQ(rig.server.unreliable, numbered(300));
}

TEST(EnetTransport, SidesThatSendMessagesPingLessOften) {
  Rig rig(Wire::Enet);
  const Station& client = rig.add_connected_client();
  const auto bytes_in_half_a_minute = [&](bool sends) {
    const std::uint64_t before = client.transport->traffic().sent_bytes;
    for (int round = 0; round < 100; ++round) {
      if (sends) client.send(Delivery::Unreliable, "");
      if (sends) rig.server.send(Delivery::Unreliable, "");
      rig.run(300ms);
    }
    return client.transport->traffic().sent_bytes - before;
  };
  const std::uint64_t idle_bytes = bytes_in_half_a_minute(false);
  constexpr std::size_t bytes_of_messages = std::size_t{100} * 10;
  EXPECT_LT(bytes_in_half_a_minute(true) - bytes_of_messages, idle_bytes / 3);
}

TEST(EnetTransport, APacedDownloadSurvivesLoss) {
  Rig rig(Wire::Enet);
  rig.set_conditions({.delay = 40ms, .loss = 0.1});
  const Station& client = rig.add_connected_client();
  const auto pieces = numbered(2000, max_sealed_bytes);
  const PeerId peer = rig.server.connected[0];
  std::size_t sent = 0;
  rig.run_until([&] {
    for (; sent < pieces.size() && rig.server.transport->unacknowledged_bytes(peer) < 64'000; ++sent)
      rig.server.send(Delivery::Reliable, pieces[sent]);
    return client.reliable.size() == pieces.size();
  });
  EXPECT_TRUE(client.reliable == pieces);
}

}  // namespace
}  // namespace mastaba::test
