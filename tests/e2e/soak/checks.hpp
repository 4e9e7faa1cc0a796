#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/replication/input_buffer.hpp"
#include "server/replication/load_governor.hpp"
#include "tests/support/harness/harness.hpp"

// What the soak holds each client to. A check that fails throws Broken.

namespace mastaba::test {

struct Broken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline bool is_filled(const WorldState& world, std::size_t index) {
  return index < world.slots().size() && world.slots()[index].alive;
}

// Empty if the slot is the same in both.
inline std::string slot_difference(const WorldState& a, const WorldState& b, std::size_t index) {
  if (is_filled(a, index) != is_filled(b, index)) return "existence";
  return is_filled(b, index) ? difference(a, b, b.id_at(index)) : "";
}

inline bool same_event(const WorldEvent& a, const WorldEvent& b, const Game& game) {
  return a.type == b.type && a.subject == b.subject && a.owner == b.owner && a.position == b.position &&
         game.events().types[a.type].equal(a.payload.bytes.data(), b.payload.bytes.data());
}

class SnapshotCheck {
 public:
  explicit SnapshotCheck(const Game& game) : before_(game) {}

  void welcome() {
    before_.clear();
    wrong_since_.clear();
  }

  // `got` must equal `view`, but for at most as many slots as the server deferred. Each of those is empty,
  // or as the client had it before; the latter is known only if no snapshot was applied in between.
  void check(const WorldState& got, const WorldState& view, std::size_t deferred, bool follows_last) {
    wrong_since_.resize(std::max(got.slots().size(), view.slots().size()));
    longest_wait_ticks_ = 0;
    std::size_t wrong = 0;
    for (std::size_t index = 0; index < wrong_since_.size(); ++index) {
      const std::string found = slot_difference(got, view, index);
      if (found.empty()) {
        wrong_since_[index] = 0;
        continue;
      }
      const bool changed =
          follows_last && is_filled(got, index) && !slot_difference(got, before_, index).empty();
      ++wrong;
      if (wrong > deferred || changed) {
        throw Broken(
            fmt::format("in its snapshot of tick {}, slot {} differs from the view: {} (deferred: {})",
                        got.tick(), index, found, deferred));
      }
      // An entity that keeps moving may be out of date at the end of every batch, and yet not starve.
      if (wrong_since_[index] == 0 || !slot_difference(got, before_, index).empty())
        wrong_since_[index] = got.tick();
      longest_wait_ticks_ = std::max(longest_wait_ticks_, got.tick() - wrong_since_[index]);
    }
    before_ = got;
  }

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

  void welcome(std::uint32_t epoch, bool same_connection) {
    if (same_connection && !has_heard_all_up_to(max_tick))
      throw Broken("it missed the last events of a level");
    epoch_ = epoch;
    owed_after_.reset();
  }

  void saw_snapshot(Tick tick) { owed_after_ = std::min(owed_after_.value_or(tick), tick); }
  void heard(const WorldEvent& event, Tick sent_at, const Game& game) {
    const auto match = std::ranges::find_if(waiting_, [&](const OwedEvent& raised) {
      return raised.epoch == epoch_ && raised.timed.tick > sent_at - LoadGovernor::normal_interval_ticks &&
             raised.timed.tick <= sent_at && same_event(raised.timed.event, event, game);
    });
    if (match == waiting_.end()) {
      throw Broken(fmt::format("it heard a {} of tick {} twice, out of order or without cause",
                               game.events().types[event.type].name, sent_at));
    }
    for (auto skipped = waiting_.begin(); skipped != match; ++skipped) {
      if (is_owed(*skipped)) throw Broken(fmt::format("it missed an event of tick {}", skipped->timed.tick));
    }
    saw_snapshot(match->timed.tick - 1);
    waiting_.erase(waiting_.begin(), match + 1);
  }

  bool has_heard_all_up_to(Tick tick) const {
    return std::ranges::none_of(
        waiting_, [&](const OwedEvent& event) { return is_owed(event) && event.timed.tick <= tick; });
  }

 private:
  bool is_owed(const OwedEvent& event) const {
    return owed_after_ && event.epoch == epoch_ && event.timed.tick > *owed_after_;
  }

  std::deque<OwedEvent> waiting_;
  std::uint32_t epoch_ = 0;
  std::optional<Tick> owed_after_;
};

// The presses of one key. Each may apply once, from its own tick until it is too late.
class PressCheck {
 public:
  // A client that does not predict does not say which tick an input is for, so it gives a range.
  void made(Tick earliest, Tick latest) { waiting_.push_back({earliest, latest}); }
  void applied(Tick tick) {
    std::erase_if(waiting_,
                  [&](const Press& press) { return press.latest + InputBuffer::max_late_ticks < tick; });
    const auto press =
        std::ranges::find_if(waiting_, [&](const Press& made) { return made.earliest <= tick; });
    if (press == waiting_.end()) throw Broken("a press applied twice, early, too late or without being made");
    waiting_.erase(press);
  }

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
  void arrived(int serial, std::string_view what) {
    if (serial <= newest_) throw Broken(fmt::format("{} {} came after {}", what, serial, newest_));
    newest_ = serial;
  }

  void arrived_in_any_order(int serial, std::string_view what) {
    if (!seen_.insert(serial).second) throw Broken(fmt::format("{} {} came twice", what, serial));
    newest_ = std::max(newest_, serial);
  }

  int newest() const { return newest_; }

 private:
  int newest_ = 0;
  std::set<int> seen_;
};

}  // namespace mastaba::test
