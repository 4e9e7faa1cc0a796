#include "net/session/clock.hpp"

#include <algorithm>
#include <cmath>

namespace mastaba {
namespace {

constexpr double deviations_covered = 2.5;
constexpr double max_steering = 0.05;  // too little for a player to notice
constexpr double leap_ticks = 8;       // steering would take seconds to mend a larger error
constexpr double max_late_margin_ticks = 4;
constexpr double max_frame_ticks = 8;

double in_ticks(Time time) { return static_cast<double>(time.count()) * ticks_per_second / 1e6; }
Time from_ticks(double ticks) { return Time{std::llround(ticks * 1e6 / ticks_per_second)}; }

double steer(double error, double elapsed_ticks) {
  return std::clamp(error * 0.05, -max_steering, max_steering) * std::min(elapsed_ticks, 20.0);
}

}  // namespace

void ClientClock::Estimate::add(double sample) {
  // No jitter is this large: the route has changed, or one side has stalled.
  if (!known || std::abs(sample - mean) > 30) {
    *this = {.known = true, .mean = sample, .deviation = std::max(deviation, 0.5)};
    return;
  }
  deviation += (std::abs(sample - mean) - deviation) / 16;
  mean += (sample - mean) / 16;
}

void ClientClock::observe(Time now, const SnapshotHeader& header, std::int64_t lost_snapshots) {
  reception_.add(static_cast<double>(header.moment.tick) - in_ticks(now));
  loss_margin_ticks_ =
      std::min(loss_margin_ticks_ + 0.5 * static_cast<double>(lost_snapshots), interval_ticks_);
  if (header.echo.was_late) late_margin_ticks_ = std::min(late_margin_ticks_ + 0.5, max_late_margin_ticks);
  if (arrival_.known && header.echo.sent_ms == last_echo_ms_) return;

  last_echo_ms_ = header.echo.sent_ms;
  const Time age = std::chrono::milliseconds{static_cast<std::uint16_t>(stamp(now) - header.echo.sent_ms)};
  arrival_.add(static_cast<double>(header.echo.arrival_tick) - in_ticks(now - age));
  round_trip_.add(
      std::max(in_ticks(age) - static_cast<double>(header.moment.tick - header.echo.arrival_tick), 0.0));
}

void ClientClock::observe_interval(double ticks) {
  interval_ticks_ += (std::clamp(ticks, 2.0, 6.0) - interval_ticks_) / 4;
}

double ClientClock::delay_ticks() const {
  return std::min(interval_ticks_ + 0.5 + deviations_covered * reception_.deviation + loss_margin_ticks_,
                  double{max_interpolation_ticks});
}

bool ClientClock::advance(Time now) {
  const double elapsed = running_ ? in_ticks(now - advanced_at_) : 1;
  advanced_at_ = now;
  frame_ticks_ += (std::min(elapsed, max_frame_ticks) - frame_ticks_) / 8;
  late_margin_ticks_ = std::max(late_margin_ticks_ - elapsed / (20 * ticks_per_second), 0.0);
  loss_margin_ticks_ = std::max(loss_margin_ticks_ - elapsed / (5 * ticks_per_second), 0.0);

  // A tick's input waits for the next frame, and so may be sent up to a frame after it came due.
  const double input_error = arrival_.mean + deviations_covered * arrival_.deviation + frame_ticks_ + 0.5 +
                             late_margin_ticks_ - input_lead_;
  const bool leaps = !running_ || input_error > leap_ticks;
  if (leaps) {
    input_lead_ += input_error;
  } else if (input_error < -leap_ticks) {
    // Inputs that have been sent cannot be taken back, so the clock slows or stands until it is right.
    input_lead_ += std::max(input_error, input_error < -4 * leap_ticks ? -elapsed : -elapsed / 2);
  } else {
    input_lead_ += steer(input_error, elapsed);
  }

  const double view_error = reception_.mean - delay_ticks() - view_lead_;
  const bool view_leaps = !running_ || std::abs(view_error) > leap_ticks;
  view_lead_ += view_leaps ? view_error : steer(view_error, elapsed);
  running_ = true;
  return leaps;
}

double ClientClock::input_tick(Time now) const { return in_ticks(now) + input_lead_; }
double ClientClock::earliest_arrival_tick(Time now) const {
  return in_ticks(now) + arrival_.mean - deviations_covered * arrival_.deviation;
}
double ClientClock::view_tick(Time now) const { return in_ticks(now) + view_lead_; }
Time ClientClock::round_trip() const { return from_ticks(round_trip_.mean); }
Time ClientClock::interpolation_delay() const { return from_ticks(reception_.mean - view_lead_); }

}  // namespace mastaba
