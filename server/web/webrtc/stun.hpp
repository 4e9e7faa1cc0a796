#pragma once

#include <optional>
#include <string_view>

#include "net/transport/address.hpp"
#include "server/web/webrtc/packet.hpp"

// As much of STUN (RFC 8489) as a lite agent of ICE needs: it answers a browser's checks, and makes none.
namespace mastaba::webrtc {

// It points into the datagram.
class BindingRequest {
 public:
  // Nothing unless it is one, with a user's name and a signature.
  static std::optional<BindingRequest> parse(Bytes datagram);

  // The part of the name that the server chose.
  std::string_view user() const { return user_; }
  bool is_signed_with(std::string_view password) const;
  Packet response(const Address& from, std::string_view password) const;

 private:
  Bytes signed_part_;
  Bytes signature_;
  std::string_view user_;
};

}  // namespace mastaba::webrtc
