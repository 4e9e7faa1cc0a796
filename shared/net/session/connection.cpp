#include "net/session/connection.hpp"

namespace mastaba {

void ServerConnection::receive(Time now, Listener& listener) {
  transport_.service(now);
  while (const std::optional<TransportEvent> event = transport_.poll()) {
    const auto attempt = attempts_.extract(event->peer);
    if (attempt && event->kind == TransportEvent::Kind::Connected) {
      close();
      peer_ = event->peer;
      heard_at_ = now;
      // A server that dies just after the handshake would otherwise cost the whole patience.
      first_word_patience_ = 2 * attempt_interval + 2 * (now - attempt.mapped());
      listener.on_connected();
    } else if (event->peer == peer_ && event->kind == TransportEvent::Kind::Message) {
      heard_at_ = now;
      first_word_patience_.reset();
      end_attempts();
      deliver(*event, listener);
    } else if (event->peer == peer_) {
      peer_.reset();
    }
  }
}

void ServerConnection::deliver(const TransportEvent& event, Listener& listener) {
  if (type_of(event.message) != wire::Type::Part) {
    listener.on_message(event.message);
    return;
  }
  const auto* part = open_message<wire::Part>(event.message);
  if (part == nullptr || !assembler_.add(*part, listener.max_incoming_bytes())) {
    listener.on_malformed();
  } else if (assembler_.complete()) {
    listener.on_message(assembler_.take());
  }
}

bool ServerConnection::silent(Time now, Time patience) const {
  return !peer_ || now - heard_at_ > first_word_patience_.value_or(patience);
}

void ServerConnection::keep_trying(Time now, Time patience) {
  if (!silent(now, patience) || now < next_attempt_at_) return;
  next_attempt_at_ = now + attempt_interval;
  attempts_.emplace(transport_.connect(server_), now);
}

void ServerConnection::send(Delivery delivery, Bytes message) {
  if (peer_) transport_.send(*peer_, delivery, message);
}

void ServerConnection::end_attempts() {
  for (const auto& [attempt, began] : attempts_) transport_.close(attempt);
  attempts_.clear();
}

void ServerConnection::close() {
  end_attempts();
  if (peer_) transport_.close(*peer_);
  peer_.reset();
  assembler_ = {};
}

}  // namespace mastaba
