#pragma once

#include <vector>

#include "net/protocol/events.hpp"

namespace mastaba {

// An event about a predicted entity may come from prediction, from each replay, and from the server, each
// time a few ticks apart. This tells the first report of an event from its repeats.
class EventLedger {
 public:
  explicit EventLedger(const Game& game) : game_(&game) {}

  // Each returns whether the event is new. The server knows a provisional subject under another id.
  bool predicted(const TimedEvent& timed, bool has_provisional_subject);
  bool sent(const TimedEvent& timed);
  // Whether an event from the server has been predicted. If not, it is not noted.
  bool confirms(const TimedEvent& timed);
  // Call before a replay. It lets what the server has not confirmed be predicted again.
  void roll_back(Tick tick);

 private:
  static constexpr Tick max_replay_shift_ticks = 10;
  static constexpr Tick max_server_shift_ticks = 30;  // the server takes a late input for as long

  struct Entry {
    TimedEvent timed;
    bool predicted = false;  // since the last rollback
    bool sent = false;
    bool has_provisional_subject = false;
  };

  bool alike(const Entry& entry, const Entry& report) const;
  Entry* find_alike(const Entry& report, bool Entry::*source, Tick max_shift_ticks);
  bool enter(const Entry& report, bool Entry::*source, Tick max_shift_ticks);

  const Game* game_;
  std::vector<Entry> entries_;
};

}  // namespace mastaba
