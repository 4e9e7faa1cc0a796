// A server with several addresses, and peers whose addresses fail.

#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "net/transport/enet/cookie.hpp"
#include "net/transport/enet/resolver.hpp"
#include "tests/shared/net/transport/rig.hpp"

namespace mastaba::test {
namespace {

constexpr int no_network_status = 77;

bool run_ip(const std::string& arguments) {
  return std::system(("PATH=$PATH:/usr/sbin:/sbin ip " + arguments).c_str()) == 0;
}

// Anyone but root needs a user namespace too, and must be root in it for `ip` to keep its rights.
bool enter_own_network() {
  if (::unshare(CLONE_NEWNET) == 0) return true;
  const uid_t user = ::geteuid();
  if (::unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0) return false;
  std::ofstream users("/proc/self/uid_map");
  users << "0 " << user << " 1" << std::flush;
  return users.good();
}

[[noreturn]] void run_as_child(const std::function<void()>& body) {
  if (!enter_own_network() || !run_ip("link set lo up")) std::_Exit(no_network_status);
  EXPECT_NO_THROW(body());
  std::fflush(nullptr);
  std::_Exit(testing::Test::HasFailure() ? 1 : 0);
}

// Runs the body in a child process that has a network namespace of its own, with only loopback in it. The
// body's failures fail the test. The test is skipped where the system allows no such namespace.
void in_own_network(const std::function<void()>& body) {
  std::fflush(nullptr);
  const pid_t child = ::fork();
  ASSERT_GE(child, 0);
  if (child == 0) run_as_child(body);
  int status = 0;
  ASSERT_EQ(::waitpid(child, &status, 0), child);
  if (WIFEXITED(status) && WEXITSTATUS(status) == no_network_status)
    GTEST_SKIP() << "this needs iproute2, and the right to make a network namespace";
  EXPECT_EQ(status, 0) << "it failed in its network namespace";
}

// Changes that network with iproute2, as in ip("route add unreachable 192.0.2.9").
void ip(const std::string& arguments) { ASSERT_TRUE(run_ip(arguments)) << "ip " << arguments; }

// Its server listens on every address.
struct WildcardRig : Rig {
  explicit WildcardRig(const ListenLimits& limits = {}) : Rig(Wire::Enet) {
    EnetServer listening = listen_enet(any_ipv4_port, limits);
    listening.answer_queries([](const Address& /*from*/, std::span<const std::byte> query) {
      return std::vector(query.begin(), query.end());
    });
    server.transport = std::move(listening.transport);
    address = listening.address;
  }

  Address at(const std::string& ip) const { return resolve_address(ip, address.port); }

  Station& approach(const std::string& ip) {
    Station& client = add_client();
    client.server = at(ip);
    client.connect();
    run(300ms);
    return client;
  }

  void expect_to_talk_at(const std::string& ip) {
    SCOPED_TRACE(ip);
    const Station& client = approach(ip);
    ASSERT_EQ(client.connected.size(), 1U);
    client.send(Delivery::Reliable, ip);
    server.send(Delivery::Unreliable, ip);
    run(100ms);
    EXPECT_THAT(server.reliable, testing::Contains(ip));
    EXPECT_THAT(client.unreliable, testing::ElementsAre(ip));
  }

  // The address that the answer comes from.
  std::string ask(const std::string& ip, std::span<const std::byte> datagram) {
    const UdpSocket asker(any_ipv4_port);
    asker.allow_broadcast();
    asker.send(at(ip), datagram);
    run(2 * rig_tick);
    const auto answer = asker.receive();
    return answer ? answer->from.ip_text() : "nowhere";
  }
  std::string query(const std::string& ip) { return ask(ip, std::as_bytes(std::span(query_mark))); }
};

TEST(EveryAddress, TakesConnectionsAndAnswersQueriesFromItself) {
  WildcardRig rig;
  for (const char* ip : {"127.0.1.1", "127.0.0.1", "127.9.9.9"}) {
    EXPECT_EQ(rig.query(ip), ip);
    rig.expect_to_talk_at(ip);
    EXPECT_EQ(rig.query(ip), ip);
  }
  rig.run(1min);
  EXPECT_TRUE(rig.server.closed.empty());
  EXPECT_EQ(rig.server.transport->traffic().dropped_datagrams, 0U);
}

TEST(EveryAddress, IncludesOneThatAppearsAfterTheStartAndGoesAgain) {
  in_own_network([] {
    ip("address add 192.0.2.1/24 broadcast + dev lo");
    WildcardRig rig;
    rig.expect_to_talk_at("192.0.2.1");
    ip("address add 192.0.2.77/24 dev lo");
    EXPECT_EQ(rig.query("192.0.2.77"), "192.0.2.77");
    rig.expect_to_talk_at("192.0.2.77");
    EXPECT_EQ(rig.query("192.0.2.255"), "192.0.2.1");

    ip("address add 198.51.100.1/32 dev lo");
    rig.expect_to_talk_at("198.51.100.1");
    ip("address delete 198.51.100.1/32 dev lo");
    rig.run(silence_timeout + 1s);
    EXPECT_THAT(rig.server.closed, testing::ElementsAre(rig.server.connected.back()));
    ip("address add 198.51.100.1/32 dev lo");
    rig.expect_to_talk_at("198.51.100.1");
  });
}

TEST(EveryAddress, KeepsItsPortFromOtherServers) {
  WildcardRig rig;
  rig.expect_to_talk_at("127.0.1.1");
  for (const char* ip : {"0.0.0.0", "127.0.0.1", "127.0.1.1"})
    EXPECT_THAT([&] { listen_enet(rig.at(ip)); }, refused_with("Address already in use"));
}

TEST(EveryAddress, SharesTheLimits) {
  for (const ListenLimits& limits :
       {ListenLimits{.max_peers = 2}, ListenLimits{.max_peers_per_ip = 2, .limit_loopback = true}}) {
    WildcardRig rig(limits);
    rig.expect_to_talk_at("127.0.1.1");
    rig.expect_to_talk_at("127.0.1.2");
    EXPECT_TRUE(rig.approach("127.0.1.3").connected.empty());
  }
}

TEST(EveryAddress, EvictsAPendingPeerForANewcomerAtAnother) {
  WildcardRig rig({.max_peers = 1, .evicts_pending_peers = true});
  const Station& gone = rig.approach("127.0.1.1");
  gone.transport->close(gone.connected.at(0));
  rig.run(100ms);
  rig.expect_to_talk_at("127.0.1.2");
  rig.expect_to_talk_at("127.0.1.3");
  EXPECT_THAT(rig.server.closed, testing::ElementsAre(rig.server.connected[0], rig.server.connected[1]));
}

TEST(EveryAddress, HoldsNoMoreSocketsThanItsLimitAndReusesIdleOnes) {
  WildcardRig rig({.max_peers = 1});
  const UdpSocket asker(any_loopback_port);
  for (std::size_t count = 0; count <= max_local_addresses; ++count)
    asker.send(rig.at("127.0.2." + std::to_string(count)), CookieDatagram{}.encode());
  rig.run(100ms);
  EXPECT_EQ(rig.server.transport->traffic().dropped_datagrams, 1U);
  rig.run(1s);
  rig.expect_to_talk_at("127.0.3.1");
}

TEST(UnroutablePeers, DelayNobodyElseAndAreNotTakenForMalformedPackets) {
  in_own_network([] {
    Rig rig(Wire::Enet);
    // A client's datagrams get the source address that the route names.
    ip("address add 192.0.2.9/32 dev lo");
    ip("route replace local 127.0.0.1 dev lo table local src 192.0.2.9");
    for (int count = 0; count < 5; ++count) rig.add_client().connect();
    rig.run(1s);
    ip("route replace local 127.0.0.1 dev lo table local src 127.0.0.1");
    const Station& other = rig.add_connected_client();
    ASSERT_EQ(rig.server.transport->address_of(rig.server.connected.at(0)).ip_text(), "192.0.2.9");
    ip("address delete 192.0.2.9/32 dev lo");

    const auto texts = numbered(120);
    for (const std::string& text : texts) {
      for (const PeerId peer : rig.server.connected) {
        for (const Delivery delivery : {Delivery::Reliable, Delivery::Unreliable})
          rig.server.transport->send(peer, delivery, std::as_bytes(std::span(text)));
      }
      rig.server.transport->flush();
      other.send(Delivery::Unreliable, text);
      rig.run(rig_tick);
      ASSERT_THAT(other.unreliable, testing::Contains(text));
      ASSERT_THAT(rig.server.unreliable, testing::Contains(text));
    }
    EXPECT_EQ(rig.server.transport->traffic().dropped_datagrams, 0U);
  });
}

}  // namespace
}  // namespace mastaba::test
