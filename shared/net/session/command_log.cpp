#include "net/session/command_log.hpp"

#include <algorithm>

namespace mastaba {
bool CommandLog::add(const Entry& entry) {
  if (entries_.size() == max_commands_in_flight) {
    if (acknowledged_ == 0) return false;
    entries_.erase(entries_.begin());
    --acknowledged_;
  }
  entries_.push_back(entry);
  return true;
}

void CommandLog::acknowledge(std::uint8_t applied_low_bits, Tick tick) {
  newest_tick_ = tick;
  const auto fresh = static_cast<std::uint8_t>(applied_low_bits - applied_);
  if (fresh > unacknowledged().size()) return;
  acknowledged_ += fresh;
  applied_ += fresh;
}

void CommandLog::resume(const Resumption& server) {
  const bool has_recovered = server.epoch == epoch_ && newest_tick_ - server.tick <= max_crash_loss_ticks;
  const std::int64_t first_sequence = std::int64_t{applied_} - static_cast<std::int64_t>(acknowledged_) + 1;
  const std::int64_t last_done = has_recovered ? server.applied : std::max(server.applied, applied_);
  const std::int64_t done = std::clamp<std::int64_t>(last_done - first_sequence + 1, 0, std::ssize(entries_));
  const auto is_for_former_entity = [&](const Entry& entry) { return entry.seen_tick < server.joined_tick; };
  const bool goes_on =
      first_sequence + done - 1 == server.applied && std::ranges::none_of(entries_, is_for_former_entity);
  acknowledged_ = goes_on ? static_cast<std::size_t>(done) : 0;
  if (!goes_on) {
    // What is left is numbered anew, from the server's count.
    entries_.erase(entries_.begin(), entries_.begin() + done);
    std::erase_if(entries_, is_for_former_entity);
  }
  // Their ticks were those of another clock, so they are all due at once.
  for (Entry& entry : entries_) {
    entry.timed.tick = server.tick;
    entry.is_from_earlier_epoch = true;
  }
  applied_ = server.applied;
  epoch_ = server.epoch;
  newest_tick_ = server.tick;
}

void CommandLog::drop_unless(const std::function<bool(const WorldCommand&)>& can_be_sent) {
  const auto first = entries_.begin() + static_cast<std::ptrdiff_t>(acknowledged_);
  const auto is_dropped = [&](const Entry& entry) { return !can_be_sent(entry.timed.command); };
  entries_.erase(std::remove_if(first, entries_.end(), is_dropped), entries_.end());
}

}  // namespace mastaba
