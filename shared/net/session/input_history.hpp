#pragma once

#include <algorithm>
#include <bitset>
#include <vector>

#include "net/snapshot/packets.hpp"

namespace mastaba {

// The inputs that a client has made, one for every tick up to the newest.
class InputHistory {
 public:
  static constexpr Tick capacity_ticks = 256;

  explicit InputHistory(const Description& input)
      : input_(&input), neutral_{default_payload(input)}, ring_(capacity_ticks * (input.size() + 1)) {}

  Tick newest() const { return newest_; }
  Tick oldest() const { return newest_ - size_ + 1; }
  const TickInput& neutral() const { return neutral_; }
  TickInput at(Tick tick) const {
    if (tick < oldest() || tick > newest_) return neutral_;
    const std::byte* held = &ring_[place_of(tick)];
    TickInput input{.view_lag_ticks = std::to_integer<std::uint8_t>(held[0])};
    copy_small(input.payload.bytes.data(), held + 1, input_->size());
    return input;
  }

  // Whether it equals the one before. The tick must be one that is held.
  bool repeats(Tick tick) const { return repeats_[tick % capacity_ticks]; }

  void push(const TickInput& input) {
    const TickInput last = at(newest_);
    repeats_[(newest_ + 1) % capacity_ticks] =
        input.view_lag_ticks == last.view_lag_ticks &&
        input_->equal(input.payload.bytes.data(), last.payload.bytes.data());
    std::byte* held = &ring_[place_of(++newest_)];
    held[0] = std::byte{input.view_lag_ticks};
    copy_small(held + 1, input.payload.bytes.data(), input_->size());
    size_ = std::min(size_ + 1, capacity_ticks);
  }
  // Through ticks that were missed, the last input holds, as it does on the server.
  void skip_to(Tick tick) {
    if (tick <= newest_) return;
    TickInput held = at(newest_);
    for (const Field& field : input_->fields) {
      if (field.one_shot) {
        std::memcpy(&held.payload.bytes[field.offset], &input_->defaults[field.offset], field.size);
      }
    }
    if (tick - newest_ > capacity_ticks || size_ == 0) {
      newest_ = tick;
      size_ = 0;
    }
    while (newest_ < tick) push(held);
  }

 private:
  std::size_t place_of(Tick tick) const { return tick % capacity_ticks * (input_->size() + 1); }

  const Description* input_;
  TickInput neutral_;
  std::vector<std::byte> ring_;  // for each tick: the view lag, and the input
  std::bitset<capacity_ticks> repeats_;
  Tick newest_ = 0;
  Tick size_ = 0;
};

}  // namespace mastaba
