#pragma once

#include <algorithm>
#include <bitset>
#include <vector>

#include "codec/game_description.hpp"
#include "net/protocol/inputs.hpp"
#include "sim/invariant.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {

// The inputs that a client has made, one for every tick up to the newest.
class InputHistory {
 public:
  static constexpr Tick capacity_ticks = 256;

  explicit InputHistory(const Description& input)
      : input_(&input), neutral_{default_payload(input)}, ring_(capacity_ticks) {}

  Tick newest() const { return newest_; }
  Tick oldest() const { return newest_ - size_ + 1; }
  const TickInput& neutral() const { return neutral_; }
  const TickInput& at(Tick tick) const {
    return tick < oldest() || tick > newest_ ? neutral_ : ring_[tick % capacity_ticks];
  }

  // Whether the tick's input equals the one before.
  bool repeats(Tick tick) const {
    invariant(oldest() <= tick && tick <= newest_, "only an input that is held is sent");
    return repeats_[tick % capacity_ticks];
  }

  // Sets those of the payload's one-shot fields that the tick's input has pressed.
  void add_presses(Tick tick, Payload& payload) const {
    for (const Field& field : input_->fields) {
      const std::byte* value = &at(tick).payload.bytes[field.offset];
      if (field.one_shot && !same_small(value, &input_->defaults[field.offset], field.size))
        copy_small(&payload.bytes[field.offset], value, field.size);
    }
  }

  // Whether the server would take this for the next input without being told.
  bool would_hold(const TickInput& input) const { return same(input, next_if_unchanged()); }

  void push(const TickInput& input) {
    const TickInput& last = at(newest_);
    ++newest_;
    repeats_[newest_ % capacity_ticks] = same(input, last);
    ring_[newest_ % capacity_ticks] = input;
    size_ = std::min(size_ + 1, capacity_ticks);
  }
  // Through ticks that were missed, the last input holds, as it does on the server.
  void skip_to(Tick tick) {
    if (tick <= newest_) return;
    const TickInput held = next_if_unchanged();
    if (tick - newest_ > capacity_ticks || size_ == 0) {
      newest_ = tick;
      size_ = 0;
    }
    while (newest_ < tick) push(held);
  }
  void prefetch_newest() const {
    for (Tick ahead = -2; ahead <= 1; ++ahead)
      prefetch(ring_[(newest_ + capacity_ticks + ahead) % capacity_ticks]);
  }

 private:
  bool same(const TickInput& a, const TickInput& b) const {
    return a.view_lag_ticks == b.view_lag_ticks &&
           input_->equal(a.payload.bytes.data(), b.payload.bytes.data());
  }
  TickInput next_if_unchanged() const {
    TickInput held = at(newest_);
    for (const Field& field : input_->fields) {
      if (field.one_shot)
        copy_small(&held.payload.bytes[field.offset], &input_->defaults[field.offset], field.size);
    }
    return held;
  }

  const Description* input_;
  TickInput neutral_;
  std::vector<TickInput> ring_;
  std::bitset<capacity_ticks> repeats_;
  Tick newest_ = 0;
  Tick size_ = 0;
};

}  // namespace mastaba
