#include "server/web/webrtc/data_channels.hpp"

#include <gmock/gmock.h>
#include <openssl/ssl.h>

#include "tests/server/web/browser_packets.hpp"

namespace mastaba::webrtc::test {
namespace {

using namespace std::chrono_literals;

constexpr DataChannels::Owner owner = 7;
constexpr Path home{Address::ipv4({192, 0, 2, 1}, 5000)};
constexpr Path elsewhere{{{0x20, 0x01, 0x0D, 0xB8}, 5000}};

// A browser's end of DTLS, and the server's channels.
class Channels : public testing::Test {
 protected:
  Channels() {
    SSL_set_bio(ssl.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_options(ssl.get(), SSL_OP_NO_QUERY_MTU);
    DTLS_set_link_mtu(ssl.get(), 1280);
    SSL_set_connect_state(ssl.get());
  }

  void arrive(const Packet& datagram, const Path& path = home) {
    arrived_bytes += datagram.size();
    channels.receive(path, datagram, now);
  }
  Packet written() {
    Packet datagram(BIO_ctrl_pending(SSL_get_wbio(ssl.get())));
    BIO_read(SSL_get_wbio(ssl.get()), datagram.data(), static_cast<int>(datagram.size()));
    return datagram;
  }
  // Hands the browser what the server has sent, and returns the packet in it.
  Packet read() {
    for (const Packet& datagram : sent)
      BIO_write(SSL_get_rbio(ssl.get()), datagram.data(), static_cast<int>(datagram.size()));
    sent.clear();
    Packet packet(2048);
    packet.resize(std::max(0, SSL_read(ssl.get(), packet.data(), 2048)));
    return packet;
  }
  void write(const Packet& packet, const Path& path = home) {
    SSL_write(ssl.get(), packet.data(), static_cast<int>(packet.size()));
    arrive(written(), path);
  }
  // Returns the server's tag.
  std::uint32_t connect() {
    arrive(binding_request(offer.user, offer.password));
    sent.clear();
    for (int flight = 0; flight < 4; ++flight) {
      read();
      arrive(written());
    }
    write(init_packet());
    const std::uint32_t tag = number_at(read(), 16, 4);
    write(cookie_packet(tag));
    read();
    return tag;
  }

  Time now{};
  std::vector<Packet> sent;
  std::vector<std::string> delivered;
  std::size_t arrived_bytes = 0;
  std::size_t sent_bytes = 0;
  DataChannels channels{{.send =
                             [this](const Path& /*path*/, Bytes datagram) {
                               sent.emplace_back(datagram.begin(), datagram.end());
                               sent_bytes += datagram.size();
                             },
                         .deliver =
                             [this](DataChannels::Owner /*any*/, Bytes message) {
                               delivered.emplace_back(reinterpret_cast<const char*>(message.data()),
                                                      message.size());
                             }}};
  Offer offer = channels.open(owner, now);
  std::shared_ptr<SSL_CTX> context{SSL_CTX_new(DTLS_client_method()), SSL_CTX_free};
  std::shared_ptr<SSL> ssl{SSL_new(context.get()), SSL_free};
};

TEST_F(Channels, CarryMessagesBothWaysAndOnlyFromTheirAddress) {
  const std::uint32_t tag = connect();
  write(data_packet(tag, 1, "input"));
  write(data_packet(tag, 2, "forged"), elsewhere);
  EXPECT_THAT(delivered, testing::ElementsAre("input"));
  EXPECT_FALSE(channels.send(owner, bytes_of("snap"), now));
  EXPECT_TRUE(std::ranges::equal(Bytes(read()).last(4), bytes_of("snap")));
  write(sctp_packet(tag, 3, words({tag, 0, 0})));
  EXPECT_TRUE(channels.send(owner, bytes_of("snap"), now));
  channels.update(now + DataChannels::timeout + 1ms);
  EXPECT_TRUE(channels.empty());
}

TEST_F(Channels, AnswerOnlyTheFirstAddressThatKnowsThePassword) {
  arrive(binding_request(offer.user, "guess"));
  arrive(binding_request("stranger", offer.password));
  EXPECT_TRUE(sent.empty());
  arrive(binding_request(offer.user, offer.password), elsewhere);
  arrive(binding_request(offer.user, offer.password));
  const Offer rival = channels.open(owner + 1, now);
  arrive(binding_request(rival.user, rival.password), elsewhere);
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(number_at(sent[0], 26, 2) ^ 0x2112, elsewhere.remote.port);
  EXPECT_EQ(number_at(sent[0], 28, 4) ^ 0x2112A442, 0x20010DB8U);
}

TEST_F(Channels, SendAnUnprovenAddressNoMoreThanItHasSentAndGiveUpOnIt) {
  arrive(binding_request(offer.user, offer.password));
  read();
  const Packet hello = written();
  for (int repeat = 0; repeat < 5; ++repeat) {
    arrive(hello);
    EXPECT_LE(sent_bytes, arrived_bytes);
  }
  // The certificate would be far longer than the request for a cookie.
  ASSERT_FALSE(sent.empty());
  for (const Packet& datagram : sent) EXPECT_LT(datagram.size(), 64U);
  channels.update(now + DataChannels::timeout);
  EXPECT_FALSE(channels.empty());
  channels.update(now + DataChannels::timeout + 1ms);
  EXPECT_TRUE(channels.empty());
}

}  // namespace
}  // namespace mastaba::webrtc::test
