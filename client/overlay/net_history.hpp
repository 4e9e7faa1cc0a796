#pragma once

#include <deque>

#include "net/session/session.hpp"

namespace mastaba {

// The connection's recent past, made of a session's running totals.
class NetHistory {
 public:
  static constexpr Time interval = std::chrono::milliseconds{250};
  static constexpr std::size_t max_samples = 120;
  // Rates are means over this many intervals, since one holds only seven or eight snapshots.
  static constexpr std::size_t intervals_in_mean = 4;

  struct Sample {
    float round_trip_ms = 0;
    float loss_percent = 0;  // of the snapshots; 100 if none came
    float down_kb_per_s = 0;
    float up_kb_per_s = 0;
    float corrections_per_s = 0;
  };

  // Call in every frame. Totals that have fallen are another session's, and start the history anew.
  void record(Time now, const SessionStats& stats, const Traffic& traffic);
  // The oldest first.
  const std::deque<Sample>& samples() const { return samples_; }

 private:
  struct Reading {
    Time at{};
    SessionStats stats;
    Traffic traffic;
  };

  std::deque<Reading> readings_;
  std::deque<Sample> samples_;
};

}  // namespace mastaba
