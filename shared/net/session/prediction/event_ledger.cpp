#include "net/session/prediction/event_ledger.hpp"

#include <algorithm>
#include <cstdlib>

namespace mastaba {
namespace {

constexpr Tick ledger_memory_ticks = Tick{10} * ticks_per_second;  // a reliable event may be held up
constexpr std::size_t max_ledger_entries = 1024;

}  // namespace

// A misprediction may change an event's numbers, but with another enum value it is another event.
bool EventLedger::alike(const Entry& entry, const Entry& report) const {
  const WorldEvent& a = entry.timed.event;
  const WorldEvent& b = report.timed.event;
  const bool are_spawns_of_one = a.owner == b.owner && a.subject != a.owner && b.subject != b.owner;
  const bool is_id_unsure = entry.has_provisional_subject || report.has_provisional_subject;
  return a.type == b.type && (a.subject == b.subject || (is_id_unsure && are_spawns_of_one)) &&
         std::ranges::all_of(game_->events().types[a.type].fields, [&](const Field& field) {
           return field.kind != FieldKind::Enum ||
                  field.read(a.payload.bytes.data()) == field.read(b.payload.bytes.data());
         });
}

// The nearest in time, of those that this source has not reported yet.
EventLedger::Entry* EventLedger::find_alike(const Entry& report, bool Entry::*source, Tick max_shift_ticks) {
  Entry* nearest = nullptr;
  for (Entry& entry : entries_) {
    const Tick shift_ticks = std::abs(entry.timed.tick - report.timed.tick);
    if (entry.*source || shift_ticks > max_shift_ticks || !alike(entry, report)) continue;
    nearest = &entry;
    max_shift_ticks = shift_ticks;
  }
  return nearest;
}

bool EventLedger::enter(const Entry& report, bool Entry::*source, Tick max_shift_ticks) {
  Entry* entry = find_alike(report, source, max_shift_ticks);
  const bool is_new = entry == nullptr;
  if (is_new) {
    if (entries_.size() == max_ledger_entries) entries_.erase(entries_.begin());
    entry = &entries_.emplace_back();
  }
  if (!entry->sent) {
    entry->timed = report.timed;
    entry->has_provisional_subject = report.has_provisional_subject;
  }
  entry->*source = true;
  return is_new;
}

bool EventLedger::predicted(const TimedEvent& timed, bool has_provisional_subject) {
  return enter({.timed = timed, .has_provisional_subject = has_provisional_subject}, &Entry::predicted,
               max_replay_shift_ticks);
}

bool EventLedger::sent(const TimedEvent& timed) {
  return enter({timed}, &Entry::sent, max_server_shift_ticks);
}

bool EventLedger::confirms(const TimedEvent& timed) {
  if (find_alike({timed}, &Entry::sent, max_server_shift_ticks) == nullptr) return false;
  sent(timed);
  return true;
}

void EventLedger::roll_back(Tick tick) {
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.timed.tick <= (entry.sent ? tick : tick - ledger_memory_ticks);
  });
  for (Entry& entry : entries_) entry.predicted = false;
}

}  // namespace mastaba
