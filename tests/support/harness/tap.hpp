#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "net/secure/secure_transport.hpp"

namespace mastaba::test {

// A client's transport that lets a test read and change its messages outside their encryption.
class Tap final : public SecureClient {
 public:
  using Edit = std::function<void(std::vector<std::byte>& message)>;

  Tap(std::unique_ptr<Transport> wire, ClientIdentity identity)
      : SecureClient(*wire, std::move(identity)), wire_(std::move(wire)) {}

  Time network_time{};  // the network has one clock, though a client's own may drift
  Edit edit_outgoing;
  Edit edit_incoming;
  // Sends on the present connection, without the session's knowledge.
  void inject(Bytes message, Delivery delivery = Delivery::Reliable) {
    SecureClient::send(peer_, delivery, message);
  }

  void service(Time /*now*/) override { SecureClient::service(network_time); }

  std::optional<TransportEvent> poll() override {
    std::optional<TransportEvent> event = SecureClient::poll();
    if (event && event->kind == TransportEvent::Kind::Message && edit_incoming) {
      incoming_.assign(event->message.begin(), event->message.end());
      edit_incoming(incoming_);
      event->message = incoming_;
    }
    return event;
  }
  void send(PeerId peer, Delivery delivery, Bytes message) override {
    peer_ = peer;
    std::vector<std::byte> edited(message.begin(), message.end());
    if (edit_outgoing) edit_outgoing(edited);
    inject(edited, delivery);
  }

 private:
  std::unique_ptr<Transport> wire_;
  PeerId peer_{};
  std::vector<std::byte> incoming_;
};

}  // namespace mastaba::test
