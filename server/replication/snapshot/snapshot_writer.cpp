#include "server/replication/snapshot/snapshot_writer.hpp"

#include <algorithm>

#include "mastaba/sim/step.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

constexpr std::uint32_t essential_priority = 1U << 31;
constexpr std::size_t budget_gain_bytes = 16;  // for each snapshot that arrives; a lost one costs a tenth
constexpr std::size_t min_mention_bits = 10;   // only a removal, which is rare, can be shorter
constexpr std::uint32_t removal_urgency = 8;
constexpr std::uint32_t predicted_removal_rank = 3;
constexpr std::size_t max_withdrawals = 2 * SharedHorizon::max_entities;

bool is_shared(const Game& game, const Record& record) {
  return record.detail == Detail::Exact && game.kind(record.archetype).shared;
}

// A client predicts from these, so they may overdraw the budget. Zero for any other entity.
std::uint32_t essential_rank(const WorldState& world, const Viewer& viewer, const Record& record,
                             bool is_held) {
  const EntityId entity = record.entity;
  if (entity == world_entity || entity == match_entity || entity == viewer.focus) return 4;
  const auto* owner = world.find<Owner>(entity);
  if (owner != nullptr && owner->player == viewer.player) return 3;
  if (!is_shared(world.game(), record)) return 0;
  return is_held ? 2 : 1;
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

}  // namespace

void SnapshotWriter::choose_baseline(BitWriter& bits) {
  invariant(std::cmp_equal(in_flight_.size(), sequence_ - baseline_),
            "every snapshot since the baseline is remembered");
  if (in_flight_.size() == max_snapshots_in_flight) restart();
  serialize(bits, BaselineHeader{sequence_ + 1, sequence_ - baseline_, baseline_ == origin_});
}

void SnapshotWriter::restart() {
  origin_ = sequence_;
  baseline_ = sequence_;
  slots_.clear();
  in_flight_ = {};
}

void SnapshotWriter::set_visible(WorldHistory& history, std::span<const Sighting> sightings) {
  // The slots are updated in place, since few entities enter or leave the view at a time.
  auto known = slots_.begin();
  const auto known_end = slots_.end();
  for (const Sighting& sighting : sightings) {
    const std::uint16_t index = sighting.entity.index;
    for (; known != known_end && known->index < index; ++known) known->current = {};
    const RecordRef& record = history.record(sighting);
    if (known != known_end && known->index == index) {
      if (known->current != record) known->current = record;
      ++known;
    } else {
      newcomers_.push_back({.index = index, .settled = true, .current = record});
    }
  }
  for (; known != known_end; ++known) known->current = {};
  std::erase_if(slots_, [](const Slot& slot) { return !slot.current && !slot.needs_mention(); });
  merge_newcomers();

  waiting_.clear();
  for (Slot& slot : slots_) {
    slot.chosen = slot.needs_mention();
    if (slot.chosen) waiting_.push_back(&slot);
  }
}

// It merges from the back, because std::inplace_merge would allocate.
void SnapshotWriter::merge_newcomers() {
  std::size_t old = slots_.size();
  slots_.resize(old + newcomers_.size());
  while (!newcomers_.empty()) {
    Slot& last_free = slots_[old + newcomers_.size() - 1];
    if (old > 0 && slots_[old - 1].index > newcomers_.back().index) {
      --old;
      last_free = std::move(slots_[old]);
    } else {
      last_free = std::move(newcomers_.back());
      newcomers_.pop_back();
    }
  }
}

void SnapshotWriter::encode_what_fits(BitWriter& bits, WorldHistory& history, const Viewer& viewer) {
  const std::size_t start = bits.size_bits();
  if (waiting_.size() <= budget_bytes_) {
    encode_chosen(bits, history);
    if (bits.size_bytes() <= budget_bytes_) return;
    bits.rewind(start);
  }
  encode_most_important(bits, history, viewer);
  invariant(bits.size_bytes() <= max_budget_bytes, "a snapshot fits its message");
}

void SnapshotWriter::encode_chosen(BitWriter& bits, WorldHistory& history) {
  const Codebook& codebook = history.codebook();
  auto checksum = static_cast<std::uint32_t>(history.world().tick());
  std::size_t skipped_in_baseline = 0;
  std::size_t next_index = 0;
  shared_bits_ = 0;
  for (const Slot& slot : slots_) {
    if (slot.baseline) checksum += slot.baseline->checksum;
    const bool is_change = slot.chosen && !slot.withdrawn && slot.baseline && slot.current &&
                           slot.baseline->entity == slot.current->entity &&
                           slot.baseline->detail == slot.current->detail;
    if (slot.baseline && !is_change) ++skipped_in_baseline;
    if (!slot.chosen) continue;

    invariant(slot.index >= next_index, "a snapshot mentions its slots in rising order");
    bits.put_flag(is_change);
    if (is_change) {
      bits.put_number(skipped_in_baseline);
      skipped_in_baseline = 0;
      const std::size_t start = bits.size_bits();
      history.write_delta(bits, *slot.baseline, *slot.current);
      if (slot.held_shared) shared_bits_ += bits.size_bits() - start;
    } else if (slot.current && !slot.withdrawn) {
      const Record& record = *slot.current;
      serialize(bits, RareMention::of_new(record, slot.index - next_index), codebook.game());
      history.write_delta(bits, codebook.first(record.archetype, record.detail), record);
    } else {
      serialize(bits, RareMention{RareMention::Kind::Gone, slot.index - next_index}, codebook.game());
    }
    if (slot.current && !slot.withdrawn) checksum += slot.current->checksum;
    next_index = slot.index + std::size_t{1};
  }
  bits.put_flag(false);
  serialize(bits, RareMention{RareMention::Kind::End}, codebook.game());
  bits.put(checksum, checksum_wire_bits);
}

void SnapshotWriter::encode_most_important(BitWriter& bits, WorldHistory& history, const Viewer& viewer) {
  const WorldState& world = history.world();
  std::size_t essential = 0;
  for (Slot* slot : waiting_) {
    const bool was_predicted =
        slot->held_shared || (slot->baseline && slot->baseline->detail == Detail::Exact);
    std::uint32_t rank = was_predicted ? predicted_removal_rank : 0;
    if (slot->current) rank = essential_rank(world, viewer, *slot->current, slot->held_shared);
    if (rank > 0) {
      slot->priority = essential_priority + rank;
      ++essential;
    } else {
      slot->priority %= essential_priority;
      slot->priority += slot->current ? urgency(world, viewer, *slot->current) : removal_urgency;
    }
  }
  std::size_t count = std::min(waiting_.size(), std::max(essential, budget_bytes_ * 8 / min_mention_bits));
  std::partial_sort(waiting_.data(), waiting_.data() + count, waiting_.data() + waiting_.size(),
                    [](const Slot* a, const Slot* b) {
                      return a->priority != b->priority ? a->priority > b->priority : a->index < b->index;
                    });
  // The essential entities and the most urgent other one may overdraw the budget, so that none starves.
  const std::size_t least = essential + 1;
  const std::size_t start = bits.size_bits();
  while (true) {
    choose_first(count);
    encode_chosen(bits, history);
    if (count == 0 || bits.size_bytes() <= (count <= least ? max_budget_bytes : budget_bytes_)) return;
    count = std::min(count - 1, std::max(least, count * budget_bytes_ / bits.size_bytes()));
    bits.rewind(start);
  }
}

void SnapshotWriter::choose_first(std::size_t count) {
  std::size_t withdrawals = 0;
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    Slot& slot = *waiting_[i];
    slot.withdrawn = i >= count && slot.held_shared && withdrawals < max_withdrawals;
    slot.chosen = i < count || slot.withdrawn;
    if (slot.withdrawn) ++withdrawals;
  }
}

void SnapshotWriter::remember_sent(const WorldState& world, ServerStats& stats) {
  ++sequence_;
  SentSnapshot& snapshot = in_flight_.push();
  snapshot.sequence = sequence_;
  snapshot.tick = world.tick();
  const ComponentMask player = bit_of(world.column<Player>());
  std::size_t left_out = 0;
  for (Slot& slot : slots_) {
    if (!slot.needs_mention()) continue;
    if (slot.withdrawn) {
      if (slot.current && is_shared(world.game(), *slot.current)) ++left_out;
      slot.current = {};
      slot.withdrawn = false;
    }
    const bool is_player = slot.current && (slot.current->present & player) != 0;
    if (!slot.chosen) {
      ++stats.deferred_entities;
      if (is_player) ++stats.deferred_players;
      continue;
    }
    if (is_player) ++stats.carried_players;
    slot.priority = 0;
    if (slot.sent != slot.current) {
      slot.sent = slot.current;
      slot.sent_since = sequence_;
      slot.settled = false;
      if (slot.sent && is_shared(world.game(), *slot.sent)) slot.held_shared = true;
    }
    snapshot.mentions.push_back({slot.index, slot.current});
  }
  horizon.adapt(shared_bits_ / 8, left_out);
}

void SnapshotWriter::acknowledge(const SnapshotAck& ack) {
  if (ack.broken) {
    if (ack.sequence == static_cast<std::uint16_t>(origin_)) restart();
    return;
  }
  const std::int64_t newest = widen(ack.sequence, sequence_wire_bits, sequence_);
  if (ack.count == 0 || newest <= baseline_ || newest > sequence_) return;

  const auto answered = in_flight_.items().first(static_cast<std::size_t>(newest - baseline_));
  invariant(answered.back().sequence == newest, "snapshots are remembered in the order of their sequence");
  for (SentSnapshot& snapshot : answered) {
    const bool applied = ack.applied[newest - snapshot.sequence];
    loss_ += ((applied ? 0 : 1) - loss_) / 100;
    if (applied) {
      add_to_baseline(snapshot);
      budget_bytes_ = std::min(budget_bytes_ + budget_gain_bytes, max_budget_bytes);
    } else {
      budget_bytes_ = std::max(budget_bytes_ * 9 / 10, min_budget_bytes);
    }
    snapshot.mentions.clear();
  }
  acknowledged_tick_ = answered.back().tick;
  baseline_ = newest;
  in_flight_.pop(answered.size());
}

void SnapshotWriter::add_to_baseline(const SentSnapshot& snapshot) {
  auto slot = slots_.begin();
  for (const Mention& mention : snapshot.mentions) {
    while (slot != slots_.end() && slot->index < mention.index) ++slot;
    if (slot == slots_.end() || slot->index != mention.index) continue;
    slot->baseline = mention.record;
    slot->settled = snapshot.sequence >= slot->sent_since;
    if (slot->settled && (!slot->sent || slot->sent->detail == Detail::Rough)) slot->held_shared = false;
  }
}

}  // namespace mastaba
