#include "server/web/webrtc/dtls.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/err.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>

#include <array>
#include <cstring>
#include <stdexcept>

namespace mastaba::webrtc {
namespace {

constexpr long link_mtu_bytes = 1280;
constexpr std::size_t cookie_bytes = 16;
constexpr std::size_t max_packet_bytes = 2048;

void require_of_openssl(bool worked) {
  if (!worked)
    throw std::runtime_error(std::string("OpenSSL failed: ") + ERR_error_string(ERR_get_error(), nullptr));
}

std::shared_ptr<X509> self_signed(EVP_PKEY* key) {
  constexpr long day_s = 24L * 3600;
  std::shared_ptr<X509> certificate(X509_new(), X509_free);
  require_of_openssl(certificate != nullptr);
  X509* const made = certificate.get();
  ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
  X509_gmtime_adj(X509_getm_notBefore(made), -day_s);
  X509_gmtime_adj(X509_getm_notAfter(made), 3650 * day_s);
  X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("game"), -1, -1, 0);
  X509_set_issuer_name(made, X509_get_subject_name(made));
  X509_set_pubkey(made, key);
  require_of_openssl(X509_sign(made, key, EVP_sha256()) > 0);
  return certificate;
}

}  // namespace

Packet random_bytes(std::size_t count) {
  Packet bytes(count);
  require_of_openssl(RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)) ==
                     1);
  return bytes;
}

DtlsIdentity::DtlsIdentity() : context_(SSL_CTX_new(DTLS_server_method()), SSL_CTX_free) {
  const std::shared_ptr<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  require_of_openssl(context_ && key);
  const std::shared_ptr<X509> certificate = self_signed(key.get());
  require_of_openssl(SSL_CTX_use_certificate(context(), certificate.get()) == 1 &&
                     SSL_CTX_use_PrivateKey(context(), key.get()) == 1 &&
                     SSL_CTX_set_min_proto_version(context(), DTLS1_2_VERSION) == 1 &&
                     SSL_CTX_set_cipher_list(context(), "ECDHE+AESGCM:ECDHE+CHACHA20") == 1);
  SSL_CTX_set_options(
      context(), SSL_OP_COOKIE_EXCHANGE | SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_session_cache_mode(context(), SSL_SESS_CACHE_OFF);
  SSL_CTX_set_cookie_generate_cb(context(), DtlsConnection::make_cookie);
  SSL_CTX_set_cookie_verify_cb(context(), DtlsConnection::check_cookie);

  std::array<unsigned char, 32> digest{};
  require_of_openssl(X509_digest(certificate.get(), EVP_sha256(), digest.data(), nullptr) == 1);
  fingerprint_ = fmt::format("{:02X}", fmt::join(digest, ":"));
}

DtlsConnection::DtlsConnection(const DtlsIdentity& identity)
    : ssl_(SSL_new(identity.context())), cookie_(random_bytes(cookie_bytes)) {
  require_of_openssl(ssl_ != nullptr);
  SSL_set_bio(ssl_, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set_app_data(ssl_, this);
  DTLS_set_link_mtu(ssl_, link_mtu_bytes);
  SSL_set_accept_state(ssl_);
}

DtlsConnection::~DtlsConnection() { SSL_free(ssl_); }

int DtlsConnection::make_cookie(SSL* ssl, unsigned char* cookie, unsigned* size) {
  std::memcpy(cookie, static_cast<DtlsConnection*>(SSL_get_app_data(ssl))->cookie_.data(), cookie_bytes);
  *size = cookie_bytes;
  return 1;
}

int DtlsConnection::check_cookie(SSL* ssl, const unsigned char* cookie, unsigned size) {
  auto& connection = *static_cast<DtlsConnection*>(SSL_get_app_data(ssl));
  if (size != cookie_bytes || CRYPTO_memcmp(cookie, connection.cookie_.data(), cookie_bytes) != 0) return 0;
  connection.is_proven_ = true;
  return 1;
}

std::vector<Packet> DtlsConnection::receive(Bytes datagram) {
  std::vector<Packet> packets;
  if (has_failed_) return packets;
  BIO_write(SSL_get_rbio(ssl_), datagram.data(), static_cast<int>(datagram.size()));
  std::array<std::byte, max_packet_bytes> packet{};
  while (true) {
    ERR_clear_error();
    const int size = SSL_read(ssl_, packet.data(), max_packet_bytes);
    if (size <= 0) {
      has_failed_ = SSL_get_error(ssl_, size) != SSL_ERROR_WANT_READ;
      return packets;
    }
    packets.emplace_back(packet.begin(), packet.begin() + size);
  }
}

void DtlsConnection::send(Bytes packet) {
  if (!has_failed_) has_failed_ = SSL_write(ssl_, packet.data(), static_cast<int>(packet.size())) <= 0;
}

void DtlsConnection::retransmit() {
  if (!has_failed_ && SSL_is_init_finished(ssl_) == 0) has_failed_ = DTLSv1_handle_timeout(ssl_) < 0;
}

Packet DtlsConnection::take_datagram() {
  BIO* const written = SSL_get_wbio(ssl_);
  Packet datagram(BIO_ctrl_pending(written));
  if (!datagram.empty()) BIO_read(written, datagram.data(), static_cast<int>(datagram.size()));
  return datagram;
}

}  // namespace mastaba::webrtc
