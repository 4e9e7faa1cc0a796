#pragma once

#include <map>

#include "net/transport/inbox.hpp"
#include "net/transport/query_mark.hpp"
#include "server/web/web_server.hpp"

namespace mastaba {

// Browsers' connections, as the tick sees them. It does no I/O itself.
class WebTransport final : public Transport {
 public:
  // Throws InputError if the folder or the port cannot be used.
  explicit WebTransport(WebOptions options)
      : inbox_(options.limits.max_messages_per_tick), server_(std::move(options)) {}

  const Address& address() const { return server_.address(); }
  std::uint16_t webrtc_port() const { return server_.webrtc_port(); }
  // `service` calls it.
  void answer_queries(AnswerQuery answer) { answer_ = std::move(answer); }

  // Throws std::logic_error.
  PeerId connect(const Address& server) override;
  void close(PeerId peer) override;
  void keep(PeerId peer) override;
  void service(Time now) override;
  std::optional<TransportEvent> poll() override { return inbox_.poll(); }
  void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) override;
  void flush() override;
  Address address_of(PeerId peer) const override { return inbox_.address_of(peer); }
  std::string_view carrier_of(PeerId peer) const override;
  std::size_t unacknowledged_bytes(PeerId peer) const override;
  Traffic traffic() const override;

 private:
  struct Link {
    SocketId socket = 0;
    std::shared_ptr<SocketState> state;
  };

  void take(const WebEvent& event);
  void forget(PeerId peer);
  void drop(PeerId peer);

  TransportInbox inbox_;
  PeerTable<Link> links_;
  std::map<SocketId, PeerId> peers_;
  std::vector<WebOrder> orders_;
  AnswerQuery answer_;
  std::uint64_t dropped_messages_ = 0;
  WebServer server_;
};

}  // namespace mastaba
