#include "net/secure/keys.hpp"

#include <fmt/format.h>

#include "platform/sodium.hpp"
#include "sim/input_error.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

Key blake2b(std::string_view message, const Key* secret = nullptr) {
  start_sodium();
  Key hash;
  crypto_generichash(hash.data(), hash.size(), octets(message.data()), message.size(),
                     secret != nullptr ? secret->data() : nullptr, secret != nullptr ? secret->size() : 0);
  return hash;
}

PlayerId big_endian_id(std::span<const std::uint8_t> bytes) {
  PlayerId id;
  for (std::size_t i = 0; i < 8; ++i) {
    id.high = id.high << 8 | bytes[i];
    id.low = id.low << 8 | bytes[8 + i];
  }
  return id;
}

}  // namespace

Key random_key() {
  start_sodium();
  Key key;
  randombytes_buf(key.data(), key.size());
  return key;
}

Key keyed_hash(const Key& secret, std::string_view text) { return blake2b(text, &secret); }

ExchangeKeys ExchangeKeys::from_secret(const Key& secret) {
  start_sodium();
  ExchangeKeys keys{.secret = secret};
  crypto_scalarmult_base(keys.public_key.data(), secret.data());
  return keys;
}

Signer::Signer(const Key& seed) {
  start_sodium();
  crypto_sign_seed_keypair(public_key_.data(), expanded_secret_.data(), seed.data());
}

Signature Signer::sign(Bytes message) const {
  Signature signature;
  crypto_sign_detached(signature.data(), nullptr, octets(message.data()), message.size(),
                       expanded_secret_.data());
  return signature;
}

bool is_signed_by(const Key& public_key, const Signature& signature, Bytes message) {
  start_sodium();
  return crypto_sign_verify_detached(signature.data(), octets(message.data()), message.size(),
                                     public_key.data()) == 0;
}

Signer derive_player_signer(const Key& secret, const Key& server_key, std::string_view name) {
  return Signer(blake2b(fmt::format("mastaba player {} {}", key_text(server_key), name), &secret));
}

PlayerId player_id_of(const Key& public_key) {
  PlayerId id = big_endian_id(blake2b("mastaba id " + key_text(public_key)));
  id.high |= std::uint64_t{1} << 63;
  return id;
}

AccountProof AccountProof::of(const Key& secret, const Key& server_key, const Key& player_key) {
  const Signer account(blake2b("mastaba account " + key_text(server_key), &secret));
  return {account.public_key(), account.sign(std::as_bytes(std::span(player_key)))};
}

std::optional<PlayerId> AccountProof::account_owning(const Key& player_key) const {
  if (!is_signed_by(account_key, signature, std::as_bytes(std::span(player_key)))) return std::nullopt;
  // The key is hashed once more than a player's, so that no account has the id of a seat.
  return player_id_of(blake2b("mastaba account id " + key_text(account_key)));
}

PlayerId account_with(const Key& secret, const Key& server_key) {
  const Key any_player{};
  return AccountProof::of(secret, server_key, any_player).account_owning(any_player).value();
}

KeyObjection objection_unless(const Key& expected) {
  return [expected](const Key& key) -> std::optional<std::string> {
    if (key == expected) return std::nullopt;
    return fmt::format("the server's key is {}, and not the expected {}. Someone may be posing as the server",
                       key_text(key), key_text(expected));
  };
}

bool same_secret(std::string_view a, std::string_view b) {
  return crypto_verify_32(blake2b(a).data(), blake2b(b).data()) == 0;
}

bool parse_hex(std::string_view text, std::span<std::uint8_t> bytes) {
  text = decode_text(text);
  std::size_t length = 0;
  const int result =
      sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n", &length, nullptr);
  return result == 0 && length == bytes.size();
}

std::string key_text(const Key& key) { return fmt::format("{:02x}", fmt::join(key, "")); }

std::optional<Key> parse_key(std::string_view text) {
  Key key;
  return parse_hex(text, key) ? std::optional(key) : std::nullopt;
}

Key key_from_option(std::string_view option, std::string_view text) {
  const auto key = parse_key(text);
  if (!key) throw InputError(fmt::format("{} must be a key: 64 hexadecimal digits", option));
  return *key;
}

std::string player_id_text(PlayerId id) { return fmt::format("{:016x}{:016x}", id.high, id.low); }

std::optional<PlayerId> parse_player_id(std::string_view text) {
  std::array<std::uint8_t, 16> bytes{};
  return parse_hex(text, bytes) ? std::optional(big_endian_id(bytes)) : std::nullopt;
}

}  // namespace mastaba
