#include "net/secure/secure_transport.hpp"

#include <set>

#include "net/secure/version.hpp"
#include "schemas/tables.hpp"
#include "secure_generated.h"
#include "tests/shared/net/transport/rig.hpp"

namespace mastaba::test {
namespace {

Bytes text_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }

template <class Side>
Side& secure_side(const Station& station) {
  return dynamic_cast<Side&>(*station.transport);
}

class Secure : public testing::Test {
 protected:
  Secure() {
    rig.set_conditions({.delay = 20ms});
    wires.push_back(std::move(server.transport));
    server.transport = std::make_unique<SecureServer>(*wires.back(), server_secret);
  }

  Station& add_client(ClientIdentity identity = {.secret = {7}, .name = "Ada"}) {
    wires.push_back(rig.network.client());
    Station& client = rig.add(std::make_unique<SecureClient>(*wires.back(), std::move(identity)));
    client.connect();
    return client;
  }
  Station& add_plain_client() {
    Station& client = rig.add_client();
    client.connect();
    rig.run(1s);
    return client;
  }
  void send_plain(const Station& station, Bytes message) {
    station.transport->send(station.connected.at(0), Delivery::Reliable, message);
    rig.run(1s);
  }
  void send_handshake(const Station& station, std::uint16_t version, Bytes noise) {
    flatbuffers::FlatBufferBuilder builder;
    const auto table = secure_wire::CreateHandshake(builder, version, add_bytes(builder, noise));
    send_plain(station, finish_table(builder, table));
  }

  const Key server_secret{9, 9};
  const Key server_key = ExchangeKeys::from_secret(server_secret).public_key;
  std::vector<std::unique_ptr<Transport>> wires;  // beneath the server, and then beneath each secure client
  Rig rig{Wire::Simulated};
  Station& server = rig.server;
};

TEST_F(Secure, EachSideLearnsTheOthersKeyAndMessagesPassOnceOverABadLink) {
  rig.set_conditions({.delay = 60ms, .jitter = 30ms, .loss = 0.1, .duplication = 0.3});
  Station& client = add_client();
  rig.run(8s);
  ASSERT_EQ(server.connected.size(), 1U);
  EXPECT_EQ(secure_side<SecureClient>(client).key_of(client.connected.at(0)), server_key);
  EXPECT_EQ(secure_side<SecureServer>(server).key_of(server.connected[0]),
            derive_player_signer({7}, server_key, "Ada").public_key());

  const std::string longest(max_message_bytes, 'z');
  server.send(Delivery::Reliable, longest);
  for (const std::string& text : numbered(50)) client.send(Delivery::Unreliable, text);
  rig.run(5s);
  EXPECT_EQ(client.reliable, std::vector{longest});
  EXPECT_EQ(std::set(server.unreliable.begin(), server.unreliable.end()).size(), server.unreliable.size());
  EXPECT_EQ(server.transport->traffic().dropped_datagrams, 0U);
}

TEST_F(Secure, AClientThatObjectsToTheKeyRevealsNothing) {
  Station& client =
      add_client({.objection = [&](const Key& key) { return key == server_key ? "changed" : "wrong key"; }});
  rig.run(2s);
  EXPECT_EQ(secure_side<SecureClient>(client).refusal(), "changed");
  EXPECT_EQ(client.closed.size(), 1U);
  EXPECT_TRUE(client.connected.empty());
  EXPECT_TRUE(server.connected.empty());
  EXPECT_EQ(server.closed.size(), 0U);
}

TEST_F(Secure, AForgedMessageIsCountedAndOnlyAReliableOneEndsTheConnection) {
  Station& client = add_client();
  rig.run(1s);
  const std::string forged(40, 'x');
  wires.back()->send(client.connected.at(0), Delivery::Unreliable, text_bytes(forged));
  rig.run(1s);
  EXPECT_EQ(server.transport->traffic().dropped_datagrams, 1U);
  EXPECT_EQ(server.closed.size(), 0U);
  wires.back()->send(client.connected.at(0), Delivery::Reliable, text_bytes(forged));
  rig.run(1s);
  EXPECT_EQ(server.closed.size(), 1U);
  EXPECT_TRUE(server.reliable.empty() && server.unreliable.empty());
}

TEST_F(Secure, APeerThatNeverFinishesIsClosedWithoutTheOwnerHearingOfIt) {
  Station& client = add_plain_client();
  rig.run(handshake_timeout - 2s);
  EXPECT_EQ(client.closed.size(), 0U);
  rig.run(3s);
  EXPECT_EQ(client.closed.size(), 1U);
  EXPECT_TRUE(server.connected.empty());
  EXPECT_EQ(server.closed.size(), 0U);
}

TEST_F(Secure, AnotherVersionIsToldTheServersOwn) {
  Station& client = add_plain_client();
  send_handshake(client, handshake_version + 1, {});
  ASSERT_EQ(client.reliable.size(), 1U);
  EXPECT_EQ(flatbuffers::GetRoot<secure_wire::Handshake>(client.reliable[0].data())->version(),
            handshake_version);
  EXPECT_EQ(client.closed.size(), 1U);
}

TEST_F(Secure, AServerThatNamesNoProtocolVersionIsOlder) {
  server.transport = std::move(wires.front());
  const Station& client = add_client();
  rig.run(1s);
  send_handshake(server, handshake_version, {});
  EXPECT_EQ(client.closed.size(), 1U);
  EXPECT_TRUE(secure_side<SecureClient>(client).refusal().starts_with("the server is older"));
}

TEST_F(Secure, AServerEndsAHandshakeThatIsNoTableOrHasAShortOrWeakKey) {
  const Station& babbler = add_plain_client();
  send_plain(babbler, text_bytes("nonsense"));
  EXPECT_EQ(babbler.closed.size(), 1U);
  for (const std::string& key : {std::string("short"), std::string(sizeof(Key), '\0')}) {
    const Station& client = add_plain_client();
    send_handshake(client, handshake_version, text_bytes(key));
    EXPECT_EQ(client.closed.size(), 1U);
    EXPECT_TRUE(client.reliable.empty());
  }
}

TEST_F(Secure, AServerEndsAHandshakeWhoseProofIsNotSealedOrIsNoProof) {
  for (const bool is_sealed : {false, true}) {
    const Station& client = add_plain_client();
    const noise::Initiator initiator(text_bytes("mastaba 1"), random_key());
    send_handshake(client, handshake_version, initiator.first_message());
    const auto* reply = flatbuffers::GetRoot<secure_wire::Handshake>(client.reliable.at(0).data())->noise();
    SecureChannel channel(initiator.finish(bytes_of(*reply)).value());
    const Bytes nonsense = text_bytes("this is longer than a seal, and no proof at all");
    MessageBuffer buffer;
    send_plain(client, is_sealed ? channel.seal(Delivery::Reliable, nonsense, buffer) : nonsense);
    EXPECT_EQ(client.closed.size(), 1U);
  }
  EXPECT_TRUE(server.connected.empty());
}

TEST_F(Secure, AClientEndsAHandshakeWhoseReplyIsNoTableOrOfAnotherVersionOrForged) {
  server.transport = std::move(wires.front());
  const auto refusal_of = [&](Bytes reply) {
    const Station& client = add_client();
    rig.run(1s);
    server.transport->send(server.connected.back(), Delivery::Reliable, reply);
    rig.run(1s);
    EXPECT_EQ(client.closed.size(), 1U);
    EXPECT_TRUE(client.connected.empty());
    return secure_side<SecureClient>(client).refusal();
  };
  const auto refusal_of_table = [&](std::uint16_t version, const std::vector<std::uint8_t>* noise) {
    flatbuffers::FlatBufferBuilder builder;
    const auto table = secure_wire::CreateHandshakeDirect(builder, version, noise, protocol_version);
    return refusal_of(finish_table(builder, table));
  };
  const std::vector<std::uint8_t> forged(96, 7);
  EXPECT_EQ(refusal_of(text_bytes("nonsense")), "");
  EXPECT_EQ(refusal_of_table(handshake_version, nullptr), "");
  EXPECT_EQ(refusal_of_table(handshake_version, &forged), "");
  EXPECT_TRUE(refusal_of_table(handshake_version + 1, nullptr).ends_with("update the older one"));
}

TEST_F(Secure, AProofCountsOnlyForItsOwnHandshake) {
  for (const bool honest : {false, true}) {
    Station& client = add_plain_client();
    const noise::Initiator initiator(text_bytes("mastaba 1"), random_key());
    send_handshake(client, handshake_version, initiator.first_message());
    const auto* reply = flatbuffers::GetRoot<secure_wire::Handshake>(client.reliable.at(0).data())->noise();
    const auto agreement = initiator.finish(bytes_of(*reply)).value();

    const Signer signer(Key{5});
    const Key signed_hash = honest ? agreement.handshake_hash : Key{};
    const Signature signature = signer.sign(std::as_bytes(std::span(signed_hash)));
    flatbuffers::FlatBufferBuilder builder;
    const auto key = builder.CreateVector(signer.public_key().data(), sizeof(Key));
    const auto signed_bytes = builder.CreateVector(signature.data(), signature.size());
    const Bytes proof = finish_table(builder, secure_wire::CreateProof(builder, key, signed_bytes));
    MessageBuffer buffer;
    send_plain(client, SecureChannel(agreement).seal(Delivery::Reliable, proof, buffer));
    EXPECT_EQ(server.connected.size(), honest ? 1U : 0U);
  }
}

TEST_F(Secure, ACrowdIsLetInAFewForEachTick) {
  for (int i = 0; i < 50; ++i) add_client();
  for (int tick = 0; tick < 120; ++tick) {
    const std::size_t before = server.connected.size();
    rig.run(rig_tick);
    EXPECT_LE(server.connected.size() - before, std::size_t{SecureServer::max_handshakes_per_tick});
  }
  EXPECT_EQ(server.connected.size(), 50U);
}

}  // namespace
}  // namespace mastaba::test
