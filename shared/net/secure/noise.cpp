#include "net/secure/noise.hpp"

#include <cstring>

#include "platform/sodium.hpp"

namespace mastaba::noise {
namespace {

constexpr std::string_view protocol_name = "Noise_NX_25519_ChaChaPoly_SHA256";
constexpr std::size_t key_bytes = sizeof(Key);
static_assert(protocol_name.size() == key_bytes, "a name of this length is itself the first hash");

Bytes bytes_of(const Key& key) { return std::as_bytes(std::span(key)); }

Key key_at(Bytes bytes) {
  Key key;
  std::memcpy(key.data(), bytes.data(), key.size());
  return key;
}

std::array<std::uint8_t, 12> nonce_bytes(std::uint64_t nonce) {
  std::array<std::uint8_t, 12> bytes{};
  for (std::size_t i = 0; i < 8; ++i) bytes[4 + i] = static_cast<std::uint8_t>(nonce >> (8 * i));
  return bytes;
}

Key hmac(const Key& key, Bytes data, std::optional<std::uint8_t> counter = {}) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  crypto_auth_hmacsha256_update(&state, octets(data.data()), data.size());
  if (counter) crypto_auth_hmacsha256_update(&state, &*counter, 1);
  Key result;
  crypto_auth_hmacsha256_final(&state, result.data());
  return result;
}

// libsodium 1.0.18 has no HKDF of its own.
std::array<Key, 2> hkdf(const Key& chaining_key, Bytes material) {
  const Key extracted = hmac(chaining_key, material);
  const Key first = hmac(extracted, {}, 1);
  return {first, hmac(extracted, bytes_of(first), 2)};
}

}  // namespace

void seal(const Key& key, std::uint64_t nonce, Bytes associated, Bytes plain, std::byte* sealed) {
  crypto_aead_chacha20poly1305_ietf_encrypt(octets(sealed), nullptr, octets(plain.data()), plain.size(),
                                            octets(associated.data()), associated.size(), nullptr,
                                            nonce_bytes(nonce).data(), key.data());
}

bool open(const Key& key, std::uint64_t nonce, Bytes associated, Bytes sealed, std::byte* plain) {
  return sealed.size() >= tag_bytes &&
         crypto_aead_chacha20poly1305_ietf_decrypt(
             octets(plain), nullptr, nullptr, octets(sealed.data()), sealed.size(), octets(associated.data()),
             associated.size(), nonce_bytes(nonce).data(), key.data()) == 0;
}

SymmetricState::SymmetricState(Bytes prologue) {
  start_sodium();
  std::memcpy(hash_.data(), protocol_name.data(), hash_.size());
  chaining_key_ = hash_;
  mix_hash(prologue);
}

void SymmetricState::mix_hash(Bytes data) {
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  crypto_hash_sha256_update(&state, hash_.data(), hash_.size());
  crypto_hash_sha256_update(&state, octets(data.data()), data.size());
  crypto_hash_sha256_final(&state, hash_.data());
}

bool SymmetricState::mix_exchange(const Key& secret, const Key& public_key) {
  Key shared;
  if (crypto_scalarmult(shared.data(), secret.data(), public_key.data()) != 0) return false;
  const auto keys = hkdf(chaining_key_, bytes_of(shared));
  chaining_key_ = keys[0];
  cipher_key_ = keys[1];
  nonce_ = 0;
  return true;
}

void SymmetricState::encrypt_and_hash(Bytes plain, std::vector<std::byte>& message) {
  const std::size_t start = message.size();
  message.resize(start + plain.size() + tag_bytes);
  seal(cipher_key_, nonce_, bytes_of(hash_), plain, &message[start]);
  ++nonce_;
  mix_hash(std::span(message).subspan(start));
}

bool SymmetricState::decrypt_and_hash(Bytes sealed, std::byte* plain) {
  if (!open(cipher_key_, nonce_, bytes_of(hash_), sealed, plain)) return false;
  ++nonce_;
  mix_hash(sealed);
  return true;
}

std::array<Key, 2> SymmetricState::split() const { return hkdf(chaining_key_, {}); }

Initiator::Initiator(Bytes prologue, const Key& ephemeral_secret, Bytes payload)
    : state_(prologue), ephemeral_secret_(ephemeral_secret) {
  const Key ephemeral = ExchangeKeys::from_secret(ephemeral_secret).public_key;
  for (const Bytes part : {bytes_of(ephemeral), payload}) {
    first_message_.insert(first_message_.end(), part.begin(), part.end());
    state_.mix_hash(part);
  }
}

std::optional<Agreement> Initiator::finish(Bytes reply) const {
  constexpr std::size_t payload_start = 2 * key_bytes + tag_bytes;
  if (reply.size() < payload_start + tag_bytes) return std::nullopt;
  SymmetricState state = state_;
  Agreement agreement{.payload = std::vector<std::byte>(reply.size() - payload_start - tag_bytes)};
  state.mix_hash(reply.first(key_bytes));
  const Bytes sealed_key = reply.subspan(key_bytes, key_bytes + tag_bytes);
  std::byte* const server_key = std::as_writable_bytes(std::span(agreement.server_key)).data();
  if (!state.mix_exchange(ephemeral_secret_, key_at(reply))) return std::nullopt;
  if (!state.decrypt_and_hash(sealed_key, server_key)) return std::nullopt;
  if (!state.mix_exchange(ephemeral_secret_, agreement.server_key)) return std::nullopt;
  if (!state.decrypt_and_hash(reply.subspan(payload_start), agreement.payload.data())) return std::nullopt;
  const auto keys = state.split();
  agreement.send_key = keys[0];
  agreement.receive_key = keys[1];
  agreement.handshake_hash = state.hash();
  return agreement;
}

std::optional<Response> respond(Bytes prologue, const ExchangeKeys& server, const Key& ephemeral_secret,
                                Bytes first_message, Bytes payload) {
  if (first_message.size() < key_bytes) return std::nullopt;
  const Key theirs = key_at(first_message);
  const Bytes their_payload = first_message.subspan(key_bytes);
  const Key ours = ExchangeKeys::from_secret(ephemeral_secret).public_key;
  SymmetricState state(prologue);
  for (const Bytes part : {bytes_of(theirs), their_payload, bytes_of(ours)}) state.mix_hash(part);

  std::vector<std::byte> reply(bytes_of(ours).begin(), bytes_of(ours).end());
  if (!state.mix_exchange(ephemeral_secret, theirs)) return std::nullopt;
  state.encrypt_and_hash(bytes_of(server.public_key), reply);
  if (!state.mix_exchange(server.secret, theirs)) return std::nullopt;
  state.encrypt_and_hash(payload, reply);
  const auto keys = state.split();
  return Response{std::move(reply),
                  {.send_key = keys[1],
                   .receive_key = keys[0],
                   .handshake_hash = state.hash(),
                   .server_key = server.public_key,
                   .payload = {their_payload.begin(), their_payload.end()}}};
}

}  // namespace mastaba::noise
