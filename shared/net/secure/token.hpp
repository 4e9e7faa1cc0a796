#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/secure/keys.hpp"

namespace mastaba {

// A matchmaker's signed statement that one player may join one room of one server. It names no address, so it
// passes through relays. docs/security.md has the format.
struct ConnectToken {
  static constexpr std::size_t max_room_bytes = 64;
  static constexpr std::size_t max_text_bytes = 320;

  using Serial = std::array<std::uint8_t, 16>;

  std::int64_t expires_unix_s = 0;
  PlayerId player;  // its upper half is not zero
  Key server_key{};
  Serial serial{};  // random; by this the server knows a token that was used
  std::string room;

  friend bool operator==(const ConnectToken&, const ConnectToken&) = default;
};

// Throws InputError for a room or a player that no token can hold.
std::string sign_token(const ConnectToken& token, const Signer& matchmaker);

// What a token claims, for the client that carries it. Nothing if it is malformed.
std::optional<ConnectToken> peek_token(std::string_view text);
// The same, but also nothing unless the matchmaker signed it.
std::optional<ConnectToken> verify_token(std::string_view text, const Key& matchmaker);

}  // namespace mastaba
