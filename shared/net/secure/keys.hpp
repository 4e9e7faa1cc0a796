#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "mastaba/sim/components.hpp"

namespace mastaba {

using Bytes = std::span<const std::byte>;

// A public key, a secret or a hash.
using Key = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 64>;

// The key comes from the system's secure generator.
Key random_key();
// The hash tells nothing of the text to whoever lacks the secret.
Key keyed_hash(const Key& secret, std::string_view text);

// The X25519 key pair that identifies a server.
struct ExchangeKeys {
  Key secret{};
  Key public_key{};

  static ExchangeKeys from_secret(const Key& secret);
};

// The Ed25519 key pair that identifies a player or a matchmaker.
class Signer {
 public:
  explicit Signer(const Key& seed);

  const Key& public_key() const { return public_key_; }
  Signature sign(Bytes message) const;

 private:
  Key public_key_{};
  std::array<std::uint8_t, 64> expanded_secret_{};
};

bool is_signed_by(const Key& public_key, const Signature& signature, Bytes message);

// A client's key differs for each server, so that servers cannot link a player's visits, and for each name,
// so that two windows are two players.
Signer derive_player_signer(const Key& secret, const Key& server_key, std::string_view name);
// The id's upper half is never zero, since zero marks the server's own bots.
PlayerId player_id_of(const Key& public_key);

// An account is the same under every name. It signs each of its players' keys, which the handshake proves.
struct AccountProof {
  Key account_key{};
  Signature signature{};

  static AccountProof of(const Key& secret, const Key& server_key, const Key& player_key);
  // The account's id, unless it has not signed that key.
  std::optional<PlayerId> account_owning(const Key& player_key) const;
};

// The account that a client with this secret has on that server.
PlayerId account_with(const Key& secret, const Key& server_key);

// Why a server with this key must not be trusted, for the user; or nothing.
using KeyObjection = std::function<std::optional<std::string>(const Key& server_key)>;
KeyObjection objection_unless(const Key& expected);

// Compares in constant time, whatever the lengths.
bool same_secret(std::string_view a, std::string_view b);

// Fills `bytes` exactly. Letter case, white space and a byte-order mark do not count.
[[nodiscard]] bool parse_hex(std::string_view text, std::span<std::uint8_t> bytes);

std::string key_text(const Key& key);
std::optional<Key> parse_key(std::string_view text);
// Throws InputError, naming the option.
Key key_from_option(std::string_view option, std::string_view text);

std::string player_id_text(PlayerId id);
std::optional<PlayerId> parse_player_id(std::string_view text);

}  // namespace mastaba
