#pragma once

#include <functional>
#include <map>

#include "server/web/webrtc/dtls.hpp"
#include "server/web/webrtc/sctp.hpp"
#include "server/web/webrtc/stun.hpp"

namespace mastaba::webrtc {

// The two ends of a datagram's way. A reply must leave from the address that was asked.
struct Path {
  Address remote;
  Address local;
};

// What a page needs to open its channel.
struct Offer {
  std::string user;
  std::string password;
  std::string fingerprint;
};

// The data channels on one UDP port, without the socket. Each belongs to a WebSocket, which is its owner
// here.
class DataChannels {
 public:
  using Owner = std::uint64_t;

  // A channel ends if it does not open within this time, or if nothing arrives through it for as long.
  static constexpr Time timeout = std::chrono::seconds{15};
  static constexpr Time update_interval = std::chrono::milliseconds{50};

  struct Outlets {
    std::function<void(const Path&, Bytes datagram)> send;
    std::function<void(Owner, Bytes message)> deliver;  // it must not open or close a channel
  };

  explicit DataChannels(Outlets outlets) : outlets_(std::move(outlets)) {}

  // It replaces the owner's earlier channel.
  Offer open(Owner owner, Time now);
  void close(Owner owner);
  // False for a datagram that belongs to no channel.
  bool receive(const Path& path, Bytes datagram, Time now);
  // False unless the message can be expected to arrive. It may have been sent all the same, to try the path.
  bool send(Owner owner, Bytes message, Time now);
  void update(Time now);

  bool empty() const { return channels_.empty(); }

 private:
  struct Channel {
    Offer offer;
    Time opened_at{};
    // The first that proves to know the password. Checks from elsewhere get no answer, so the browser keeps
    // to it.
    std::optional<Path> path = {};
    std::size_t credit_bytes = 0;  // what an unproven address has sent, less what it was sent
    std::unique_ptr<DtlsConnection> dtls = {};
    SctpAssociation sctp;
  };

  bool answer_check(const Path& path, const BindingRequest& request, std::size_t request_bytes);
  void send_packet(Channel& channel, Bytes packet);
  void send_datagram(Channel& channel, Bytes datagram);

  Outlets outlets_;
  DtlsIdentity identity_;
  std::map<Owner, Channel> channels_;
  std::map<std::string, Owner, std::less<>> by_user_;
  std::map<Address, Owner> by_address_;
};

}  // namespace mastaba::webrtc
