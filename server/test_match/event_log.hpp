#pragma once

#include <stdexcept>

#include "mastaba/test_match.hpp"

namespace mastaba::test_match {

// The events that a test can read. It refuses rather than forgets, since a test may count them.
class EventLog {
 public:
  static constexpr std::size_t max_events = 250'000;

  void add(Tick tick, std::span<const WorldEvent> events) {
    if (events_.size() + events.size() > max_events) {
      throw std::length_error("more than " + std::to_string(max_events) +
                              " events are kept: call clear_events() now and then");
    }
    for (const WorldEvent& event : events) events_.push_back({tick, event});
  }
  void clear() { events_.clear(); }
  std::span<const LoggedEvent> all() const { return events_; }

 private:
  std::vector<LoggedEvent> events_;
};

}  // namespace mastaba::test_match
