#include "tests/e2e/soak/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "server/replication/input_buffer.hpp"
#include "server/replication/room_feed.hpp"

namespace mastaba::test {
namespace {

bool is_filled(const WorldState& world, std::size_t index) {
  return index < world.slots().size() && world.slots()[index].alive;
}

// Empty if the slot is the same in both.
std::string_view slot_difference(const WorldState& a, const WorldState& b, std::size_t index) {
  if (is_filled(a, index) != is_filled(b, index)) return "existence";
  if (!is_filled(a, index)) return {};
  if (a.slots()[index] != b.slots()[index]) return "generation or set of components";
  const EntityId entity = a.id_at(index);
  for (ComponentMask left = a.slots()[index].present; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    const Description& type = a.game().components().types[column];
    if (!type.equal(a.bytes(entity, column), b.bytes(entity, column))) return type.name;
  }
  return {};
}

bool same_event(const WorldEvent& a, const WorldEvent& b, const Game& game) {
  return a.type == b.type && a.subject == b.subject && a.owner == b.owner && a.position == b.position &&
         game.events().types[a.type].equal(a.payload.bytes.data(), b.payload.bytes.data());
}

}  // namespace

void SnapshotCheck::welcome() {
  before_.clear();
  wrong_since_.clear();
}

void SnapshotCheck::check(const WorldState& got, const WorldState& view, std::size_t deferred,
                          bool follows_last) {
  wrong_since_.resize(std::max(got.slots().size(), view.slots().size()));
  longest_wait_ticks_ = 0;
  std::size_t wrong = 0;
  for (std::size_t index = 0; index < wrong_since_.size(); ++index) {
    const std::string_view difference = slot_difference(got, view, index);
    if (difference.empty()) {
      wrong_since_[index] = 0;
      continue;
    }
    const bool changed =
        follows_last && is_filled(got, index) && !slot_difference(got, before_, index).empty();
    if (++wrong > deferred || changed) {
      throw Broken(
          fmt::format("in its snapshot of tick {}, slot {} differs from the view in {} (deferred: {})",
                      got.tick(), index, difference, deferred));
    }
    // An entity that is always on the move may be wrong in each of a batch's last snapshots, yet not starve.
    if (wrong_since_[index] == 0 || !slot_difference(got, before_, index).empty())
      wrong_since_[index] = got.tick();
    longest_wait_ticks_ = std::max(longest_wait_ticks_, got.tick() - wrong_since_[index]);
  }
  before_ = got;
}

bool EventCheck::is_owed(const OwedEvent& event) const {
  return owed_after_ && event.epoch == epoch_ && event.timed.tick > *owed_after_;
}

void EventCheck::welcome(std::uint32_t epoch, bool same_connection) {
  if (same_connection && !has_heard_all_up_to(max_tick)) throw Broken("it missed the last events of a level");
  epoch_ = epoch;
  owed_after_.reset();
}

void EventCheck::saw_snapshot(Tick tick) { owed_after_ = std::min(owed_after_.value_or(tick), tick); }

void EventCheck::heard(const WorldEvent& event, Tick sent_at, const Game& game) {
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

bool EventCheck::has_heard_all_up_to(Tick tick) const {
  return std::ranges::none_of(
      waiting_, [&](const OwedEvent& event) { return is_owed(event) && event.timed.tick <= tick; });
}

void PressCheck::applied(Tick tick) {
  std::erase_if(waiting_,
                [&](const Press& press) { return press.latest + InputBuffer::max_late_ticks < tick; });
  const auto press = std::ranges::find_if(waiting_, [&](const Press& made) { return made.earliest <= tick; });
  if (press == waiting_.end()) throw Broken("a press applied twice, early, too late or without being made");
  waiting_.erase(press);
}

void SerialCheck::arrived(int serial, std::string_view what) {
  if (serial <= newest_) throw Broken(fmt::format("{} {} came after {}", what, serial, newest_));
  newest_ = serial;
}

}  // namespace mastaba::test
