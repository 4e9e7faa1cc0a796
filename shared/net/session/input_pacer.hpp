#pragma once

#include <algorithm>
#include <cstdint>

#include "mastaba/sim/ids.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

// Decides when a client sends its inputs. The server repeats a player's last input by itself, so only news
// must go at once. The worse the link is, the more of the following ticks repeat it. Without news, the
// messages only acknowledge snapshots.
class InputPacer {
 public:
  static constexpr Time max_interval = std::chrono::milliseconds{30};  // just under two ticks
  // The share of news that may be lost with all its repeats, and then waits for the next acknowledgement.
  static constexpr double tolerated_loss = 0.001;
  static constexpr int max_repeats = 4;

  // Call for each tick that has a command, or an input that the server would not have guessed.
  void note_news(Tick tick) { news_tick_ = std::max(news_tick_, tick); }
  // Snapshots say how the link is doing, since the way up mostly loses as much as the way down.
  void note_snapshots(std::int64_t sent, std::int64_t lost, bool an_input_was_late) {
    constexpr double snapshots_remembered = 200;
    const auto mishaps = static_cast<double>(lost + (an_input_was_late ? 1 : 0));
    loss_ =
        std::clamp(loss_ + (mishaps - loss_ * static_cast<double>(sent)) / snapshots_remembered, 0.0, 1.0);
  }
  // Call once in each update, with the tick of the newest input. If it is true, a message must be sent.
  bool is_due(Time now, Tick newest_tick) {
    const bool has_new_tick = newest_tick > sent_tick_;
    const bool has_news = news_tick_ > sent_tick_;
    if (now < due_at_ && !(has_new_tick && (has_news || repeats_left_ > 0))) return false;
    if (has_new_tick) repeats_left_ = has_news ? repeats() : std::max(repeats_left_ - 1, 0);
    sent_tick_ = newest_tick;
    due_at_ = now + max_interval;
    return true;
  }

 private:
  int repeats() const {
    int count = 0;
    for (double all_lost = loss_; all_lost > tolerated_loss && count < max_repeats; all_lost *= loss_)
      ++count;
    return count;
  }

  double loss_ = 0;
  Tick sent_tick_ = 0;
  Tick news_tick_ = 0;
  int repeats_left_ = 0;
  Time due_at_ = Time::min();
};

}  // namespace mastaba
