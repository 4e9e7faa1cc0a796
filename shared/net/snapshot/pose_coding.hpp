#pragma once

#include <algorithm>
#include <bit>

#include "codec/serialize.hpp"
#include "net/snapshot/costs.hpp"

namespace mastaba {

// The start of every delta.
struct PoseDelta {
  WirePoint miss;  // from the place that was expected
  bool entered_state = false;
  bool row_changed = false;  // a RowDelta follows
  StateId state = StateId::None;
  PlayTick since;
};

// How one snapshot packs poses. It expects each entity to have gone on as it moved into the baseline, and the
// older the baseline is, the larger the errors that it is ready for.
class PoseCoding {
 public:
  // `span_ticks` lie between the baseline and the snapshot that was applied before it, or are 0 without one.
  PoseCoding(const Codebook& codebook, PlayTick now, Tick age_ticks, Tick span_ticks)
      : now_(now), state_bits_(codebook.state_bits()) {
    const Tick age = std::clamp<Tick>(age_ticks, 1, max_age_ticks);
    place_order_ = std::max(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(age - 1))), 1);
    since_order_ = std::max(place_order_ - 2, 0);
    if (span_ticks > 0) reach_ = std::min(age, max_reach_ticks) * reach_one / span_ticks;
  }
  // For entities that are sent whole, whose places count from the level's corner.
  static PoseCoding for_newcomers(const Codebook& codebook, PlayTick now) {
    PoseCoding coding(codebook, now, /*age_ticks=*/32, /*span_ticks=*/0);
    coding.place_order_ = 10;
    coding.since_order_ = 4;
    return coding;
  }

  PlayTick now() const { return now_; }
  WirePoint expected(WirePoint place, WirePoint moved) const {
    const auto onward = [&](std::int64_t steps) { return (steps * reach_ + reach_one / 2) >> reach_bits; };
    return place + WirePoint::of(onward(moved.x), onward(moved.y));
  }

  template <class Stream>
  void serialize(Stream& bits, Serialized<Stream, PoseDelta> delta, Detail detail, CostMeter meter) const {
    const int order = place_order_ + (detail == Detail::Exact ? Fixed::fraction_bits : 0);
    meter.start(bits.position_bits());
    serialize_often_zero(bits, delta.miss.x, order);
    serialize_often_zero(bits, delta.miss.y, order);
    meter.charge(GameDescription::position_column, bits.position_bits());

    bool has_more = delta.entered_state || delta.row_changed;
    serialize_flag(bits, has_more);
    if (!has_more) return;
    serialize_flag(bits, delta.entered_state);
    if (!delta.entered_state) {
      if constexpr (is_reading<Stream>) delta.row_changed = true;
      return;
    }
    meter.start(bits.position_bits());
    serialize_bits(bits, delta.state, state_bits_);
    auto age_ticks = static_cast<std::uint64_t>(wrapping_subtract(now_.count, delta.since.count));
    serialize_any_number(bits, age_ticks, since_order_);
    if constexpr (is_reading<Stream>)
      delta.since = {wrapping_subtract(now_.count, static_cast<std::int64_t>(age_ticks))};
    meter.charge(GameDescription::behaviour_column, bits.position_bits());
    serialize_flag(bits, delta.row_changed);
  }

 private:
  static constexpr Tick max_age_ticks = 256;
  static constexpr Tick max_reach_ticks = 16;  // few entities keep their course for longer
  static constexpr int reach_bits = 8;
  static constexpr std::int64_t reach_one = 1 << reach_bits;

  PlayTick now_;
  int state_bits_;
  int since_order_ = 0;
  int place_order_ = 0;
  std::int64_t reach_ = 0;  // the last move is repeated this many times, in units of 1 / reach_one
};

}  // namespace mastaba
