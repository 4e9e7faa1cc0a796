#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "net/transport/inbox.hpp"
#include "net/transport/memory/simulated_wires.hpp"

namespace mastaba {

// One host of a SimulatedNetwork. It shakes hands, acknowledges and repeats over the lossy wires,
// so that bad conditions have the effects that they have on ENet.
class SimulatedTransport final : public Transport {
 public:
  // It listens if it is given limits.
  SimulatedTransport(std::shared_ptr<SimulatedWires> wires, const Address& address,
                     const std::optional<ListenLimits>& limits);
  SimulatedTransport(const SimulatedTransport&) = delete;
  SimulatedTransport& operator=(const SimulatedTransport&) = delete;
  ~SimulatedTransport() override { wires_->detach(address_); }

  PeerId connect(const Address& server) override;
  void close(PeerId peer) override;
  void service(Time now) override;
  std::optional<TransportEvent> poll() override { return inbox_.poll(); }
  void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) override;
  void flush() override;
  Address address_of(PeerId peer) const override { return inbox_.address_of(peer); }
  std::size_t unacknowledged_bytes(PeerId peer) const override;
  Traffic traffic() const override { return traffic_; }

 private:
  using Kind = SimulatedDatagram::Kind;
  enum class State : std::uint8_t { Connecting, Accepting, Open, Closing, Gone };

  struct Unacknowledged {
    SimulatedDatagram datagram;
    int attempts = 0;
    Time repeat_at{};
  };
  struct Connection {
    std::uint64_t id = 0;
    Address remote;
    State state = State::Connecting;
    PeerId peer{};
    std::optional<Time> deadline;  // set by the next service where it is missing
    Time ping_at{};
    Time round_trip = std::chrono::milliseconds{200};
    std::uint64_t next_to_send = 0;
    std::uint64_t next_to_deliver = 0;
    std::map<std::uint64_t, Unacknowledged> unacknowledged;
    Backlog backlog;
    std::map<std::uint64_t, SimulatedDatagram> early;  // reliable datagrams that wait for a lost one
    std::vector<SimulatedDatagram> unsent;
  };

  static Time timeout_in(State state);
  static void queue_close(Connection& connection);
  static void queue_reliable(Connection& connection, Kind kind, std::span<const std::byte> message);

  void receive(SimulatedDatagram datagram);
  void admit(const SimulatedDatagram& request);
  void open(Connection& connection);
  void acknowledged(Connection& connection, const SimulatedDatagram& acknowledgement);
  void take_in_order(Connection& connection, SimulatedDatagram datagram);
  void deliver(Connection& connection, Delivery delivery, std::span<const std::byte> message);
  void report_closed(Connection& connection, State next);
  void abort_peer(Connection& connection);
  void transmit_due(Connection& connection);
  void transmit(Connection& connection, SimulatedDatagram datagram);

  std::shared_ptr<SimulatedWires> wires_;
  Address address_;
  std::optional<ListenLimits> limits_;
  TransportInbox inbox_;
  Traffic traffic_;
  std::map<std::uint64_t, Connection> connections_;
  std::map<PeerId, Connection*> by_peer_;  // those that the owner knows and has not lost
};

}  // namespace mastaba
