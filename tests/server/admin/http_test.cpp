#include <list>

#include "tests/server/admin/operated.hpp"
#include "tests/server/admin/raw_connection.hpp"

namespace mastaba::test {
namespace {

using Http = Operated;

TEST_F(Http, EveryAdminRouteRefusesAMissingOrWrongToken) {
  const Client& ada = arrive({.name = "Ada"});
  for (const Route& route : admin_routes()) {
    std::string path(route.path);
    if (const std::size_t hole = path.find('{'); hole != std::string::npos)
      path.replace(hole, path.find('}') + 1 - hole, "main");
    for (const char* bearer : {"", "right toke", "right tokens"})
      EXPECT_EQ(request(std::string(route.method), path, "", bearer).status, 401) << path << " " << bearer;
  }
  EXPECT_TRUE(ada.playing());
  EXPECT_EQ(request("GET", "/readyz", "", "").status, 200);
}

TEST_F(Http, GuessingIsSlowedForOneAddressAloneAndNeverLocksOutAStrongToken) {
  int lines = 0;
  Authenticator authenticator(token, [&](LogLevel /*level*/, std::string_view /*line*/) { ++lines; });
  const auto status = [&](std::uint8_t host, const std::string& given, int second) {
    const HttpRequest guess{"GET", "/api/rooms", "", "bearer " + given, Address::ipv4({127, 0, 0, host}, 1)};
    return authenticator.refusal_of(guess, std::chrono::seconds{second}).value_or(HttpResponse()).status;
  };
  for (int guess = 0; guess < Authenticator::wrong_tokens_in_burst; ++guess)
    ASSERT_EQ(status(1, "wrong", 0), 401);
  EXPECT_EQ(status(1, token, 0), 429);
  EXPECT_EQ(status(2, token, 0), 200);
  EXPECT_EQ(status(1, token, 1), 200);
  EXPECT_EQ(lines, 5);

  for (int guess = 0; guess < Authenticator::wrong_tokens_per_second; ++guess)
    ASSERT_EQ(status(1, "wrong", 1), 401);
  for (const char* weak : {"0123456789abcdefghi", "passwordpasswordpassword"}) {
    authenticator.set_token(weak);
    EXPECT_EQ(status(1, weak, 1), 429) << weak;
  }
  const std::string strong = "0123456789abcdefghij";
  authenticator.set_token(strong);
  EXPECT_EQ(status(1, strong, 1), 200);
  EXPECT_EQ(status(1, strong + "k", 1), 429);
  EXPECT_EQ(status(2, token, 1), 401);
}

TEST_F(Http, APublicRouteNamesTheMethodsThatItTakes) {
  const std::string answer = RawConnection(http.port, "POST /healthz HTTP/1.1\r\n\r\n").rest();
  EXPECT_THAT(answer, testing::StartsWith("HTTP/1.1 405"));
  EXPECT_THAT(answer, HasSubstr("Allow: GET, HEAD\r\n"));
  EXPECT_EQ(request("POST", "/nothing").status, 404);
}

TEST_F(Http, SlowAndHugeRequestsStarveNobody) {
  std::list<RawConnection> slow;
  for (std::size_t i = 0; i < HttpServer::max_connections + 50; ++i)
    slow.emplace_back(http.port,
                      i % 2 == 0 ? "GET /heal" : "POST /api/kick HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
  EXPECT_EQ(
      RawConnection(http.port, "POST /api/kick HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n").status(),
      "413");
  EXPECT_EQ(RawConnection(http.port, "GET / HTTP/1.1\r\nA: " + std::string(20000, 'a')).status(), "431");
  EXPECT_EQ(RawConnection(http.port, "GET /" + std::string(8000, 'a') + " HTTP/1.1\r\n\r\n").status(), "414");
  harness.tick();
  EXPECT_EQ(request("GET", "/healthz").status, 200);
  EXPECT_EQ(request("GET", "/api/rooms").status, 200);
}

TEST_F(Http, MetricsAreAnsweredWhileAnAdminWaitsForATick) {
  const RawConnection waiting(
      http.port, std::string("GET /api/rooms HTTP/1.1\r\nAuthorization: Bearer ") + token + "\r\n\r\n");
  EXPECT_EQ(RawConnection(http.port, "GET /metrics HTTP/1.1\r\n\r\n").status(), "200");
  tick_until_done([&] { EXPECT_EQ(waiting.status(), "200"); });
}

TEST_F(Http, HealthEndsWhenTheTicksDo) {
  const Telemetry telemetry = admin->monitor().telemetry();
  EXPECT_TRUE(telemetry.is_ticking(*telemetry.ticked_at + std::chrono::seconds{1}));
  EXPECT_FALSE(telemetry.is_ticking(*telemetry.ticked_at + std::chrono::seconds{3}));
  EXPECT_FALSE(Telemetry().is_ticking({}));
}

TEST_F(Http, ANameStaysTextInTheApiAndOutOfTheMetrics) {
  arrive({.name = "\"<script>{}%s\r\n\x1b"});
  EXPECT_EQ(act("GET", "/api/rooms/main")["players"][0]["name"], "\"<script>{}%s");
  EXPECT_THAT(request("GET", "/metrics").body, Not(HasSubstr("script")));
  EXPECT_EQ(metric("mastaba_players"), 1);
  EXPECT_GT(metric("mastaba_tick_seconds_count"), 10);
}

TEST(AddressRanges, OneHoldsExactlyTheAddressesThatShareItsPrefix) {
  for (int bits = 1; bits <= 32; ++bits) {
    const AddressRange range = AddressRange::parse("203.0.113.77/" + std::to_string(bits));
    EXPECT_EQ(AddressRange::parse(range.text()), range);
    const Sanctions bans({{.addresses = range}});
    for (int bit = 0; bit < 32; ++bit) {
      Address flipped = Address::ipv4({203, 0, 113, 77}, 9);
      flipped.ip.at(12 + bit / 8) ^= static_cast<std::uint8_t>(0x80 >> bit % 8);
      EXPECT_EQ(bans.find(Sanction::Kind::Ban, {.address = flipped}, 0) != nullptr, bit >= bits);
    }
  }
  EXPECT_EQ(AddressRange::parse("2001:DB8::7/32").text(), "2001:db8::/32");
  EXPECT_EQ(AddressRange::parse("2001:db8::7").text(), "2001:db8::/64");
}

}  // namespace
}  // namespace mastaba::test
