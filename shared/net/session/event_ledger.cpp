#include "net/session/event_ledger.hpp"

#include <algorithm>
#include <cstdlib>

namespace mastaba {
namespace {

constexpr Tick ledger_memory_ticks = Tick{10} * ticks_per_second;  // a reliable event may be held up
constexpr std::size_t max_ledger_entries = 1024;

}  // namespace

// A misprediction may change an event's numbers, but with another enum value it is another event.
bool EventLedger::alike(const WorldEvent& a, const WorldEvent& b) const {
  return a.type == b.type && a.subject == b.subject &&
         std::ranges::all_of(game_->events().types[a.type].fields, [&](const Field& field) {
           return field.kind != FieldKind::Enum ||
                  field.read(a.payload.bytes.data()) == field.read(b.payload.bytes.data());
         });
}

bool EventLedger::enter(const TimedEvent& timed, bool Entry::*source, Tick max_shift_ticks) {
  Entry* nearest = nullptr;
  for (Entry& entry : entries_) {
    const Tick shift_ticks = std::abs(entry.timed.tick - timed.tick);
    if (entry.*source || shift_ticks > max_shift_ticks || !alike(entry.timed.event, timed.event)) continue;
    nearest = &entry;
    max_shift_ticks = shift_ticks;
  }
  const bool is_new = nearest == nullptr;
  if (is_new) {
    if (entries_.size() == max_ledger_entries) entries_.erase(entries_.begin());
    nearest = &entries_.emplace_back();
  }
  if (!nearest->sent) nearest->timed = timed;
  nearest->*source = true;
  return is_new;
}

void EventLedger::roll_back(Tick tick) {
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.timed.tick <= (entry.sent ? tick : tick - ledger_memory_ticks);
  });
  for (Entry& entry : entries_) entry.predicted = false;
}

}  // namespace mastaba
