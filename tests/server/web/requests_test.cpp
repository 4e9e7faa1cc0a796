// What the server makes of the words in a request, and of a link.

#include <gmock/gmock.h>

#include "net/protocol/invitation.hpp"
#include "server/web/client_address.hpp"
#include "server/web/site.hpp"
#include "server/web/web_inbox.hpp"

namespace mastaba {
namespace {

Address ip(const char* text) { return parse_ip(text).value(); }

TEST(ForwardedFor, CountsOnlyAsFarAsTheProxiesAreTheOperators) {
  const std::vector proxies{ip("10.0.0.1"), ip("10.0.0.2")};
  const auto client = [&](const char* peer, const char* header) {
    return client_behind(ip(peer), header, proxies).ip_text();
  };
  EXPECT_EQ(client("192.0.2.9", "192.0.2.1"), "192.0.2.9");
  EXPECT_EQ(client("10.0.0.1", "192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(client("10.0.0.1", "198.51.100.1, 2001:db8::1 ,10.0.0.2"), "2001:db8::1");
  EXPECT_EQ(client("10.0.0.1", "192.0.2.1, unknown"), "10.0.0.1");
  EXPECT_EQ(client("10.0.0.1", ""), "10.0.0.1");
}

TEST(Household, IsAnIpv6NetworkButASingleIpv4Address) {
  EXPECT_EQ(household_of(ip("2001:db8:1:2:3:4:5:6")).ip_text(), "2001:db8:1:2::");
  EXPECT_EQ(household_of(ip("192.0.2.7")).ip_text(), "192.0.2.7");
  EXPECT_TRUE(household_of(ip("::1")).is_loopback());
}

TEST(AcceptEncoding, AllowsGzipUnlessItsWeightIsZero) {
  for (const char* header : {"gzip", "br, GZIP;q=0.5", "deflate,gzip, br"})
    EXPECT_TRUE(accepts_gzip(header)) << header;
  for (const char* header : {"", "br", "gzip;q=0", "gzip; q=0.0, br", "x-gzipped"})
    EXPECT_FALSE(accepts_gzip(header)) << header;
}

TEST(WebInbox, BoundsEachSocketAndSparesTheQuietInAFlood) {
  WebInbox inbox;
  std::size_t taken = 0;
  for (SocketId socket = 1; socket <= 200; ++socket) {
    for (int count = 0; count < 300; ++count)
      taken += inbox.add({WebEvent::Kind::Unreliable, socket}) ? 1 : 0;
    ASSERT_LE(taken, socket * WebInbox::max_events_of_socket);
  }
  EXPECT_LT(taken, WebInbox::max_events + 800);
  EXPECT_TRUE(inbox.add({WebEvent::Kind::Reliable, 201}));
  EXPECT_TRUE(inbox.add({WebEvent::Kind::Closed, 1}));
  inbox.take();
  EXPECT_TRUE(inbox.add({WebEvent::Kind::Reliable, 1}));
}

TEST(InvitationLink, WorksForBothKindsOfClientWhicheverMadeIt) {
  const Key key{1, 2, 3};
  const std::string fragment = "#mastaba://192.0.2.7:27600/abc#" + key_text(key);
  const WebAddresses web{27600, ""};
  for (const char* server : {"192.0.2.7:27600", "http://192.0.2.7:27600/"})
    EXPECT_EQ(invitation_to(server, web, "abc", key).text(), "http://192.0.2.7:27600/" + fragment);
  EXPECT_EQ(invitation_to("192.0.2.7:27600", {}, "abc", key).text(), fragment.substr(1));
  const Invitation proxied =
      invitation_to("192.0.2.7:27600", {27600, "https://example.org/tomb/"}, "abc", key);
  EXPECT_EQ(Invitation::find_in("Come: <" + proxied.text() + "> now"), proxied);
  EXPECT_EQ(Invitation::find_in("https://example.org/tomb/?name=Ada#mastaba://192.0.2.7:27600/abc%23" +
                                key_text(key)),
            proxied);
  EXPECT_EQ(invitation_to("http://192.0.2.7:7001/", web, "abc", key).address, "192.0.2.7:7001");
  EXPECT_EQ(invitation_to("https://a.example:8443/", {27600, "https://a.example:8443/"}, "abc", key).address,
            "a.example:27600");
  EXPECT_EQ(invitation_to("http://[2001:db8::7]/", web, "abc", key).address, "[2001:db8::7]:27600");
}

}  // namespace
}  // namespace mastaba
