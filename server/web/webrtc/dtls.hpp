#pragma once

#include <memory>
#include <string>

#include "server/web/webrtc/packet.hpp"

struct ssl_ctx_st;
struct ssl_st;

namespace mastaba::webrtc {

// A certificate that is made at each start. A page learns its fingerprint over the WebSocket.
class DtlsIdentity {
 public:
  DtlsIdentity();

  // Of SHA-256, as SDP spells it.
  const std::string& fingerprint() const { return fingerprint_; }
  ssl_ctx_st* context() const { return context_.get(); }

 private:
  std::shared_ptr<ssl_ctx_st> context_;
  std::string fingerprint_;
};

// The server's end of one DTLS connection, without a socket. It asks for no certificate, since the encryption
// inside it tells who the client is.
class DtlsConnection {
 public:
  explicit DtlsConnection(const DtlsIdentity& identity);
  DtlsConnection(const DtlsConnection&) = delete;
  DtlsConnection& operator=(const DtlsConnection&) = delete;
  ~DtlsConnection();

  // Returns the packets that the datagram holds.
  std::vector<Packet> receive(Bytes datagram);
  void send(Bytes packet);
  // Repeats a part of the handshake whose time is up.
  void retransmit();
  // Call it after each of the three above. It may be empty.
  Packet take_datagram();

  // Whether the peer has returned a cookie, and so really is where its datagrams say.
  bool is_proven() const { return is_proven_; }
  bool has_failed() const { return has_failed_; }

 private:
  friend class DtlsIdentity;

  static int make_cookie(ssl_st* ssl, unsigned char* cookie, unsigned* size);
  static int check_cookie(ssl_st* ssl, const unsigned char* cookie, unsigned size);

  ssl_st* ssl_;
  Packet cookie_;
  bool is_proven_ = false;
  bool has_failed_ = false;
};

}  // namespace mastaba::webrtc
