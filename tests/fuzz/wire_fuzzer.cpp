// All that is read below the protocol's messages: datagrams, cookies, queries, the handshake, sealed
// messages, tokens.

#include <sodium/utils.h>

#include <algorithm>

#include "net/protocol/query.hpp"
#include "net/secure/secure_transport.hpp"
#include "net/secure/token.hpp"
#include "net/transport/enet/cookie.hpp"
#include "net/transport/enet/enet_datagram.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/framing.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/fuzz/scripted_wire.hpp"
#include "tests/shared/net/transport/router.hpp"

namespace mastaba::fuzz::wire_bytes {
namespace {

enum class Action : std::uint8_t { Datagram, TokenText, TokenToSign, Reconnect, Wait, Replay, Send };
// The bits above Action's three say how a message is sent.
constexpr int action_mask = 7;
constexpr int to_client = 8;
constexpr int unreliable = 16;
constexpr int sealed = 32;  // by the fuzzer, with the right key

constexpr Key server_secret{2};

const Signer& matchmaker() {
  static const Signer signer(Key{3});
  return signer;
}

// The keys as the server holds them. All handshakes end alike, because all ephemeral keys are equal.
const noise::Agreement& agreement() {
  static const noise::Agreement agreed = [] {
    const Bytes prologue = std::as_bytes(std::span(std::string_view("mastaba 1")));
    const noise::Initiator client(prologue, random_key());
    return noise::respond(prologue, ExchangeKeys::from_secret(server_secret), random_key(),
                          client.first_message())
        .value()
        .agreement;
  }();
  return agreed;
}

SecureChannel channel_towards(bool client) {
  noise::Agreement keys = agreement();
  if (!client) std::swap(keys.send_key, keys.receive_key);
  return SecureChannel(keys);
}

// A real server or client, and the fuzzer's end of its connection.
class Target {
 public:
  explicit Target(bool is_client) : is_client_(is_client), channel_(channel_towards(is_client)) {}

  void reconnect() {
    if (transport_) wire.hang_up();
    if (!transport_ && is_client_) transport_ = std::make_unique<SecureClient>(wire, ClientIdentity{});
    if (!transport_) transport_ = std::make_unique<SecureServer>(wire, server_secret);
    if (is_client_) {
      transport_->connect({});
    } else {
      wire.open();
    }
    channel_ = channel_towards(is_client_);
    replayable_.clear();
    wait({});
  }

  void wait(Time time) {
    if (!transport_) return;
    now_ += time;
    transport_->service(now_);
    while (const auto event = transport_->poll()) {
      connected_ = event->kind != TransportEvent::Kind::Closed;
      if (event->kind != TransportEvent::Kind::Message) continue;
      require(std::ranges::any_of(sealed_,
                                  [&](Bytes plain) { return std::ranges::equal(plain, event->message); }),
              "a forged message was accepted");
      ++accepted;
    }
  }

  // The step must outlive it.
  void take(const Step& step) {
    if (!transport_) reconnect();
    const Delivery delivery = (step.action & unreliable) != 0 ? Delivery::Unreliable : Delivery::Reliable;
    Bytes message = step.bytes;
    MessageBuffer buffer;
    if ((step.action & sealed) != 0) {
      sealed_.push_back(message.first(std::min(message.size(), max_message_bytes)));
      message = channel_.seal(delivery, sealed_.back(), buffer);
      if (delivery == Delivery::Unreliable && connected_) replayable_.assign(message.begin(), message.end());
    }
    wire.deliver(message, delivery);
    wait({});
  }

  void replay() {
    const int before = accepted;
    wire.deliver(replayable_, Delivery::Unreliable);
    wait({});
    require(accepted == before, "a message was accepted twice");
  }

  ScriptedWire wire;
  int accepted = 0;

 private:
  bool is_client_;
  SecureChannel channel_;
  std::unique_ptr<SecureTransport> transport_;
  std::vector<Bytes> sealed_;
  bool connected_ = false;
  std::vector<std::byte> replayable_;
  Time now_{};
};

void read_datagram(Bytes bytes) {
  const auto cookie = CookieDatagram::decode(bytes);
  const auto datagram = EnetDatagram::inspect(bytes);
  require(!cookie || std::ranges::equal(cookie->encode(), bytes), "a cookie does not encode to its bytes");
  require(!cookie || !datagram, "a datagram is both a cookie and ENet's");
  require(!datagram || datagram->slot || datagram->connect_id, "a datagram has no slot and is no connect");
  const bool query = RoomQuery::decode(bytes) || MapQuery::decode(bytes);
  const bool page = RoomPage::decode(bytes) || MapPage::decode(bytes);
  require(!(query || page) || !(cookie || datagram), "a query or a page is something else too");
  require(!query || bytes.size() == max_datagram_bytes || bytes.size() == small_datagram_bytes,
          "a query may be shorter than its answer");
}

void read_token(std::string_view text) {
  const auto verified = verify_token(text, matchmaker().public_key());
  const auto claimed = peek_token(text);
  require(!verified || verified == claimed, "a client and a server read a token differently");
}

void sign_and_read_token(std::vector<std::byte> bytes) {
  const Signature signature = matchmaker().sign(bytes);
  for (const std::uint8_t byte : signature) bytes.push_back(std::byte{byte});
  std::string text(sodium_base64_ENCODED_LEN(bytes.size(), sodium_base64_VARIANT_URLSAFE), '\0');
  read_token(sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()),
                               bytes.size(), sodium_base64_VARIANT_URLSAFE));
}

void play(const Script& script) {
  Target server(false);
  Target client(true);
  for (const Step& step : script) {
    Target& target = (step.action & to_client) != 0 ? client : server;
    switch (static_cast<Action>(step.action & action_mask)) {
      case Action::Datagram:
        read_datagram(step.bytes);
        break;
      case Action::TokenText:
        read_token({reinterpret_cast<const char*>(step.bytes.data()), step.bytes.size()});
        break;
      case Action::TokenToSign:
        sign_and_read_token(step.bytes);
        break;
      case Action::Reconnect:
        target.reconnect();
        break;
      case Action::Wait:
        target.wait(handshake_timeout / 2);
        break;
      case Action::Replay:
        target.replay();
        break;
      default:
        target.take(step);
    }
  }
}

// Each datagram of a short connection through real ENet, on loopback.
std::vector<Script> record_datagrams() {
  const EnetServer server = listen_enet(any_loopback_port);
  const std::unique_ptr<Transport> client = make_enet_client();
  test::Router router(server.address);
  const PeerId peer = client->connect(router.address());
  bool closed = false;
  for (Time now{}; !closed; now += std::chrono::milliseconds{16}) {
    require(now < connect_timeout, "ENet did not connect and disconnect");
    client->service(now);
    if (client->poll()) {
      for (const Delivery delivery : {Delivery::Reliable, Delivery::Unreliable})
        client->send(peer, delivery, std::as_bytes(std::span(server_secret)));
      client->close(peer);
    }
    router.service();
    server.transport->service(now);
    while (const auto event = server.transport->poll()) closed = event->kind == TransportEvent::Kind::Closed;
  }
  std::vector<Script> scripts;
  for (const std::string& datagram : router.seen)
    scripts.push_back({step_of(Action::Datagram, std::as_bytes(std::span(datagram)))});
  return scripts;
}

Step sending(int how, Bytes message) { return step_of(static_cast<int>(Action::Send) | how, message); }

void record_handshakes(std::vector<Script>& scripts) {
  Target client(true);
  Target server(false);
  client.reconnect();
  Script for_server{sending(0, client.wire.sent.at(0))};
  server.take(for_server[0]);
  Script for_client{sending(to_client, server.wire.sent.at(0))};
  client.take(for_client[0]);
  MessageBuffer buffer;
  for_server.push_back(
      sending(sealed, channel_towards(true).open(Delivery::Reliable, client.wire.sent.at(1), buffer).plain));
  server.take(for_server[1]);

  const Bytes text = std::as_bytes(std::span(server_secret));
  for (const int how : {sealed, sealed | unreliable, sealed | unreliable, unreliable}) {
    server.take(for_server.emplace_back(sending(how, text)));
    client.take(for_client.emplace_back(sending(how | to_client, text)));
  }
  require(server.accepted == 3 && client.accepted == 3, "the seeds do not get through the handshake");
  for_server.push_back(step_of(Action::Replay));
  scripts.push_back(for_server);
  scripts.push_back(for_client);
}

std::vector<Script> seeds() {
  std::vector<Script> scripts = record_datagrams();
  record_handshakes(scripts);
  const auto room = [](std::size_t index) {
    return RoomListing{std::to_string(index), "map", "mode", "phase"};
  };
  scripts.push_back({step_of(Action::Datagram, RoomQuery{1, 2}.encode())});
  scripts.push_back({step_of(Action::Datagram, RoomPage{.game = "tomb", .total_rooms = 3}.encode(room))});
  const std::string token = sign_token({.player = {1, 2}, .room = "main"}, matchmaker());
  scripts.push_back({step_of(Action::TokenText, std::as_bytes(std::span(token)))});
  std::vector<std::byte> body(token.size());
  std::size_t size = 0;
  require(
      sodium_base642bin(reinterpret_cast<std::uint8_t*>(body.data()), body.size(), token.data(), token.size(),
                        nullptr, &size, nullptr, sodium_base64_VARIANT_URLSAFE_NO_PADDING) == 0,
      "a token is not base64");
  scripts.push_back({step_of(Action::TokenToSign, Bytes(body).first(size - sizeof(Signature)))});
  return scripts;
}

const Fuzzer fuzzer("wire", seeds, play);

}  // namespace
}  // namespace mastaba::fuzz::wire_bytes
