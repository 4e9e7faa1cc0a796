#pragma once

#include <map>
#include <optional>

#include "net/protocol/parts.hpp"

namespace mastaba {

// Keeps a client connected. ENet takes seconds to notice a lost server and backs off between its retries, so
// after a silence this starts fresh attempts, and keeps the old connection until one of them succeeds.
class ServerConnection {
 public:
  static constexpr Time attempt_interval = std::chrono::milliseconds{500};

  struct Listener {
    virtual ~Listener() = default;
    virtual void on_connected() = 0;
    // Whole, however many parts it came in.
    virtual void on_message(Bytes message) = 0;
    virtual void on_malformed() = 0;
    virtual std::size_t max_incoming_bytes() const = 0;
  };

  ServerConnection(Transport& transport, const Address& server) : transport_(transport), server_(server) {}

  void receive(Time now, Listener& listener);
  // Starts an attempt if one is due: there is no connection, or it has been silent for `patience`.
  void keep_trying(Time now, Time patience);
  bool silent(Time now, Time patience) const;

  void send(Delivery delivery, Bytes message);
  // Also gives up every attempt.
  void close();
  // Starts no attempt before that time.
  void rest_until(Time time) { next_attempt_at_ = time; }

  const Address& server() const { return server_; }
  const Assembler& incoming() const { return assembler_; }

 private:
  void end_attempts();
  void deliver(const TransportEvent& event, Listener& listener);

  Transport& transport_;
  Address server_;
  std::optional<PeerId> peer_;
  std::map<PeerId, Time> attempts_;          // with when each began
  std::optional<Time> first_word_patience_;  // until the present connection has brought a message
  Time next_attempt_at_ = Time::min();
  Time heard_at_{};
  Assembler assembler_;
};

}  // namespace mastaba
