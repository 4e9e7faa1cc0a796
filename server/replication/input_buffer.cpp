#include "server/replication/input_buffer.hpp"

#include <algorithm>

namespace mastaba {

void InputBuffer::offer(Tick tick, const TickInput& input, Tick next_tick) {
  if (tick <= newest_tick_ || tick > next_tick + max_early_ticks || tick < next_tick - max_late_ticks) return;
  if (tick < next_tick && is_news(input.payload)) was_late_ = true;
  newest_tick_ = tick;
  heard_tick_ = next_tick;
  waiting_.push_back({tick, input});
}

bool InputBuffer::is_pressed(const Field& field, const Payload& payload) const {
  return field.one_shot &&
         !same_small(&payload.bytes[field.offset], &type_->defaults[field.offset], field.size);
}

// A client sends an input that changes nothing only with a later one, so it is often late, and that does no
// harm.
bool InputBuffer::is_news(const Payload& payload) const {
  const Payload& last = waiting_.empty() ? held_.payload : waiting_.back().input.payload;
  return std::ranges::any_of(type_->fields, [&](const Field& field) {
    return field.one_shot ? is_pressed(field, payload)
                          : !same_small(&payload.bytes[field.offset], &last.bytes[field.offset], field.size);
  });
}

const TickInput& InputBuffer::take(Tick tick) {
  const bool silent = tick - heard_tick_ >= neutral_after_ticks;
  for (const Field& field : type_->fields) {
    if (field.one_shot || silent) {
      copy_small(&held_.payload.bytes[field.offset], &type_->defaults[field.offset], field.size);
    }
  }

  auto next = waiting_.begin();
  for (; next != waiting_.end() && next->tick <= tick; ++next) {
    if (next->tick < tick - max_late_ticks) continue;
    // Two presses of one key cannot share a tick, so the second waits for the next.
    const bool collides = std::ranges::any_of(type_->fields, [&](const Field& field) {
      return is_pressed(field, held_.payload) && is_pressed(field, next->input.payload);
    });
    if (collides) break;
    for (const Field& field : type_->fields) {
      if (is_pressed(field, held_.payload)) continue;
      copy_small(&held_.payload.bytes[field.offset], &next->input.payload.bytes[field.offset], field.size);
    }
    const Tick lag_ticks = next->input.view_lag_ticks + (tick - next->tick);
    held_.view_lag_ticks = static_cast<std::uint8_t>(std::min<Tick>(lag_ticks, max_view_lag_ticks));
  }
  waiting_.erase(waiting_.begin(), next);
  return held_;
}

}  // namespace mastaba
