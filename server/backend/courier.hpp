#pragma once

#include <condition_variable>
#include <thread>

#include "server/database/database.hpp"
#include "server/database/matches/deliveries.hpp"
#include "text/formats/json.hpp"

namespace mastaba {

// Takes each stored result to one receiver, at least once, from a thread of its own.
class Courier {
 public:
  static constexpr std::int64_t max_delay_s = 60;

  // Throws if the receiver has not taken the result. It should give up soon once `is_stopping` is true.
  using Deliver = std::function<void(const Json& result, const std::atomic<bool>& is_stopping)>;

  // The database and the queue must outlive it.
  Courier(Database& database, DeliveryQueue& queue, Deliver deliver, Log log);
  ~Courier();

  // 1, 2, 4 and so on, up to max_delay_s.
  static std::int64_t delay_s_after(std::int64_t failures);

 private:
  void work();
  // False if none was due. Throws if it fails.
  bool deliver_next();
  // It ends early for a new result.
  void pause(std::chrono::seconds length, std::uint64_t seen_results);

  Database& database_;
  DeliveryQueue& queue_;
  const Deliver deliver_;
  const Log log_;
  std::mutex mutex_;
  std::condition_variable stopped_;
  std::atomic<bool> is_stopping_ = false;
  std::thread thread_;
};

}  // namespace mastaba
