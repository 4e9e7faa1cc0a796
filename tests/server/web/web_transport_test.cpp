#include "server/web/web_transport.hpp"

#include <gmock/gmock.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "net/transport/web_frames.hpp"
#include "sim/input_error.hpp"
#include "tests/client/poll_until.hpp"
#include "tests/server/web/browser_packets.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba::test {
namespace {

namespace ip = boost::asio::ip;
using testing::ElementsAre;
using webrtc::test::bytes_of;

std::string text_in(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string framed(WebFrame kind, const std::string& text) { return static_cast<char>(kind) + text; }

// A page's WebSocket, once it has heard of the server's build.
class Page {
 public:
  explicit Page(std::uint16_t port) {
    stream_.next_layer().connect({ip::address_v4::loopback(), port});
    boost::system::error_code is_refused;
    stream_.handshake("game", "/socket", is_refused);
    stream_.binary(true);
    if (!is_refused) greeting = read();
  }

  void send(WebFrame kind, const std::string& text) {
    boost::system::error_code has_ended;
    stream_.write(boost::asio::buffer(framed(kind, text)), has_ended);
  }
  // Empty once the server has ended it.
  std::string read() {
    std::string message;
    auto buffer = boost::asio::dynamic_buffer(message);
    stream_.read(buffer, last_error);
    return last_error ? "" : message;
  }
  void drop() { stream_.next_layer().close(); }

  std::string greeting;
  boost::system::error_code last_error;

 private:
  boost::asio::io_context context_;
  boost::beast::websocket::stream<ip::tcp::socket, /*deflateSupported=*/false> stream_{context_};
};

class Pages : public testing::Test {
 protected:
  Pages() { std::ofstream(folder / "build.txt") << "b1"; }

  WebTransport& web() {
    if (!transport) transport.emplace(options);
    return *transport;
  }
  std::uint16_t port() { return web().address().port; }

  void tick() {
    web().service({});
    while (const std::optional<TransportEvent> event = web().poll()) {
      if (event->kind == TransportEvent::Kind::Connected) connected.push_back(event->peer);
      if (event->kind == TransportEvent::Kind::Closed) closed.push_back(event->peer);
      if (event->kind != TransportEvent::Kind::Message) continue;
      (event->delivery == Delivery::Reliable ? reliable : unreliable).push_back(text_in(event->message));
    }
    web().flush();
  }
  void tick_until(const std::function<bool()>& condition) {
    ASSERT_TRUE(poll_until([&] {
      tick();
      return condition();
    }));
  }
  PeerId join(Page& page) {
    const std::size_t heard = reliable.size();
    page.send(WebFrame::Reliable, "hello");
    tick_until([&] { return reliable.size() > heard; });
    return connected.back();
  }
  void send(PeerId peer, Delivery delivery, std::string_view text) {
    web().send(peer, delivery, bytes_of(text));
    web().flush();
  }
  // Returns the channel that the page is offered.
  nlohmann::json keep(PeerId peer, Page& page) {
    web().keep(peer);
    web().flush();
    return nlohmann::json::parse(page.read()).at("channel");
  }

  TempFolder folder;
  WebOptions options{.folder = folder.path(),
                     .address = Address::ipv4({127, 0, 0, 1}, 0),
                     .log = [](LogLevel /*any*/, std::string_view line) { ADD_FAILURE() << line; }};
  std::optional<WebTransport> transport;
  std::vector<PeerId> connected;
  std::vector<PeerId> closed;
  std::vector<std::string> reliable;
  std::vector<std::string> unreliable;
};

TEST_F(Pages, ExchangeMessagesOfBothKindsUntilThePageGoes) {
  Page page(port());
  EXPECT_EQ(page.greeting, R"({"build":"b1"})");
  const PeerId peer = join(page);
  EXPECT_EQ(web().address_of(peer).ip_text(), "127.0.0.1");
  page.send(WebFrame::Reliable, "chat");
  page.send(WebFrame::Unreliable, "input");
  tick_until([&] { return !unreliable.empty(); });
  EXPECT_THAT(reliable, ElementsAre("hello", "chat"));
  EXPECT_THAT(unreliable, ElementsAre("input"));

  web().send(peer, Delivery::Reliable, bytes_of("welcome"));
  web().send(peer, Delivery::Unreliable, bytes_of("one"));
  EXPECT_EQ(web().unacknowledged_bytes(peer), 7U);
  send(peer, Delivery::Unreliable, "two");
  EXPECT_EQ(page.read(), framed(WebFrame::Reliable, "welcome"));
  EXPECT_EQ(page.read(), framed(WebFrame::Unreliable, "one"));
  EXPECT_EQ(page.read(), framed(WebFrame::Unreliable, "two"));
  EXPECT_EQ(web().unacknowledged_bytes(peer), 0U);
  EXPECT_EQ(web().carrier_of(peer), "websocket");

  page.drop();
  tick_until([&] { return !closed.empty(); });
  send(peer, Delivery::Reliable, "too late");
  EXPECT_THAT(connected, ElementsAre(peer));
  EXPECT_THAT(closed, ElementsAre(peer));
  EXPECT_EQ(web().unacknowledged_bytes(peer), 0U);
  EXPECT_EQ(web().traffic().received_bytes, 17U);
  EXPECT_EQ(web().traffic().sent_bytes, page.greeting.size() + 16);
  EXPECT_EQ(web().traffic().dropped_datagrams, 0U);
}

TEST_F(Pages, HearTheLastWordsOfAServerThatClosesThem) {
  Page page(port());
  const PeerId peer = join(page);
  web().send(peer, Delivery::Reliable, bytes_of("banned"));
  web().close(peer);
  web().close(peer);
  page.send(WebFrame::Reliable, "unheard");
  web().flush();
  EXPECT_EQ(page.read(), framed(WebFrame::Reliable, "banned"));
  EXPECT_EQ(page.read(), "");
  EXPECT_EQ(page.last_error, boost::beast::websocket::error::closed);
  Page next(port());
  join(next);
  EXPECT_THAT(reliable, ElementsAre("hello", "hello"));
  EXPECT_TRUE(closed.empty());
}

TEST_F(Pages, MayAskWithoutConnecting) {
  std::size_t asked = 0;
  web().answer_queries([&](const Address& /*from*/, std::span<const std::byte> query) {
    ++asked;
    return text_in(query) == "rooms" ? std::vector(query.rbegin(), query.rend()) : std::vector<std::byte>();
  });
  Page page(port());
  for (std::size_t round = 1; round <= 20; ++round) {
    page.send(WebFrame::Query, "nonsense");
    page.send(WebFrame::Query, "rooms");
    tick_until([&] { return asked == 2 * round; });
    EXPECT_EQ(page.read(), framed(WebFrame::Query, "smoor"));
  }
  EXPECT_TRUE(connected.empty());
}

TEST_F(Pages, AreOfferedOneChannelOnceAdmittedAndItsPortAnswersOnlyThem) {
  Page page(port());
  const PeerId peer = join(page);
  page.send(WebFrame::WantsChannel, "");
  join(page);
  const nlohmann::json offer = keep(peer, page);
  EXPECT_EQ(offer["addresses"], nlohmann::json::array({"127.0.0.1"}));
  EXPECT_EQ(offer["port"], web().webrtc_port());
  web().keep(peer);
  page.send(WebFrame::WantsChannel, "");
  join(page);
  send(peer, Delivery::Reliable, "no second offer");
  EXPECT_EQ(page.read(), framed(WebFrame::Reliable, "no second offer"));

  boost::asio::io_context context;
  ip::udp::socket udp(context, {ip::address_v4::loopback(), 0});
  udp.connect({ip::address_v4::loopback(), web().webrtc_port()});
  const webrtc::Packet request = webrtc::test::binding_request(offer["user"], offer["password"]);
  std::uint64_t received_bytes = web().traffic().received_bytes;
  received_bytes += udp.send(boost::asio::buffer(webrtc::test::binding_request(offer["user"], "guess")));
  received_bytes += udp.send(boost::asio::buffer(request));
  webrtc::Packet answer(2048);
  udp.receive(boost::asio::buffer(answer));
  EXPECT_EQ(webrtc::number_at(answer, 26, 2) ^ 0x2112, udp.local_endpoint().port());
  EXPECT_EQ(web().traffic().received_bytes, received_bytes);
  EXPECT_EQ(web().traffic().stray_datagrams, 1U);

  page.drop();
  tick_until([&] { return !closed.empty(); });
  udp.send(boost::asio::buffer(request));
  tick_until([&] { return web().traffic().stray_datagrams == 2; });
}

TEST_F(Pages, AreToldThePublicAddressOfTheChannel) {
  options.public_addresses = {Address::ipv4({192, 0, 2, 7}, 0)};
  options.public_webrtc_port = 7001;
  Page page(port());
  const nlohmann::json offer = keep(join(page), page);
  EXPECT_EQ(offer["addresses"], nlohmann::json::array({"192.0.2.7"}));
  EXPECT_EQ(offer["port"], 7001);
}

TEST_F(Pages, GiveWayToANewcomerUnlessTheyAreAdmitted) {
  options.limits.max_peers = 2;
  Page player(port());
  keep(join(player), player);
  Page idler(port());
  const PeerId idler_peer = join(idler);
  Page newcomer(port());
  EXPECT_EQ(idler.read(), "");
  keep(join(newcomer), newcomer);
  EXPECT_EQ(Page(port()).greeting, "");
  EXPECT_THAT(closed, ElementsAre(idler_peer));
}

TEST_F(Pages, LoseALongInputAndTheConnectionForALongReliableMessageOrAnEarlyInput) {
  const std::string too_long(max_sealed_bytes + 1, 'x');
  Page early(port());
  early.send(WebFrame::Unreliable, "input");
  EXPECT_EQ(early.read(), "");
  Page page(port());
  const PeerId peer = join(page);
  EXPECT_THROW(send(peer, Delivery::Reliable, too_long), std::length_error);
  page.send(WebFrame::Unreliable, too_long);
  join(page);
  page.send(WebFrame::Reliable, too_long);
  tick_until([&] { return !closed.empty(); });
  EXPECT_THAT(reliable, ElementsAre("hello", "hello"));
  EXPECT_TRUE(unreliable.empty());
  EXPECT_EQ(web().traffic().dropped_datagrams, 3U);
}

TEST_F(Pages, LoseTheInputsPastATicksQuotaAndAreEndedForAReliableFlood) {
  options.limits.max_messages_per_tick = 2;
  Page page(port());
  const PeerId peer = join(page);
  const std::uint64_t received_bytes = web().traffic().received_bytes;
  for (int count = 0; count < 5; ++count) page.send(WebFrame::Unreliable, "");
  page.send(WebFrame::WantsChannel, "");
  ASSERT_TRUE(poll_until([&] { return web().traffic().received_bytes == received_bytes + 6; }));
  tick();
  EXPECT_EQ(unreliable.size(), 2U);
  EXPECT_EQ(web().traffic().dropped_datagrams, 3U);

  for (int count = 0; count < 300; ++count) page.send(WebFrame::Reliable, "spam");
  EXPECT_EQ(page.read(), "");
  tick_until([&] { return !closed.empty(); });
  EXPECT_THAT(closed, ElementsAre(peer));
  EXPECT_GT(web().traffic().dropped_datagrams, 3U);
}

TEST_F(Pages, AreDroppedWhenTooMuchWaitsForThem) {
  Page page(port());
  const PeerId peer = join(page);
  const std::string piece(1024, 'x');
  for (std::size_t bytes = 0; bytes < max_unacknowledged_bytes; bytes += piece.size())
    web().send(peer, Delivery::Reliable, bytes_of(piece));
  EXPECT_FALSE(web().poll());
  web().send(peer, Delivery::Reliable, bytes_of("x"));
  tick();
  EXPECT_THAT(closed, ElementsAre(peer));
}

TEST_F(Pages, ComeOnlyFromAFolderThatHoldsAClient) {
  std::filesystem::rename(folder / "build.txt", folder / "server.key");
  EXPECT_THAT([&] { web(); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("no browser client")));
}

}  // namespace
}  // namespace mastaba::test
