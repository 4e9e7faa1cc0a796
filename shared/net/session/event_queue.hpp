#pragma once

#include <cstdint>
#include <vector>

#include "net/snapshot/packets.hpp"

namespace mastaba {

// The events that a client's user has yet to take.
class EventQueue {
 public:
  static constexpr std::size_t capacity = 4096;

  void push(const WorldEvent& event);
  void take(std::vector<WorldEvent>& events);

 private:
  std::vector<WorldEvent> waiting_;
  std::size_t oldest_ = 0;  // once it is full, it is a ring
};

// An event about a predicted entity may come from prediction, from each replay, and from the server, each
// time a few ticks apart. This tells the first coming from the others.
class EventLedger {
 public:
  explicit EventLedger(const Game& game) : game_(&game) {}

  // Each returns whether the event is new.
  bool predicted(const TimedEvent& timed);
  bool sent(const TimedEvent& timed);
  // What the server has not confirmed may now be predicted again.
  void roll_back(Tick tick);

 private:
  struct Entry {
    TimedEvent timed;
    bool predicted = false;  // since the last rollback
    bool sent = false;
  };

  bool alike(const WorldEvent& a, const WorldEvent& b) const;
  bool enter(const TimedEvent& timed, bool Entry::*source, Tick max_shift_ticks);

  const Game* game_;
  std::vector<Entry> entries_;
};

}  // namespace mastaba
