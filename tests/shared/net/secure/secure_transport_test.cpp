#include "net/secure/secure_transport.hpp"

#include <gtest/gtest.h>

#include <list>

#include "net/transport/memory/simulated_network.hpp"
#include "secure_generated.h"
#include "tests/support/seed.hpp"

namespace mastaba {
namespace {

using namespace std::chrono_literals;

Bytes text_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }

// A transport and what it has reported.
struct End {
  void tick(Time now) {
    Transport& top = secure ? *secure : *wire;
    top.service(now);
    while (const auto event = top.poll()) {
      if (event->kind == TransportEvent::Kind::Connected) connected.push_back(event->peer);
      if (event->kind == TransportEvent::Kind::Closed) ++closed;
      if (event->kind == TransportEvent::Kind::Message)
        heard.emplace_back(reinterpret_cast<const char*>(event->message.data()), event->message.size());
    }
    top.flush();
  }

  std::unique_ptr<Transport> wire;
  std::unique_ptr<SecureTransport> secure;
  std::vector<PeerId> connected;
  std::vector<std::string> heard;
  int closed = 0;
};

class Secure : public testing::Test {
 protected:
  Secure() { server.secure = std::make_unique<SecureServer>(*server.wire, server_secret); }

  End& add_plain_client() {
    End& end = clients.emplace_back(End{network.client()});
    end.wire->connect(address);
    run(1s);
    return end;
  }
  End& add_client(ClientIdentity identity = {.secret = {7}, .name = "Ada"}) {
    End& end = clients.emplace_back(End{network.client()});
    end.secure = std::make_unique<SecureClient>(*end.wire, std::move(identity));
    end.secure->connect(address);
    return end;
  }
  void run(Time duration) {
    for (const Time until = now + duration; now < until; now += 16667us) {
      server.tick(now);
      for (End& client : clients) client.tick(now);
    }
  }
  void send_table(End& client, const flatbuffers::FlatBufferBuilder& builder) {
    client.wire->send(client.connected.at(0), Delivery::Reliable,
                      std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())));
    run(1s);
  }
  void send_handshake(End& client, std::uint16_t version, Bytes noise) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(secure_wire::CreateHandshake(
        builder, version,
        builder.CreateVector(reinterpret_cast<const std::uint8_t*>(noise.data()), noise.size())));
    send_table(client, builder);
  }

  const Key server_secret{9, 9};
  const Key server_key = ExchangeKeys::from_secret(server_secret).public_key;
  SimulatedNetwork network{test::seed(), {.delay = 20ms}};
  Address address = network.new_address();
  End server{network.listen(address)};
  std::list<End> clients;
  Time now{};
};

TEST_F(Secure, EachSideLearnsTheOthersKeyAndMessagesPassOnceOverABadLink) {
  network.set_conditions({.delay = 60ms, .jitter = 30ms, .loss = 0.1, .duplication = 0.3});
  End& client = add_client();
  run(8s);
  ASSERT_EQ(server.connected.size(), 1U);
  EXPECT_EQ(client.secure->key_of(client.connected.at(0)), server_key);
  EXPECT_EQ(server.secure->key_of(server.connected[0]),
            derive_player_signer({7}, server_key, "Ada").public_key());

  const std::string longest(max_message_bytes, 'z');
  server.secure->send(server.connected[0], Delivery::Reliable, text_bytes(longest));
  for (int i = 0; i < 50; ++i)
    client.secure->send(client.connected[0], Delivery::Unreliable, text_bytes(std::to_string(i)));
  run(5s);
  EXPECT_EQ(client.heard, std::vector{longest});
  EXPECT_EQ(std::set(server.heard.begin(), server.heard.end()).size(), server.heard.size());
  EXPECT_EQ(server.secure->traffic().dropped_datagrams, 0U);
}

TEST_F(Secure, AClientThatObjectsToTheKeyRevealsNothing) {
  End& client =
      add_client({.objection = [&](const Key& key) { return key == server_key ? "changed" : "wrong key"; }});
  run(2s);
  EXPECT_EQ(static_cast<SecureClient&>(*client.secure).refusal(), "changed");
  EXPECT_EQ(client.closed, 1);
  EXPECT_TRUE(client.connected.empty());
  EXPECT_TRUE(server.connected.empty());
  EXPECT_EQ(server.closed, 0);
}

TEST_F(Secure, AForgedMessageIsCountedAndOnlyAReliableOneEndsTheConnection) {
  End& client = add_client();
  run(1s);
  const std::string forged(40, 'x');
  client.wire->send(client.connected.at(0), Delivery::Unreliable, text_bytes(forged));
  run(1s);
  EXPECT_EQ(server.secure->traffic().dropped_datagrams, 1U);
  EXPECT_EQ(server.closed, 0);
  client.wire->send(client.connected.at(0), Delivery::Reliable, text_bytes(forged));
  run(1s);
  EXPECT_EQ(server.closed, 1);
  EXPECT_TRUE(server.heard.empty());
}

TEST_F(Secure, APeerThatNeverFinishesIsClosedWithoutTheOwnerHearingOfIt) {
  End& client = add_plain_client();
  run(handshake_timeout - 2s);
  EXPECT_EQ(client.closed, 0);
  run(3s);
  EXPECT_EQ(client.closed, 1);
  EXPECT_TRUE(server.connected.empty());
  EXPECT_EQ(server.closed, 0);
}

TEST_F(Secure, AnotherVersionIsToldTheServersOwn) {
  End& client = add_plain_client();
  send_handshake(client, handshake_version + 1, {});
  ASSERT_EQ(client.heard.size(), 1U);
  EXPECT_EQ(flatbuffers::GetRoot<secure_wire::Handshake>(client.heard[0].data())->version(),
            handshake_version);
  EXPECT_EQ(client.closed, 1);
}

TEST_F(Secure, AServerThatNamesNoProtocolVersionIsOlder) {
  server.secure.reset();
  const End& client = add_client();
  run(1s);
  send_handshake(server, handshake_version, {});
  EXPECT_EQ(client.closed, 1);
  EXPECT_TRUE(static_cast<SecureClient&>(*client.secure).refusal().starts_with("the server is older"));
}

TEST_F(Secure, AProofCountsOnlyForItsOwnHandshake) {
  for (const bool honest : {false, true}) {
    End& client = add_plain_client();
    const noise::Initiator initiator(text_bytes("mastaba 1"), random_key());
    send_handshake(client, handshake_version, initiator.first_message());
    const auto* reply = flatbuffers::GetRoot<secure_wire::Handshake>(client.heard.at(0).data())->noise();
    const auto agreement = initiator.finish(std::as_bytes(std::span(reply->data(), reply->size()))).value();

    const Signer signer(Key{5});
    const Key signed_hash = honest ? agreement.handshake_hash : Key{};
    const Signature signature = signer.sign(std::as_bytes(std::span(signed_hash)));
    flatbuffers::FlatBufferBuilder builder;
    const auto key = builder.CreateVector(signer.public_key().data(), sizeof(Key));
    builder.Finish(
        secure_wire::CreateProof(builder, key, builder.CreateVector(signature.data(), signature.size())));
    MessageBuffer buffer;
    client.wire->send(client.connected[0], Delivery::Reliable,
                      SecureChannel(agreement).seal(
                          Delivery::Reliable,
                          std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())), buffer));
    run(1s);
    EXPECT_EQ(server.connected.size(), honest ? 1U : 0U);
  }
}

TEST_F(Secure, ACrowdIsLetInAFewForEachTick) {
  for (int i = 0; i < 50; ++i) add_client();
  for (int tick = 0; tick < 120; ++tick) {
    const std::size_t before = server.connected.size();
    run(1us);
    EXPECT_LE(server.connected.size() - before, std::size_t{SecureServer::max_handshakes_per_tick});
  }
  EXPECT_EQ(server.connected.size(), 50U);
}

}  // namespace
}  // namespace mastaba
