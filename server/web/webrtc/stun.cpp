#include "server/web/webrtc/stun.hpp"

#include <openssl/crypto.h>
#include <openssl/hmac.h>

#include <algorithm>
#include <boost/crc.hpp>

namespace mastaba::webrtc {
namespace {

constexpr std::size_t stun_header_bytes = 20;
constexpr std::size_t signature_bytes = 20;
constexpr std::uint32_t magic_cookie = 0x2112A442;
constexpr std::uint32_t fingerprint_mask = 0x5354554E;

constexpr std::uint32_t binding_request = 0x0001;
constexpr std::uint32_t binding_success = 0x0101;
constexpr std::uint32_t username_attribute = 0x0006;
constexpr std::uint32_t integrity_attribute = 0x0008;
constexpr std::uint32_t mapped_address_attribute = 0x0020;
constexpr std::uint32_t fingerprint_attribute = 0x8028;

// A signature and a fingerprint each cover a header whose length already counts them.
void count_next_attribute(Packet& message, std::size_t value_bytes) {
  set_number(message, 2, 2, message.size() - stun_header_bytes + 4 + value_bytes);
}

void add_attribute(Packet& message, std::uint32_t type, Bytes value) {
  add_number(message, 2, type);
  add_number(message, 2, value.size());
  add_padded(message, value);
}

Packet signature_of(Packet message, std::string_view password) {
  count_next_attribute(message, signature_bytes);
  Packet signature(signature_bytes);
  HMAC(EVP_sha1(), password.data(), static_cast<int>(password.size()),
       reinterpret_cast<const unsigned char*>(message.data()), message.size(),
       reinterpret_cast<unsigned char*>(signature.data()), nullptr);
  return signature;
}

}  // namespace

std::optional<BindingRequest> BindingRequest::parse(Bytes datagram) {
  if (datagram.size() < stun_header_bytes || number_at(datagram, 0, 2) != binding_request ||
      number_at(datagram, 2, 2) != datagram.size() - stun_header_bytes ||
      number_at(datagram, 4, 4) != magic_cookie)
    return std::nullopt;
  BindingRequest request;
  for (std::size_t place = stun_header_bytes; place + 4 <= datagram.size();) {
    const std::uint32_t type = number_at(datagram, place, 2);
    const std::size_t size = number_at(datagram, place + 2, 2);
    if (size > datagram.size() - place - 4) break;
    const Bytes value = datagram.subspan(place + 4, size);
    if (type == username_attribute) {
      const std::string_view name(reinterpret_cast<const char*>(value.data()), size);
      request.user_ = name.substr(0, name.find(':'));
    } else if (type == integrity_attribute) {
      request.signed_part_ = datagram.first(place);
      request.signature_ = value;
      break;
    }
    place += 4 + padded(size);
  }
  if (request.user_.empty() || request.signature_.size() != signature_bytes) return std::nullopt;
  return request;
}

bool BindingRequest::is_signed_with(std::string_view password) const {
  const Packet expected = signature_of({signed_part_.begin(), signed_part_.end()}, password);
  return CRYPTO_memcmp(expected.data(), signature_.data(), signature_bytes) == 0;
}

Packet BindingRequest::response(const Address& from, std::string_view password) const {
  Packet message(signed_part_.begin(), signed_part_.begin() + stun_header_bytes);
  set_number(message, 0, 2, binding_success);

  Packet mapped;
  add_number(mapped, 2, from.is_ipv4() ? 1 : 2);
  add_number(mapped, 2, from.port ^ (magic_cookie >> 16));
  const Bytes ip = std::as_bytes(std::span(from.ip)).last(from.is_ipv4() ? 4 : 16);
  // It is masked with the cookie and the transaction's id, which follow each other in the header.
  for (std::size_t byte = 0; byte < ip.size(); ++byte) mapped.push_back(ip[byte] ^ message[4 + byte]);
  add_attribute(message, mapped_address_attribute, mapped);
  add_attribute(message, integrity_attribute, signature_of(message, password));

  count_next_attribute(message, 4);
  boost::crc_32_type checksum;
  checksum.process_bytes(message.data(), message.size());
  Packet fingerprint;
  add_number(fingerprint, 4, checksum.checksum() ^ fingerprint_mask);
  add_attribute(message, fingerprint_attribute, fingerprint);
  return message;
}

}  // namespace mastaba::webrtc
