#pragma once

#include <optional>
#include <vector>

#include "net/secure/keys.hpp"

// Noise_NX_25519_ChaChaPoly_SHA256, by revision 34 of the Noise specification:
//   -> e
//   <- e, ee, s, es

namespace mastaba::noise {

constexpr std::size_t tag_bytes = 16;

// `sealed` is tag_bytes longer than `plain`. A nonce is used once for each key.
void seal(const Key& key, std::uint64_t nonce, Bytes associated, Bytes plain, std::byte* sealed);
[[nodiscard]] bool open(const Key& key, std::uint64_t nonce, Bytes associated, Bytes sealed,
                        std::byte* plain);

// What both sides hold when the handshake is done.
struct Agreement {
  Key send_key{};
  Key receive_key{};
  Key handshake_hash{};
  Key server_key{};
  std::vector<std::byte> payload;  // of the other side's message
};

// The hash and the keys as the handshake goes along. See section 5.2 of the specification.
class SymmetricState {
 public:
  explicit SymmetricState(Bytes prologue);

  void mix_hash(Bytes data);
  // False for a public key of low order, which would give a known secret.
  [[nodiscard]] bool mix_exchange(const Key& secret, const Key& public_key);
  void encrypt_and_hash(Bytes plain, std::vector<std::byte>& message);
  [[nodiscard]] bool decrypt_and_hash(Bytes sealed, std::byte* plain);
  // The initiator's sending key comes first.
  std::array<Key, 2> split() const;
  const Key& hash() const { return hash_; }

 private:
  Key hash_{};
  Key chaining_key_{};
  Key cipher_key_{};
  std::uint64_t nonce_ = 0;
};

class Initiator {
 public:
  Initiator(Bytes prologue, const Key& ephemeral_secret, Bytes payload = {});

  Bytes first_message() const { return first_message_; }
  // Nothing unless the reply is authentic. Whether its server is the right one is the caller's question.
  std::optional<Agreement> finish(Bytes reply) const;

 private:
  SymmetricState state_;
  Key ephemeral_secret_;
  std::vector<std::byte> first_message_;
};

struct Response {
  std::vector<std::byte> reply;
  Agreement agreement;
};

std::optional<Response> respond(Bytes prologue, const ExchangeKeys& server, const Key& ephemeral_secret,
                                Bytes first_message, Bytes payload = {});

}  // namespace mastaba::noise
