#pragma once

#include <vector>

#include "codec/game_description.hpp"
#include "net/protocol/inputs.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {

// One player's inputs, between their arrival and their ticks. Whatever arrives, it yields one for each tick.
class InputBuffer {
 public:
  static constexpr Tick max_early_ticks = max_early_input_ticks;
  static constexpr Tick max_late_ticks = max_late_input_ticks;
  static constexpr Tick neutral_after_ticks = 14;  // of silence: just under 250 ms

  explicit InputBuffer(const Description& input) : type_(&input), held_{default_payload(input)} {}

  // An offer for this tick or an earlier one is ignored.
  Tick newest_tick() const { return newest_tick_; }
  // `next_tick` is the one about to be stepped.
  void offer(Tick tick, const TickInput& input, Tick next_tick);
  // The input for that tick, or else the last one again. A late one's one-shot fields still count, once.
  const TickInput& take(Tick tick);
  // Whether a changed input has come too late for its tick since the last call.
  bool take_lateness() { return std::exchange(was_late_, false); }

  std::size_t size() const { return waiting_.size(); }
  void prefetch() const {
    prefetch_bytes(waiting_.data(), std::min(size() + 2, waiting_.capacity()) * sizeof(Waiting));
  }

 private:
  struct Waiting {
    Tick tick = 0;
    TickInput input;
  };

  bool is_pressed(const Field& field, const Payload& payload) const;
  bool is_news(const Payload& payload) const;

  const Description* type_;
  std::vector<Waiting> waiting_;
  TickInput held_;
  Tick newest_tick_ = 0;
  Tick heard_tick_ = 0;
  bool was_late_ = false;
};

}  // namespace mastaba
