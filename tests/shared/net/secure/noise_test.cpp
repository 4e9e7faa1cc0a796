#include "net/secure/noise.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

namespace mastaba {
namespace {

using ByteList = std::vector<std::byte>;

ByteList from_hex(const std::string& hex) {
  ByteList bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2)
    bytes.push_back(static_cast<std::byte>(std::stoi(hex.substr(i, 2), nullptr, 16)));
  return bytes;
}

Key key_from(const std::string& hex) { return parse_key(hex).value(); }

TEST(Noise, MatchesThePublicVector) {
  std::ifstream file(NOISE_VECTOR);
  if (!file) GTEST_SKIP() << "the public vector is not beside the checkout";
  const auto vector = nlohmann::json::parse(file)["vectors"][0];
  const auto& messages = vector["messages"];
  const auto payload = [&](std::size_t i) { return from_hex(messages[i]["payload"]); };
  const auto ciphertext = [&](std::size_t i) { return from_hex(messages[i]["ciphertext"]); };

  const noise::Initiator client(from_hex(vector["init_prologue"]), key_from(vector["init_ephemeral"]),
                                payload(0));
  EXPECT_TRUE(std::ranges::equal(client.first_message(), ciphertext(0)));
  const auto server = noise::respond(from_hex(vector["resp_prologue"]),
                                     ExchangeKeys::from_secret(key_from(vector["resp_static"])),
                                     key_from(vector["resp_ephemeral"]), ciphertext(0), payload(1))
                          .value();
  EXPECT_EQ(server.reply, ciphertext(1));
  EXPECT_EQ(server.agreement.payload, payload(0));
  const auto agreed = client.finish(ciphertext(1)).value();
  EXPECT_EQ(agreed.payload, payload(1));
  EXPECT_EQ(agreed.handshake_hash, key_from(vector["handshake_hash"]));
  EXPECT_EQ(server.agreement.handshake_hash, agreed.handshake_hash);

  ASSERT_EQ(messages.size(), 6U);
  for (std::size_t i = 2; i < messages.size(); ++i) {
    const auto& sender = i % 2 == 0 ? agreed : server.agreement;
    const auto& receiver = i % 2 == 0 ? server.agreement : agreed;
    ByteList sealed(payload(i).size() + noise::tag_bytes);
    noise::seal(sender.send_key, i / 2 - 1, {}, payload(i), sealed.data());
    EXPECT_EQ(sealed, ciphertext(i));
    ByteList plain(payload(i).size());
    ASSERT_TRUE(noise::open(receiver.receive_key, i / 2 - 1, {}, sealed, plain.data()));
    EXPECT_EQ(plain, payload(i));
  }
}

TEST(Noise, RefusesAReplyWithAnyByteChangedOrCut) {
  const ExchangeKeys keys = ExchangeKeys::from_secret(Key{1, 1});
  const noise::Initiator client({}, Key{2, 2});
  const ByteList reply = noise::respond({}, keys, Key{3, 3}, client.first_message()).value().reply;
  EXPECT_EQ(client.finish(reply).value().server_key, keys.public_key);
  for (std::size_t i = 0; i < reply.size(); ++i) {
    ByteList changed = reply;
    changed[i] ^= std::byte{1};
    EXPECT_FALSE(client.finish(changed)) << i;
    EXPECT_FALSE(client.finish(std::span(reply).first(i))) << i;
  }
}

TEST(Noise, RefusesAKeyOfLowOrder) {
  EXPECT_FALSE(noise::respond({}, ExchangeKeys::from_secret(Key{1}), Key{2}, ByteList(32)));
}

}  // namespace
}  // namespace mastaba
