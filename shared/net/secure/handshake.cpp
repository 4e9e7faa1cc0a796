// The two sides of the handshake. The client sends Noise's first message, and the server replies. The client
// then proves its own key, by signing the handshake's hash in its first encrypted message.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "net/secure/secure_transport.hpp"
#include "net/secure/version.hpp"
#include "schemas/tables.hpp"
#include "secure_generated.h"

namespace mastaba {
namespace {

// Binds the version, which travels in the clear, into the keys.
Bytes handshake_prologue() {
  static_assert(handshake_version == 1);
  return std::as_bytes(std::span(std::string_view("mastaba 1")));
}

template <class Array>
std::optional<Array> exactly(const flatbuffers::Vector<std::uint8_t>* bytes) {
  if (bytes == nullptr || bytes->size() != sizeof(Array)) return std::nullopt;
  Array array;
  std::copy_n(bytes->data(), array.size(), array.begin());
  return array;
}

}  // namespace

PeerId SecureServer::connect(const Address& /*server*/) {
  throw std::logic_error("a server does not connect");
}

void SecureServer::service(Time now) {
  SecureTransport::service(now);
  handshakes_left_ = max_handshakes_per_tick;
  std::erase_if(waiting_, [&](const auto& entry) { return find_link(entry.first) == nullptr; });
  while (handshakes_left_ > 0 && !waiting_.empty()) {
    const auto next = waiting_.extract(waiting_.begin());
    Link& link = *find_link(next.key());
    conclude(next.key(), link, answer(next.key(), link, next.mapped()));
  }
}

SecureTransport::Step SecureServer::on_handshake(PeerId peer, Link& link, Bytes message) {
  if (link.channel) return check_proof(link, message);
  const auto* handshake = verified_table<secure_wire::Handshake>(message, /*max_depth=*/2, /*max_tables=*/2);
  if (handshake == nullptr) return Step::Failed;
  if (handshake->version() != handshake_version) {
    send_handshake(peer, {});
    return Step::Failed;
  }
  const auto ephemeral = exactly<Key>(handshake->noise());
  if (!ephemeral) return Step::Failed;
  if (handshakes_left_ > 0) return answer(peer, link, *ephemeral);
  const bool is_first_request = waiting_.try_emplace(peer, *ephemeral).second;
  return is_first_request ? Step::Waiting : Step::Failed;
}

SecureTransport::Step SecureServer::answer(PeerId peer, Link& link, const Key& ephemeral) {
  --handshakes_left_;
  const auto response =
      noise::respond(handshake_prologue(), keys_, random_key(), std::as_bytes(std::span(ephemeral)));
  if (!response) return Step::Failed;
  send_handshake(peer, response->reply);
  link.channel.emplace(response->agreement);
  link.handshake_hash = response->agreement.handshake_hash;
  return Step::Waiting;
}

SecureTransport::Step SecureServer::check_proof(Link& link, Bytes sealed) {
  const auto [verdict, plain] = open(link, Delivery::Reliable, sealed);
  if (verdict != SecureChannel::Verdict::Authentic) return Step::Failed;
  const auto* proof = verified_table<secure_wire::Proof>(plain, /*max_depth=*/2, /*max_tables=*/2);
  if (proof == nullptr) return Step::Failed;
  const auto key = exactly<Key>(proof->key());
  const auto signature = exactly<Signature>(proof->signature());
  if (!key || !signature || !is_signed_by(*key, *signature, std::as_bytes(std::span(link.handshake_hash))))
    return Step::Failed;
  link.remote_key = *key;
  return Step::Done;
}

PeerId SecureClient::connect(const Address& server) {
  const PeerId peer = inner().connect(server);
  add_link(peer).state = LinkState::Requested;
  return peer;
}

SecureTransport::Step SecureClient::on_opened(PeerId peer, Link& link) {
  link.initiator = std::make_unique<noise::Initiator>(handshake_prologue(), random_key());
  send_handshake(peer, link.initiator->first_message());
  return Step::Waiting;
}

SecureTransport::Step SecureClient::on_handshake(PeerId peer, Link& link, Bytes message) {
  const auto* handshake = verified_table<secure_wire::Handshake>(message, /*max_depth=*/2, /*max_tables=*/2);
  if (handshake == nullptr || !link.initiator) return Step::Failed;
  if (handshake->version() != handshake_version) {
    refusal_ = fmt::format(
        "the server speaks protocol version {} of the handshake, and this program version {}; update the "
        "older one",
        handshake->version(), handshake_version);
    return Step::Failed;
  }
  if (handshake->protocol_version() < protocol_version) {
    refusal_ = fmt::format(
        "the server is older: it speaks protocol version {} and the client version {}; update the server",
        handshake->protocol_version(), protocol_version);
    return Step::Failed;
  }
  if (handshake->noise() == nullptr) return Step::Failed;
  const auto agreement = link.initiator->finish(bytes_of(*handshake->noise()));
  if (!agreement) return Step::Failed;
  if (auto objection = identity_.objection ? identity_.objection(agreement->server_key) : std::nullopt) {
    refusal_ = std::move(*objection);
    objected_ = true;
    return Step::Failed;
  }

  link.channel.emplace(*agreement);
  link.remote_key = agreement->server_key;
  const Signer signer = derive_player_signer(identity_.secret, link.remote_key, identity_.name);
  account_ = AccountProof::of(identity_.secret, link.remote_key, signer.public_key());
  const Signature signature = signer.sign(std::as_bytes(std::span(agreement->handshake_hash)));
  flatbuffers::FlatBufferBuilder builder;
  const auto key = builder.CreateVector(signer.public_key().data(), signer.public_key().size());
  const auto proof =
      secure_wire::CreateProof(builder, key, builder.CreateVector(signature.data(), signature.size()));
  send_sealed(peer, link, Delivery::Reliable, finish_table(builder, proof));
  return Step::Done;
}

}  // namespace mastaba
