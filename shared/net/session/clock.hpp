#pragma once

#include <cstdint>

#include "net/snapshot/format.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

// Keeps a client's two ticks. The input tick is just far enough ahead of the server for inputs to arrive in
// time. The view tick, at which others are drawn, is just far enough behind to lie between two snapshots.
// Both are measured against the local clock, so steering them disturbs no measurement.
class ClientClock {
 public:
  static std::uint16_t stamp(Time now) { return static_cast<std::uint16_t>(now.count() / 1000); }

  // Call with the newest snapshot of an update, and the number lost since the last call.
  void observe(Time now, const SnapshotHeader& header, std::int64_t lost_snapshots);
  // Call with the ticks between two snapshots. An overloaded server sends them further apart.
  void observe_interval(double ticks);
  // Call once in each update after the first snapshot. Returns whether the input tick leapt ahead.
  bool advance(Time now);

  double input_tick(Time now) const;
  // The earliest tick for which a message sent now may still be in time.
  double earliest_arrival_tick(Time now) const;
  double view_tick(Time now) const;
  Time round_trip() const;
  Time interpolation_delay() const;

 private:
  // A quantity that jitters, in ticks.
  struct Estimate {
    bool known = false;
    double mean = 0;
    double deviation = 0;

    void add(double sample);
  };

  double delay_ticks() const;

  Estimate arrival_;    // the tick that a message is in time for, minus the local time of sending
  Estimate reception_;  // a snapshot's tick, minus the local time of its arrival
  Estimate round_trip_;
  std::uint16_t last_echo_ms_ = 0;
  double late_margin_ticks_ = 0;
  double loss_margin_ticks_ = 0;
  double interval_ticks_ = 2;
  double frame_ticks_ = 1;
  bool running_ = false;
  Time advanced_at_{};
  double input_lead_ = 0;  // each is a tick, minus the local time
  double view_lead_ = 0;
};

}  // namespace mastaba
