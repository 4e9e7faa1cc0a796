#include "server/replication/snapshot/baseline.hpp"

#include <algorithm>

namespace mastaba {
namespace {

constexpr std::size_t budget_gain_bytes = 16;  // for each snapshot that arrives; a lost one costs a tenth

// Both are by rising index. It goes from the back, since std::inplace_merge would allocate.
void merge_into(std::vector<Baseline::Slot>& slots, std::span<const Baseline::Slot> more) {
  std::size_t old = slots.size();
  slots.resize(old + more.size());
  for (std::size_t left = more.size(); left > 0; --left) {
    for (; old > 0 && slots[old - 1].held.index > more[left - 1].held.index; --old)
      slots[old - 1 + left] = slots[old - 1];
    slots[old + left - 1] = more[left - 1];
  }
}

}  // namespace

void Baseline::choose(SnapshotHeader& header) {
  apply_answered();
  if (sent_.size() == max_snapshots_in_flight) restart();
  header.empty_baseline = sequence_ == origin_;
  header.snapshots_between = in_flight();
  header.sequence = sequence_ + header.snapshots_between + 1;
}

void Baseline::restart() {
  sequence_ += in_flight();
  origin_ = sequence_;
  holds_nothing_ = true;
  slots_.clear();
  sent_.clear();
  answered_ = 0;
  sent_mentions_.clear();
}

std::span<Baseline::Slot> Baseline::set_visible(std::span<const Sighting> sightings, Tick now,
                                                std::vector<Slot>& spare) {
  const auto is_forgotten = [](const Slot& slot) {
    return slot.wanted == Sight::None && (!slot.was_sent || slot.held_tick >= slot.wanted_tick);
  };
  std::vector<Slot>& newcomers = spare;
  newcomers.clear();
  bool forgets_some = false;
  auto known = slots_.begin();
  const auto lose_sight_below = [&](std::size_t index) {
    for (; known != slots_.end() && known->held.index < index; ++known) {
      known->want(Sight::None, now);
      if (is_forgotten(*known)) forgets_some = true;
    }
  };
  for (const Sighting& sighting : sightings) {
    const std::uint16_t index = sighting.entity.index;
    lose_sight_below(index);
    const bool is_known = known != slots_.end() && known->held.index == index;
    Slot& slot = is_known ? *known : newcomers.emplace_back(Slot{.held = {.index = index}});
    if (is_known) ++known;
    slot.want(sight_of(sighting), now);
    if (sighting.detail == Detail::Rough && slot.held_tick >= slot.wanted_tick)
      slot.may_be_exact = slot.may_be_shared = false;
  }
  lose_sight_below(max_entities);
  if (forgets_some) std::erase_if(slots_, is_forgotten);
  merge_into(slots_, newcomers);
  return slots_;
}

void Baseline::note_sent(Tick tick, std::span<const Mention> mentions) {
  sent_.push_back({tick, static_cast<std::uint32_t>(mentions.size())});
  sent_mentions_.insert(sent_mentions_.end(), mentions.begin(), mentions.end());
}

void Baseline::acknowledge(const SnapshotAck& ack) {
  if (ack.broken) {
    if (ack.sequence == static_cast<std::uint16_t>(origin_)) restart();
    return;
  }
  const std::int64_t answered = widen(ack.sequence, sequence_wire_bits, sequence_) - sequence_;
  if (ack.count == 0 || answered <= 0 || answered > in_flight()) return;

  for (std::int64_t number = 0; number < answered; ++number) {
    SentSnapshot& sent = sent_[answered_ + number];
    sent.was_applied = ack.applied[answered - 1 - number];
    loss_ += ((sent.was_applied ? 0 : 1) - loss_) / 100;
    if (!sent.was_applied) {
      budget_bytes_ = std::max(budget_bytes_ * 9 / 10, min_budget_bytes);
      continue;
    }
    budget_bytes_ = std::min(budget_bytes_ + budget_gain_bytes, max_budget_bytes);
    span_ticks_ = holds_nothing_ ? 0 : sent.tick - tick_;
    holds_nothing_ = false;
    tick_ = sent.tick;
  }
  sequence_ += answered;
  answered_ += answered;
}

void Baseline::apply_answered() {
  auto mentions = sent_mentions_.begin();
  for (const SentSnapshot& sent : std::span(sent_).first(answered_)) {
    if (sent.was_applied) apply(sent.tick, {mentions, sent.mentions});
    mentions += sent.mentions;
  }
  sent_.erase(sent_.begin(), sent_.begin() + answered_);
  sent_mentions_.erase(sent_mentions_.begin(), mentions);
  answered_ = 0;
}

// Does what SnapshotReader::add_frame has done.
void Baseline::apply(Tick tick, std::span<const Mention> mentions) {
  auto slot = slots_.begin();
  for (const Mention& mention : mentions) {
    while (slot != slots_.end() && slot->held.index < mention.index) ++slot;
    if (slot == slots_.end() || slot->held.index != mention.index) continue;
    const bool goes_on =
        slot->held.sight != Sight::None && detail_of(slot->held.sight) == detail_of(mention.sight);
    slot->moved = goes_on ? mention.place - slot->held.place : WirePoint{};
    slot->held = mention;
    slot->held_tick = tick;
  }
}

}  // namespace mastaba
