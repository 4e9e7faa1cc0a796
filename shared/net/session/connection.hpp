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
  // In a fleet, it then tries the other servers in turn as well.
  static constexpr Time silence_before_others = std::chrono::milliseconds{1500};

  ServerConnection(Transport& transport, const Address& server) : transport_(transport), server_(server) {}

  // Gives each new connection, and each message whole, however many parts it came in. A Part that is out of
  // order, or of a message over `max_bytes`, is given as it is. A message is good until the next call.
  std::optional<TransportEvent> poll(Time now, std::size_t max_bytes);
  // Starts an attempt if one is due: there is no connection, or it has been silent for `timeout`.
  void keep_trying(Time now, Time timeout);
  bool silent(Time now, Time timeout) const;
  void delay_attempts_until(Time time) { next_attempt_at_ = time; }

  // Builds a table with `create`, such as wire::CreateSay, and sends it reliably. Without a connection, all
  // three drop the message.
  void send(wire::Type type, auto create, auto... fields) {
    send_reliable(writer.finish(type, create(writer.builder(), fields...)));
  }
  void send_reliable(Bytes message) {
    if (peer_) transport_.send(*peer_, Delivery::Reliable, message);
  }
  void send_inputs(const BitWriter& bits) {
    if (peer_) transport_.send(*peer_, Delivery::Unreliable, writer.finish(wire::Type::Inputs, bits));
  }
  void prefetch_transport() const {
    if (peer_) transport_.prefetch(*peer_);
  }
  // Also gives up every attempt.
  void close();

  const Address& server() const { return server_; }
  void set_other_servers(std::vector<Address> others) { others_ = std::move(others); }
  // Whether the last connection went to one of those, in place of its own server.
  bool is_at_other_server() const { return connected_to_ != server_; }
  // Makes that its own server. The one that it has just been with becomes one of the others.
  void move_to(const Address& server);
  // Makes the server that it is with its own.
  void stay() { server_ = connected_to_; }
  const Assembler& incoming() const { return assembler_; }

  MessageWriter writer;

 private:
  struct Attempt {
    Address to;
    Time began{};
  };

  void end_attempts();

  Transport& transport_;
  Address server_;
  Address connected_to_ = server_;
  std::vector<Address> others_;  // the next to be tried comes first
  std::optional<Time> trying_since_;
  std::optional<PeerId> peer_;
  std::map<PeerId, Attempt> attempts_;
  std::optional<Time> first_message_timeout_;  // until the present connection has brought a message
  Time next_attempt_at_ = Time::min();
  Time heard_at_{};
  Assembler assembler_;
  std::vector<std::byte> assembled_;
};

}  // namespace mastaba
