#pragma once

#include <functional>
#include <memory>

#include "net/protocol/parts.hpp"
#include "net/secure/secure_transport.hpp"
#include "net/transport/combined_transport.hpp"

namespace mastaba::test {

// Below a server: tells of each message that it sends.
class ServerProbe final : public CombinedTransport {
 public:
  using Watch = std::function<void(const Address& to, Delivery delivery, std::size_t unacknowledged_bytes)>;

  ServerProbe(std::unique_ptr<Transport> wire, Watch watch)
      : CombinedTransport({wire.get()}), wire_(std::move(wire)), watch_(std::move(watch)) {}

  void send(PeerId peer, Delivery delivery, Bytes message) override {
    wire_->send(peer, delivery, message);
    watch_(address_of(peer), delivery, unacknowledged_bytes(peer));
  }

 private:
  std::unique_ptr<Transport> wire_;
  Watch watch_;
};

// Below a session: ends its update after each message that a test wants to see the effect of.
class ClientProbe final : public SecureClient {
 public:
  struct Pause {
    wire::Type after{};
    PeerId peer{};
    Tick tick = 0;            // of a Welcome or an Events
    std::uint32_t epoch = 0;  // of a Welcome
  };

  ClientProbe(std::unique_ptr<Transport> wire, ClientIdentity identity, bool pauses_after_snapshots)
      : SecureClient(*wire, std::move(identity)),
        wire_(std::move(wire)),
        pauses_after_snapshots_(pauses_after_snapshots) {}

  // The network has one clock, though a client's own may drift.
  void begin_frame(Time network_time) { SecureClient::service(network_time); }
  void service(Time /*now*/) override {}
  // If there is one, more may be waiting for another update.
  std::optional<Pause> take_pause() { return std::exchange(pause_, std::nullopt); }

  std::optional<TransportEvent> poll() override {
    if (pause_) return std::nullopt;
    const std::optional<TransportEvent> event = SecureClient::poll();
    if (!event || event->kind != TransportEvent::Kind::Message) return event;
    const wire::Type type = type_of(event->message);
    if (type == wire::Type::Part) {
      const auto* part = open_message<wire::Part>(event->message);
      if (assembler_.add(*part, max_bytes) && assembler_.complete()) notice(event->peer, assembler_.take());
    } else {
      notice(event->peer, event->message);
    }
    return event;
  }

 private:
  static constexpr std::size_t max_bytes = std::size_t{1} << 20;

  void notice(PeerId peer, Bytes message) {
    const wire::Type type = type_of(message);
    if (type == wire::Type::Welcome) {
      const auto* welcome = open_message<wire::Welcome>(message);
      pause_ = {type, peer, welcome->tick(), welcome->epoch()};
    } else if (type == wire::Type::Events) {
      pause_ = {type, peer, open_message<wire::Events>(message)->tick()};
    } else if (type == wire::Type::LevelData || (type == wire::Type::Snapshot && pauses_after_snapshots_)) {
      pause_ = {type, peer};
    }
  }

  std::unique_ptr<Transport> wire_;
  bool pauses_after_snapshots_;
  Assembler assembler_;
  std::optional<Pause> pause_;
};

}  // namespace mastaba::test
