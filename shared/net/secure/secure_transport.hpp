#pragma once

#include <deque>
#include <map>
#include <string>

#include "net/secure/channel.hpp"
#include "net/transport/peer_table.hpp"

namespace mastaba {

constexpr std::uint16_t handshake_version = 1;
constexpr Time handshake_timeout = std::chrono::seconds{10};

// Encrypts and authenticates all that passes over another transport, which must outlive it. A peer is
// Connected once the handshake is done. A forged message is dropped and counted; a reliable one also ends the
// connection, since the message in whose place it came is lost.
class SecureTransport : public Transport {
 public:
  void close(PeerId peer) override;
  void keep(PeerId peer) override { inner_.keep(peer); }
  void service(Time now) override;
  std::optional<TransportEvent> poll() override;
  void send(PeerId peer, Delivery delivery, Bytes message) override;
  void flush() override { inner_.flush(); }
  void prefetch(PeerId peer) const override {
    prefetch_bytes(this, sizeof(SecureTransport) - 2 * sizeof(MessageBuffer));
    links_.prefetch(peer);
    inner_.prefetch(peer);
  }
  Address address_of(PeerId peer) const override { return inner_.address_of(peer); }
  std::string_view carrier_of(PeerId peer) const override { return inner_.carrier_of(peer); }
  std::size_t unacknowledged_bytes(PeerId peer) const override { return inner_.unacknowledged_bytes(peer); }
  Traffic traffic() const override;

  // The key that a connected peer has proved: a client's own, or the server's.
  Key key_of(PeerId peer) const;

 protected:
  enum class LinkState : std::uint8_t {
    Incoming,   // in the handshake, and unknown to the owner
    Requested,  // in the handshake at the owner's request, so the owner must hear if it fails
    Connected,
  };

  struct Link {
    LinkState state = LinkState::Incoming;
    std::optional<SecureChannel> channel;
    std::unique_ptr<noise::Initiator> initiator;
    Key handshake_hash{};
    Key remote_key{};
  };

  enum class Step : std::uint8_t { Waiting, Done, Failed };

  explicit SecureTransport(Transport& inner) : inner_(inner) {}

  virtual Step on_opened(PeerId peer, Link& link) = 0;
  // Takes a reliable message that comes before the link is connected.
  virtual Step on_handshake(PeerId peer, Link& link, Bytes message) = 0;

  Transport& inner() { return inner_; }
  Link* find_link(PeerId peer) { return links_.find(peer); }
  Link& add_link(PeerId peer) { return links_.find_or_add(peer); }
  std::optional<TransportEvent> conclude(PeerId peer, Link& link, Step step);
  void send_handshake(PeerId peer, Bytes noise_message);
  void send_sealed(PeerId peer, Link& link, Delivery delivery, Bytes message);
  SecureChannel::Opened open(Link& link, Delivery delivery, Bytes sealed) {
    return link.channel->open(delivery, sealed, opened_);
  }

 private:
  std::optional<TransportEvent> handle(const TransportEvent& event);
  std::optional<TransportEvent> end(PeerId peer);

  Transport& inner_;
  PeerTable<Link> links_;
  std::deque<std::pair<Time, PeerId>> deadlines_;  // of handshakes, soonest first
  Time now_{};
  std::uint64_t dropped_ = 0;
  MessageBuffer opened_{};
  MessageBuffer sealed_{};
};

class SecureServer final : public SecureTransport {
 public:
  // A handshake costs about 0.2 ms, so a crowd of newcomers waits its turn rather than stall a tick.
  static constexpr int max_handshakes_per_tick = 16;

  SecureServer(Transport& inner, const Key& secret)
      : SecureTransport(inner), keys_(ExchangeKeys::from_secret(secret)) {}

  const Key& public_key() const { return keys_.public_key; }

  // Throws std::logic_error.
  PeerId connect(const Address& server) override;
  void service(Time now) override;

 private:
  Step on_opened(PeerId /*peer*/, Link& /*link*/) override { return Step::Waiting; }
  Step on_handshake(PeerId peer, Link& link, Bytes message) override;
  Step answer(PeerId peer, Link& link, const Key& ephemeral);
  Step check_proof(Link& link, Bytes sealed);

  ExchangeKeys keys_;
  std::map<PeerId, Key> waiting_;  // their ephemeral keys, oldest peer first
  int handshakes_left_ = max_handshakes_per_tick;
};

struct ClientIdentity {
  Key secret{};
  std::string name;
  KeyObjection objection;  // asked before the client reveals anything
};

class SecureClient : public SecureTransport {
 public:
  SecureClient(Transport& inner, ClientIdentity identity)
      : SecureTransport(inner), identity_(std::move(identity)) {}

  PeerId connect(const Address& server) override;
  // Tells the user why a server was turned down, after which trying again would not help. Empty if none was.
  const std::string& refusal() const { return refusal_; }
  // Whether that was for its key, and not for its version.
  bool objected() const { return objected_; }
  // The proof is for the server of the latest handshake.
  const AccountProof& account() const { return account_; }

 private:
  Step on_opened(PeerId peer, Link& link) override;
  Step on_handshake(PeerId peer, Link& link, Bytes message) override;

  ClientIdentity identity_;
  AccountProof account_;
  std::string refusal_;
  bool objected_ = false;
};

}  // namespace mastaba
