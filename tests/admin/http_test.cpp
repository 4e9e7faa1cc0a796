#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <list>
#include <set>

#include "server/admin/fields.hpp"
#include "tests/admin/operated.hpp"

namespace mastaba::test {
namespace {

using Http = Operated;

// A client that sends what it likes, when it likes.
class RawConnection {
 public:
  RawConnection(std::uint16_t port, std::string_view bytes) {
    const sockaddr_in server{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(::connect(socket_, reinterpret_cast<const sockaddr*>(&server), sizeof server), 0);
    ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }
  RawConnection(const RawConnection&) = delete;
  ~RawConnection() { ::close(socket_); }

  std::string status() const {
    std::string start(std::size("HTTP/1.1 200") - 1, ' ');
    ::recv(socket_, start.data(), start.size(), MSG_WAITALL);
    return start.substr(start.size() - 3);
  }

 private:
  int socket_ = ::socket(AF_INET, SOCK_STREAM, 0);
};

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

TEST_F(Http, GuessingTheTokenIsSlowedForOneAddressAlone) {
  TempFolder other;
  Storage storage(harness.world().game(), other.path(), {}, {});
  int lines = 0;
  FrontDesk desk(admin->monitor(), storage, token,
                 [&](LogLevel /*level*/, std::string_view /*line*/) { ++lines; });
  const auto status = [&](std::uint8_t host, const std::string& given, int second) {
    const HttpRequest guess{"GET", "/api/rooms", "", "bearer " + given, Address::ipv4({127, 0, 0, host}, 1)};
    return desk.answer(guess, std::chrono::seconds{second}).value_or(HttpResponse()).status;
  };
  for (int guess = 0; guess < FrontDesk::wrong_tokens_in_burst; ++guess)
    ASSERT_EQ(status(1, "wrong", 0), 401);
  EXPECT_EQ(status(1, token, 0), 429);
  EXPECT_EQ(status(2, token, 0), 200);
  EXPECT_EQ(status(1, token, 1), 200);
  EXPECT_EQ(lines, 5);
}

TEST_F(Http, OpenApiDescribesExactlyTheRoutesAndTheirKeys) {
  const Json api = Json::parse(request("GET", "/openapi.json", "", "").body);
  std::size_t described = 0;
  for (const auto& path : api["paths"].items())
    described += path.key().starts_with("/api/") ? path.value().size() : 0;
  EXPECT_EQ(described, admin_routes().size());
  std::set<std::string> ids;
  for (const Route& route : admin_routes()) {
    const Json& operation = api.at("paths").at(std::string(route.path)).at(plain_key(route.method));
    EXPECT_TRUE(ids.insert(operation.at("operationId").get<std::string>()).second) << route.path;
    Json body =
        operation.value(Json::json_pointer("/requestBody/content/application~1json/schema"), Json::object());
    if (body.contains("$ref")) body = api.at(Json::json_pointer(body["$ref"].get<std::string>().substr(1)));
    std::vector<std::string> keys;
    for (const auto& key : body["properties"].items()) keys.push_back(key.key());
    if (route.keys != std::vector<std::string_view>{"*"}) {
      EXPECT_THAT(keys, testing::UnorderedElementsAreArray(route.keys)) << route.path;
    }
  }
}

TEST_F(Http, ARoomShowsItsSettingsUnderTheKeysThatOpenApiNames) {
  const Json room =
      act("PATCH", "/api/rooms/main", R"({"map":"arena,training","bot_fill":3,"bot_skill":"hard"})");
  EXPECT_EQ(room["rotation"], Json({"arena", "training"}));
  EXPECT_EQ(room["bot_fill"], 3);
  EXPECT_EQ(room["bot_skill"], "hard");
  Json keys = Json::array();
  for (const auto& entry : room.items()) keys.push_back(entry.key());
  EXPECT_EQ(Json::parse(request("GET", "/openapi.json").body)["components"]["schemas"]["Room"]["required"],
            keys);
}

TEST_F(Http, BadInputIsNamed) {
  const std::vector<std::array<std::string, 3>> cases{
      {"/api/rooms", R"({"name":"a","max_player":2})", "the nearest is max_players"},
      {"/api/rooms", R"({"name":"a","bots":-1})", "bots must be a whole number from 0 to 4000"},
      {"/api/rooms", R"({"name":"../a"})", "cannot name a room"},
      {"/api/rooms", R"({"name":)", "not JSON"},
      {"/api/rooms", std::string(60000, '['), "nests over"},
      {"/api/kick", R"({"player":"Nobody"})", "no player named"},
      {"/api/bans", R"({"address":"198.51.100.1/33"})", "not an address or a range"},
      {"/api/bans", R"({"address":"198.51.100.1/99999999999"})", "not an address or a range"},
      {"/api/rooms/main/save", R"({"name":"../a"})", "cannot name a save"},
      {"/api/rooms/none/pause", "", "no room named"}};
  for (const auto& [path, body, cause] : cases) {
    const HttpResponse response = request("POST", path, body);
    EXPECT_EQ(response.status / 100, 4) << cause;
    EXPECT_THAT(response.body, testing::HasSubstr(cause));
  }
  EXPECT_EQ(act("GET", "/api/rooms")["rooms"].size(), 1U);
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
  EXPECT_EQ(RawConnection(http.port, "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n").status(),
            "411");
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
  const Vitals vitals = admin->monitor().vitals();
  EXPECT_TRUE(vitals.is_ticking(*vitals.ticked_at + std::chrono::seconds{1}));
  EXPECT_FALSE(vitals.is_ticking(*vitals.ticked_at + std::chrono::seconds{3}));
  EXPECT_FALSE(Vitals().is_ticking({}));
}

TEST_F(Http, ANameStaysTextInTheApiAndOutOfTheMetrics) {
  arrive({.name = "\"<script>{}%s\r\n\x1b"});
  EXPECT_EQ(act("GET", "/api/rooms/main")["players"][0]["name"], "\"<script>{}%s");
  EXPECT_THAT(request("GET", "/metrics").body, testing::Not(testing::HasSubstr("script")));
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
      EXPECT_EQ(bans.find(Sanction::Kind::Ban, {}, flipped, 0) != nullptr, bit >= bits);
    }
  }
  EXPECT_EQ(AddressRange::parse("2001:DB8::7/32").text(), "2001:db8::/32");
}

}  // namespace
}  // namespace mastaba::test
