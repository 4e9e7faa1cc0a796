#include "net/snapshot/writer.hpp"

#include <algorithm>

#include "mastaba/sim/step.hpp"

namespace mastaba {
namespace {

constexpr std::uint32_t essential_priority = 1U << 31;
constexpr std::size_t budget_gain_bytes = 16;  // for each snapshot that arrives; a lost one costs a tenth

bool is_essential(const WorldState& world, const Viewer& viewer, EntityId entity) {
  const auto* owner = world.find<Owner>(entity);
  return entity == world_entity || entity == match_entity || entity == viewer.focus ||
         (owner != nullptr && owner->player == viewer.player);
}

// What an entity's priority grows by in each snapshot that passes it over.
std::uint32_t urgency(const WorldState& world, const Viewer& viewer, const Record& record) {
  if (record.detail == Detail::Exact) return 16;
  const std::uint32_t weight = world.has<Player>(record.entity) ? 4 : 1;
  if (!world.alive(viewer.focus)) return weight;
  const Vec2 apart = world.position(record.entity) - world.position(viewer.focus);
  const Vec2 screen = world.game().definition().view_size;
  return abs(apart.x) * 4 < screen.x && abs(apart.y) * 4 < screen.y ? 3 * weight : weight;
}

void write_rare(BitWriter& bits, RareMention kind) {
  bits.put_flag(false);
  bits.put(static_cast<std::uint64_t>(kind), 2);
}

}  // namespace

void SnapshotWriter::restart() {
  origin_ = baseline_ = sequence_;
  slots_.clear();
  flights_.clear();
  flying_ = 0;
}

void SnapshotWriter::acknowledge(const SnapshotAck& ack) {
  if (ack.broken) {
    if (ack.sequence == static_cast<std::uint16_t>(origin_)) restart();
    return;
  }
  const std::int64_t newest = widen(ack.sequence, sequence_wire_bits, sequence_);
  if (ack.count == 0 || newest <= baseline_ || newest > sequence_) return;

  const auto landed = static_cast<std::size_t>(newest - baseline_);
  for (Flight& flight : std::span(flights_).first(landed)) {
    const bool applied = ack.applied[newest - flight.sequence];
    loss_ += ((applied ? 0 : 1) - loss_) / 100;
    if (applied) {
      confirm(flight);
      budget_bytes_ = std::min(budget_bytes_ + budget_gain_bytes, max_budget_bytes);
    } else {
      budget_bytes_ = std::max(budget_bytes_ * 9 / 10, min_budget_bytes);
    }
    flight.mentions.clear();
  }
  acknowledged_tick_ = flights_[landed - 1].tick;
  std::rotate(flights_.data(), flights_.data() + landed, flights_.data() + flying_);
  flying_ -= landed;
  baseline_ = newest;
}

void SnapshotWriter::confirm(const Flight& flight) {
  auto slot = slots_.begin();
  for (const Mention& mention : flight.mentions) {
    while (slot != slots_.end() && slot->index < mention.index) ++slot;
    if (slot == slots_.end() || slot->index != mention.index) continue;
    slot->baseline = mention.record;
    slot->settled = flight.sequence >= slot->sent_since;
  }
}

void SnapshotWriter::look(WorldHistory& history, std::span<const Sighting> sightings) {
  // In place, since few come into view or leave it at a time.
  const std::size_t known_count = slots_.size();
  std::size_t known = 0;
  for (const Sighting& sighting : sightings) {
    const std::uint16_t index = sighting.entity.index;
    for (; known < known_count && slots_[known].index < index; ++known) slots_[known].current = {};
    const bool is_known = known < known_count && slots_[known].index == index;
    Slot& slot = is_known ? slots_[known++] : newcomers_.emplace_back(Slot{.index = index, .settled = true});
    if (const RecordRef& record = history.record(sighting); slot.current != record) slot.current = record;
  }
  for (; known < known_count; ++known) slots_[known].current = {};
  std::erase_if(slots_, [](const Slot& slot) { return !slot.current && !slot.needs_mention(); });

  std::size_t old = slots_.size();
  slots_.resize(old + newcomers_.size());
  for (std::size_t place = slots_.size(); !newcomers_.empty();) {
    if (old > 0 && slots_[old - 1].index > newcomers_.back().index) {
      slots_[--place] = std::move(slots_[--old]);
    } else {
      slots_[--place] = std::move(newcomers_.back());
      newcomers_.pop_back();
    }
  }

  waiting_.clear();
  for (Slot& slot : slots_) {
    slot.chosen = slot.needs_mention();
    if (slot.chosen) waiting_.push_back(&slot);
  }
}

void SnapshotWriter::encode(BitWriter& bits, WorldHistory& history) {
  const Codebook& codebook = history.codebook();
  auto checksum = static_cast<std::uint32_t>(history.world().tick());
  std::size_t passed_in_baseline = 0;
  std::size_t next_index = 0;
  for (const Slot& slot : slots_) {
    if (slot.baseline) checksum += slot.baseline->checksum;
    const bool continues = slot.baseline && slot.current && slot.baseline->entity == slot.current->entity &&
                           slot.baseline->detail == slot.current->detail;
    if (slot.baseline && !(slot.chosen && continues)) ++passed_in_baseline;
    if (!slot.chosen) continue;

    if (continues) {
      bits.put_flag(true);
      bits.put_number(std::exchange(passed_in_baseline, 0));
      history.write_delta(bits, *slot.baseline, *slot.current);
    } else {
      write_rare(bits, slot.current ? RareMention::New : RareMention::Gone);
      bits.put_number(slot.index - next_index, slot_gap_order);
    }
    if (!continues && slot.current) {
      const Record& record = *slot.current;
      bits.put_number(record.entity.generation);
      bits.put_flag(record.detail == Detail::Exact);
      bits.put_number(static_cast<std::uint64_t>(record.archetype), 2);
      history.write_delta(bits, codebook.first(record.archetype, record.detail), record);
    }
    if (slot.current) checksum += slot.current->checksum;
    next_index = slot.index + std::size_t{1};
  }
  write_rare(bits, RareMention::End);
  bits.put(checksum, checksum_wire_bits);
}

std::size_t SnapshotWriter::encode_most_important(BitWriter& bits, WorldHistory& history,
                                                  const Viewer& viewer) {
  const WorldState& world = history.world();
  std::size_t essential = 0;
  for (Slot* slot : waiting_) {
    if (slot->current && is_essential(world, viewer, slot->current->entity)) {
      slot->priority = essential_priority;
      ++essential;
    } else {
      slot->priority += slot->current ? urgency(world, viewer, *slot->current) : 8;
    }
  }
  // No mention is shorter than this, but for the rare removal.
  std::size_t count = std::min(waiting_.size(), std::max(essential, budget_bytes_ * 8 / 10));
  std::partial_sort(waiting_.data(), waiting_.data() + count, waiting_.data() + waiting_.size(),
                    [](const Slot* a, const Slot* b) {
                      return a->priority != b->priority ? a->priority > b->priority : a->index < b->index;
                    });
  // What is essential, or else the one that has waited longest, may overdraw the budget.
  const std::size_t least = essential + 1;
  for (const std::size_t start = bits.size_bits();; bits.rewind(start)) {
    for (std::size_t i = 0; i < waiting_.size(); ++i) waiting_[i]->chosen = i < count;
    encode(bits, history);
    if (count == 0 || bits.size_bytes() <= (count <= least ? max_budget_bytes : budget_bytes_)) break;
    count = std::min(count - 1, std::max(least, count * budget_bytes_ / bits.size_bytes()));
  }
  return waiting_.size() - count;
}

void SnapshotWriter::remember_flight(Tick tick) {
  if (flying_ == flights_.size()) flights_.emplace_back();
  Flight& flight = flights_[flying_++];
  flight.sequence = sequence_;
  flight.tick = tick;
  for (Slot& slot : slots_) {
    if (!slot.chosen) continue;
    slot.priority = 0;
    if (slot.sent != slot.current) {
      slot.sent = slot.current;
      slot.sent_since = sequence_;
      slot.settled = false;
    }
    flight.mentions.push_back({slot.index, slot.current});
  }
}

std::size_t SnapshotWriter::write(BitWriter& bits, WorldHistory& history, const Viewer& viewer,
                                  std::span<const Sighting> sightings) {
  if (flying_ == max_snapshots_in_flight) restart();
  ++sequence_;
  bits.put(sequence_, sequence_wire_bits);
  bits.put_number(sequence_ - baseline_ - 1, 1);
  bits.put_flag(baseline_ == origin_);
  look(history, sightings);

  const std::size_t start = bits.size_bits();
  const bool may_fit = waiting_.size() <= budget_bytes_;
  if (may_fit) encode(bits, history);
  std::size_t deferred = 0;
  if (!may_fit || bits.size_bytes() > budget_bytes_) {
    bits.rewind(start);
    deferred = encode_most_important(bits, history, viewer);
  }
  remember_flight(history.world().tick());
  const ComponentMask player = bit_of(history.world().column<Player>());
  for (const Slot* slot : waiting_) {
    if (!slot->current || (slot->current->present & player) == 0) continue;
    ++(slot->chosen ? players_.carried : players_.deferred);
  }
  return deferred;
}

}  // namespace mastaba
