#pragma once

#include <deque>
#include <vector>

#include "net/secure/keys.hpp"
#include "net/transport/transport.hpp"

namespace mastaba::fuzz {

// A transport with one connection at a time, whose other end is the fuzzer.
class ScriptedWire final : public Transport {
 public:
  std::vector<std::vector<std::byte>> sent;

  PeerId open() {
    peer_ = PeerId{static_cast<std::uint64_t>(peer_) + 1};
    arrive(TransportEvent::Kind::Connected);
    return peer_;
  }
  void hang_up() { arrive(TransportEvent::Kind::Closed); }
  void deliver(Bytes message, Delivery delivery = Delivery::Reliable) {
    arrive(TransportEvent::Kind::Message, delivery, message);
  }

  PeerId connect(const Address& /*server*/) override { return open(); }
  void close(PeerId peer) override {
    std::erase_if(waiting_, [&](const Arrival& arrival) { return arrival.event.peer == peer; });
  }
  void service(Time /*now*/) override {}
  std::optional<TransportEvent> poll() override {
    if (waiting_.empty()) return std::nullopt;
    polled_ = std::move(waiting_.front());
    waiting_.pop_front();
    polled_.event.message = polled_.bytes;
    return polled_.event;
  }
  void send(PeerId /*peer*/, Delivery /*delivery*/, Bytes message) override {
    sent.emplace_back(message.begin(), message.end());
  }
  void flush() override {}
  Address address_of(PeerId /*peer*/) const override { return {}; }
  std::size_t unacknowledged_bytes(PeerId /*peer*/) const override { return 0; }
  Traffic traffic() const override { return {}; }

 private:
  // Each message has an allocation of its own, so that AddressSanitizer sees a read past its end.
  struct Arrival {
    TransportEvent event;
    std::vector<std::byte> bytes;
  };

  void arrive(TransportEvent::Kind kind, Delivery delivery = Delivery::Reliable, Bytes message = {}) {
    waiting_.push_back({{kind, peer_, delivery}, {message.begin(), message.end()}});
  }

  PeerId peer_{};
  std::deque<Arrival> waiting_;
  Arrival polled_;
};

}  // namespace mastaba::fuzz
