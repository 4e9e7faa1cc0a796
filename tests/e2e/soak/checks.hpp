#pragma once

#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "net/snapshot/packets.hpp"
#include "sim/view.hpp"

// What the soak holds each client to. A check that fails throws Broken.

namespace mastaba::test {

struct Broken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class SnapshotCheck {
 public:
  explicit SnapshotCheck(const Game& game) : before_(game) {}

  void welcome();
  // `got` must equal `view`, but for at most as many slots as the server deferred. Each of those is empty,
  // or as the client had it before; the latter is known only if no snapshot was applied in between.
  void check(const WorldState& got, const WorldState& view, std::size_t deferred, bool follows_last);
  // For how long the slot that has waited longest has been out of date.
  Tick longest_wait_ticks() const { return longest_wait_ticks_; }

 private:
  WorldState before_;
  std::vector<Tick> wrong_since_;  // by slot; zero while it is right
  Tick longest_wait_ticks_ = 0;
};

struct OwedEvent {
  std::uint32_t epoch = 0;
  TimedEvent timed;
};

// From a client's first snapshot or event after a welcome, it hears all that is meant for it, once and in
// order, to the end of the level. Only the end of its connection may cut that short.
class EventCheck {
 public:
  void raised(const OwedEvent& event) { waiting_.push_back(event); }

  void welcome(std::uint32_t epoch, bool same_connection);
  void saw_snapshot(Tick tick);
  void heard(const WorldEvent& event, Tick sent_at, const Game& game);
  bool has_heard_all_up_to(Tick tick) const;

 private:
  bool is_owed(const OwedEvent& event) const;

  std::deque<OwedEvent> waiting_;
  std::uint32_t epoch_ = 0;
  std::optional<Tick> owed_after_;
};

// The presses of one key. Each may apply once, from its own tick until it is too late.
class PressCheck {
 public:
  // A client that does not predict does not say which tick an input is for, so it gives a range.
  void made(Tick earliest, Tick latest) { waiting_.push_back({earliest, latest}); }
  void applied(Tick tick);
  void forget_lost() { waiting_.clear(); }
  bool all_applied() const { return waiting_.empty(); }

 private:
  struct Press {
    Tick earliest = 0;
    Tick latest = 0;
  };

  std::vector<Press> waiting_;
};

// Numbered commands or lines of chat from one sender. Some may be lost with a connection.
class SerialCheck {
 public:
  void arrived(int serial, std::string_view what);
  int newest() const { return newest_; }

 private:
  int newest_ = 0;
};

}  // namespace mastaba::test
