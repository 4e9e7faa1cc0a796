#include "server/backend/courier.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "platform/clock.hpp"
#include "server/database/matches/results.hpp"

namespace mastaba {

Courier::Courier(Database& database, DeliveryQueue& queue, Deliver deliver, Log log)
    : database_(database), queue_(queue), deliver_(std::move(deliver)), log_(std::move(log)), thread_([this] {
        work();
      }) {}

Courier::~Courier() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
  }
  stopped_.notify_one();
  thread_.join();
}

std::int64_t Courier::delay_s_after(std::int64_t failures) {
  return std::min(std::int64_t{1} << std::clamp<std::int64_t>(failures - 1, 0, 16), max_delay_s);
}

// A result that has failed waits by itself. The whole courier waits too, or a dead receiver would be tried
// once for each result in the backlog.
void Courier::work() {
  std::int64_t failures = 0;
  while (!is_stopping_) {
    const std::uint64_t seen_results = queue_.added;
    try {
      const bool has_delivered = deliver_next();
      if (!has_delivered) {
        pause(queue_.backlog > 0 ? std::chrono::seconds{1} : std::chrono::minutes{1}, seen_results);
        continue;
      }
      if (failures > 0) log_(LogLevel::Info, fmt::format("the {} takes results again", queue_.receiver()));
      failures = 0;
    } catch (const std::exception& error) {
      if (is_stopping_) return;
      ++queue_.failures;
      ++failures;
      if (failures == 1)
        log_(LogLevel::Warning, fmt::format("results wait for the {}, which will be tried again: {:?}",
                                            queue_.receiver(), std::string_view(error.what())));
      pause(std::chrono::seconds{delay_s_after(failures)}, seen_results);
    }
  }
}

bool Courier::deliver_next() {
  Json result;
  const std::optional<DeliveryQueue::Delivery> due = database_.call([&](Connection& connection) {
    const auto next = queue_.next(connection, unix_time_s(), max_delay_s);
    if (next) result = read_result(connection, next->result);
    return next;
  });
  if (!due) return false;
  try {
    if (!result.is_null()) deliver_(result, is_stopping_);
  } catch (const std::exception&) {
    const std::int64_t due_unix_s = unix_time_s() + delay_s_after(due->attempts + 1);
    if (!is_stopping_)
      database_.call([&](Connection& connection) { queue_.put_off(connection, *due, due_unix_s); });
    throw;
  }
  database_.call([&](Connection& connection) { queue_.remove(connection, *due); });
  return true;
}

void Courier::pause(std::chrono::seconds length, std::uint64_t seen_results) {
  constexpr std::chrono::milliseconds look_interval{100};
  const auto end = std::chrono::steady_clock::now() + length;
  std::unique_lock lock(mutex_);
  while (!is_stopping_ && queue_.added == seen_results && std::chrono::steady_clock::now() < end)
    stopped_.wait_for(lock, look_interval);
}

}  // namespace mastaba
