#pragma once

#include <atomic>

#include "server/database/connection.hpp"

namespace mastaba {

// The results that one receiver has yet to hear of. They wait in the database, so they outlast a restart. Any
// thread may read its counts.
class DeliveryQueue {
 public:
  // A result is given up when this many newer ones have been stored.
  static constexpr std::int64_t default_max_backlog = 100'000;

  struct Delivery {
    std::int64_t result = 0;    // its serial number
    std::int64_t attempts = 0;  // that have failed
  };

  explicit DeliveryQueue(std::string receiver, std::int64_t max_backlog = default_max_backlog)
      : receiver_(std::move(receiver)), max_backlog_(max_backlog) {}

  // Returns how many old ones it has given up to make room.
  std::size_t add(Connection& connection, std::int64_t result);
  // Of those that are due, the oldest of those that have failed least, so that a result which the receiver
  // always refuses holds up no other. One is also due if the clock has gone back by more than `max_delay_s`.
  std::optional<Delivery> next(Connection& connection, std::int64_t now_unix_s, std::int64_t max_delay_s);
  void remove(Connection& connection, const Delivery& delivered);
  void put_off(Connection& connection, const Delivery& failed, std::int64_t due_unix_s);

  const std::string& receiver() const { return receiver_; }

  std::atomic<std::int64_t> backlog = 0;
  // These count up since the start.
  std::atomic<std::uint64_t> added = 0;
  std::atomic<std::uint64_t> failures = 0;
  std::atomic<std::uint64_t> given_up = 0;

 private:
  void count_backlog(Connection& connection);

  const std::string receiver_;
  const std::int64_t max_backlog_;
};

}  // namespace mastaba
