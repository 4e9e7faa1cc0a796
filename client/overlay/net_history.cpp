#include "client/overlay/net_history.hpp"

namespace mastaba {

void NetHistory::record(Time now, const SessionStats& stats, const Traffic& traffic) {
  if (!readings_.empty()) {
    const Reading& last = readings_.back();
    const bool is_new_session =
        stats.snapshots < last.stats.snapshots || traffic.sent_bytes < last.traffic.sent_bytes;
    // The clock sets the intervals, so that a graph spans the same time at any frame rate.
    if (!is_new_session && now / interval == last.at / interval) return;
    if (is_new_session) *this = {};
  }
  if (stats.snapshots == 0) return;
  if (!readings_.empty()) {
    const Reading& then = readings_.front();
    const float seconds = std::chrono::duration<float>(now - then.at).count();
    const auto rate = [&](std::uint64_t total, std::uint64_t earlier) {
      return static_cast<float>(total - earlier) / seconds;
    };
    const float arrived = rate(stats.snapshots, then.stats.snapshots);
    const float lost = rate(stats.lost_snapshots, then.stats.lost_snapshots);
    samples_.push_back({.round_trip_ms = std::chrono::duration<float, std::milli>(stats.round_trip).count(),
                        .loss_percent = arrived > 0 ? 100 * lost / (lost + arrived) : 100,
                        .down_kb_per_s = rate(traffic.received_bytes, then.traffic.received_bytes) / 1000,
                        .up_kb_per_s = rate(traffic.sent_bytes, then.traffic.sent_bytes) / 1000,
                        .corrections_per_s = rate(stats.corrections, then.stats.corrections)});
  }
  readings_.push_back({now, stats, traffic});
  if (readings_.size() > intervals_in_mean) readings_.pop_front();
  if (samples_.size() > max_samples) samples_.pop_front();
}

}  // namespace mastaba
