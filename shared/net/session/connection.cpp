#include "net/session/connection.hpp"

#include <algorithm>

namespace mastaba {

std::optional<TransportEvent> ServerConnection::poll(Time now, std::size_t max_bytes) {
  assembled_ = std::vector<std::byte>();  // a level may take megabytes
  while (std::optional<TransportEvent> event = transport_.poll()) {
    const auto attempt = attempts_.extract(event->peer);
    if (attempt && event->kind == TransportEvent::Kind::Connected) {
      close();
      peer_ = event->peer;
      connected_to_ = attempt.mapped().to;
      heard_at_ = now;
      // A server that dies just after the handshake would otherwise cost the whole timeout.
      first_message_timeout_ = 2 * attempt_interval + 2 * (now - attempt.mapped().began);
      return event;
    }
    if (event->peer != peer_) continue;
    if (event->kind != TransportEvent::Kind::Message) {
      peer_.reset();
      continue;
    }
    heard_at_ = now;
    first_message_timeout_.reset();
    trying_since_.reset();
    end_attempts();
    if (type_of(event->message) != wire::Type::Part) return event;
    const auto* part = open_message<wire::Part>(event->message);
    if (part == nullptr || !assembler_.add(*part, max_bytes)) return event;
    if (!assembler_.complete()) continue;
    assembled_ = assembler_.take();
    event->message = assembled_;
    return event;
  }
  return std::nullopt;
}

bool ServerConnection::silent(Time now, Time timeout) const {
  return !peer_ || now - heard_at_ > first_message_timeout_.value_or(timeout);
}

void ServerConnection::keep_trying(Time now, Time timeout) {
  if (!silent(now, timeout) || now < next_attempt_at_) return;
  next_attempt_at_ = now + attempt_interval;
  attempts_.emplace(transport_.connect(server_), Attempt{server_, now});
  if (!trying_since_) trying_since_ = now;
  if (others_.empty() || now - *trying_since_ < silence_before_others) return;
  attempts_.emplace(transport_.connect(others_.front()), Attempt{others_.front(), now});
  std::ranges::rotate(others_, others_.begin() + 1);
}

void ServerConnection::move_to(const Address& server) {
  if (std::ranges::count(others_, connected_to_) == 0) others_.push_back(connected_to_);
  std::erase(others_, server);
  if (others_.size() > ServerPlace::max_told_to_client + 1) others_.erase(others_.begin());
  server_ = server;
}

void ServerConnection::end_attempts() {
  for (const auto& [peer, attempt] : attempts_) transport_.close(peer);
  attempts_.clear();
}

void ServerConnection::close() {
  end_attempts();
  if (peer_) transport_.close(*peer_);
  peer_.reset();
  assembler_ = {};
}

}  // namespace mastaba
