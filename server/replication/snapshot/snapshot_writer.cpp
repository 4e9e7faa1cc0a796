#include "server/replication/snapshot/snapshot_writer.hpp"

#include <algorithm>

#include "server/replication/snapshot/priority.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

constexpr std::size_t min_mention_bits = 4;
constexpr std::size_t max_withdrawals = 2 * SharedHorizon::max_entities;

}  // namespace

void SnapshotWriter::write(BitWriter& bits, Baseline& client, const Viewer& viewer,
                           std::span<const Sighting> sightings, std::size_t reserved_bytes,
                           ServerStats& stats) {
  client_ = &client;
  const WorldState& world = history.world();
  sightings = client.horizon.limit(world, viewer, sightings);
  history.prefetch(sightings);
  find_due(client.set_visible(sightings, world.tick(), spare_slots_));

  const std::size_t start = bits.position_bits();
  const bool may_fit = due_.size() * min_mention_bits <= 8 * client.budget_bytes();
  if (may_fit) encode(bits);
  if (!may_fit || bits.size_bytes() + reserved_bytes > client.budget_bytes()) {
    bits.rewind(start);
    encode_most_important(bits, viewer, reserved_bytes);
  }
  note_sent(stats);
}

void SnapshotWriter::find_due(std::span<Baseline::Slot> slots) {
  due_.clear();
  held_in_group_ = {};
  baseline_checksum_ = 0;
  for (Baseline::Slot& slot : slots) {
    const Mention& held = slot.held;
    const Group held_group = group_of(held.index, detail_of(held.sight));
    std::uint16_t& rank = held_in_group_[static_cast<std::size_t>(held_group)];
    const WorldHistory::Entry* entry =
        slot.wanted == Sight::None ? nullptr : &history.look(held.index, slot.wanted);
    if (slot.held_tick < slot.wanted_tick || (entry != nullptr && slot.held_tick < entry->changed_tick)) {
      // A client that reads only the core must hear when an entity leaves it.
      const Group group = slot.may_be_exact ? Group::Core : group_of(held.index, detail_of(slot.wanted));
      Fate fate = entry == nullptr ? Fate::Gone : Fate::New;
      const bool has_base = entry != nullptr && held.sight == slot.wanted && held_group == group;
      if (has_base && history.reaches_back(*entry, slot.held_tick)) fate = Fate::Changed;
      due_.push_back({&slot, entry, rank, group, fate, fate});
    }
    if (held.sight == Sight::None) continue;
    baseline_checksum_ += held.checksum;
    ++rank;
  }
}

void SnapshotWriter::encode_most_important(BitWriter& bits, const Viewer& viewer,
                                           std::size_t reserved_bytes) {
  by_priority_.clear();
  std::size_t essential = 0;
  for (Due& due : due_) {
    raise_priority(*due.slot, due.entry, history.world(), viewer);
    if (due.slot->priority >= essential_priority) ++essential;
    by_priority_.push_back(&due);
  }
  const std::size_t budget_bytes = client_->budget_bytes();
  std::size_t count = std::min(due_.size(), std::max(essential, 8 * budget_bytes / min_mention_bits));
  std::ranges::partial_sort(by_priority_, by_priority_.begin() + static_cast<std::ptrdiff_t>(count),
                            [](const Due* a, const Due* b) {
                              return std::pair{b->slot->priority, a} < std::pair{a->slot->priority, b};
                            });
  // The essential entities and the most urgent other one may overdraw the budget, so that none starves.
  const std::size_t least = essential + 1;
  const std::size_t start = bits.position_bits();
  while (true) {
    choose_first(count);
    encode(bits);
    const std::size_t bytes = bits.size_bytes() + reserved_bytes;
    if (count == 0 || bytes <= (count <= least ? Baseline::max_budget_bytes : budget_bytes)) break;
    count = std::min(count - 1, std::max(least, count * budget_bytes / bytes));
    bits.rewind(start);
  }
  invariant(bits.size_bytes() + reserved_bytes <= Baseline::max_budget_bytes, "a snapshot fits its message");
}

void SnapshotWriter::choose_first(std::size_t count) {
  std::size_t withdrawals = 0;
  for (std::size_t place = 0; place < by_priority_.size(); ++place) {
    Due& due = *by_priority_[place];
    due.fate = place < count ? due.wanted : Fate::Deferred;
    if (due.fate != Fate::Deferred || !due.slot->may_be_shared || withdrawals == max_withdrawals) continue;
    due.fate = Fate::Withdrawn;
    ++withdrawals;
  }
}

void SnapshotWriter::encode(BitWriter& bits, SnapshotCosts* costs) {
  shared_bits_ = 0;
  for (const Group group : {Group::Core, Group::Others}) {
    write_changes(bits, group, costs);
    write_turnovers(bits, group, costs);
  }
  auto checksum = static_cast<std::uint16_t>(history.world().tick() + baseline_checksum_);
  for (const Due& due : due_) {
    if (due.fate <= Fate::New) checksum += due.entry->checksum;
  }
  bits.put(checksum, checksum_wire_bits);
}

[[gnu::flatten]] void SnapshotWriter::write_changes(BitWriter& bits, Group group, SnapshotCosts* costs) {
  const WorldState& world = history.world();
  const Tick baseline_tick = client_->tick();
  const PoseCoding coding(history.codebook(), world.now(), world.tick() - baseline_tick,
                          client_->span_ticks());
  std::size_t next_rank = 0;
  for (const Due& due : due_) {
    if (due.fate != Fate::Changed || due.group != group) continue;
    bits.put_number(due.rank_in_baseline - next_rank);
    next_rank = due.rank_in_baseline + std::size_t{1};

    const Baseline::Slot& slot = *due.slot;
    const WorldHistory::Entry& entry = *due.entry;
    const WirePoint moved = slot.held_tick == baseline_tick ? slot.moved : WirePoint{};
    const PoseDelta pose{entry.pose.place - coding.expected(slot.held.place, moved),
                         /*entered_state=*/entry.state_tick > slot.held_tick};
    const RowDelta* row =
        entry.row_tick > slot.held_tick ? &history.row_since(entry, slot.held_tick) : nullptr;
    const std::size_t start = bits.position_bits();
    write_delta(bits, entry, pose, row, coding, costs);
    if (slot.may_be_shared) shared_bits_ += bits.position_bits() - start;
  }
  bits.put_number(held_in_group_[static_cast<std::size_t>(group)] - next_rank);
}

void SnapshotWriter::write_turnovers(BitWriter& bits, Group group, SnapshotCosts* costs) {
  const GameDescription& game = history.codebook().game();
  std::size_t next_index = 0;
  for (const Due& due : due_) {
    if (due.fate == Fate::Changed || due.fate == Fate::Deferred || due.group != group) continue;
    const std::size_t skipped_slots = due.slot->held.index - next_index;
    next_index += skipped_slots + 1;
    bits.put_flag(true);
    if (due.fate != Fate::New) {
      serialize(bits, Turnover{skipped_slots, /*is_gone=*/true}, game);
      continue;
    }
    const WorldHistory::Entry& entry = *due.entry;
    serialize(bits, Turnover{skipped_slots, false, entry.entity.generation, entry.detail, entry.archetype},
              game);
    write_delta(bits, entry, {entry.pose.place, /*entered_state=*/entry.state_tick != never},
                &history.row_since_first_values(entry),
                PoseCoding::for_newcomers(history.codebook(), history.world().now()), costs);
  }
  bits.put_flag(false);
}

void SnapshotWriter::write_delta(BitWriter& bits, const WorldHistory::Entry& entry, PoseDelta pose,
                                 const RowDelta* row, const PoseCoding& coding, SnapshotCosts* costs) const {
  const CostMeter meter{costs, entry.archetype};
  pose.row_changed = row != nullptr && !row->empty();
  pose.state = entry.pose.state;
  pose.since = entry.pose.since;
  coding.serialize(bits, pose, entry.detail, meter);
  if (pose.row_changed) write_row_delta(bits, *row, history.codebook(), entry.detail, coding.now(), meter);
}

void SnapshotWriter::measure(SnapshotCosts& costs) {
  BitWriter unsent;
  encode(unsent, &costs);
}

void SnapshotWriter::note_sent(ServerStats& stats) {
  const WorldState& world = history.world();
  const ComponentMask player = bit_of(world.column<Player>());
  std::size_t left_out = 0;
  mentions_.clear();
  for (const Due& due : due_) {
    Baseline::Slot& slot = *due.slot;
    const bool is_player = due.entry != nullptr && (due.entry->present & player) != 0;
    if (due.fate == Fate::Deferred) {
      ++stats.deferred_entities;
      if (is_player) ++stats.deferred_players;
      continue;
    }
    slot.priority = 0;
    if (due.fate > Fate::New) {
      if (due.entry != nullptr && is_shared(world.game(), *due.entry)) ++left_out;
      slot.want(Sight::None, world.tick());
      mentions_.push_back({.index = slot.held.index});
      continue;
    }
    if (is_player) ++stats.carried_players;
    slot.was_sent = true;
    if (due.entry->detail == Detail::Exact) slot.may_be_exact = true;
    if (is_shared(world.game(), *due.entry)) slot.may_be_shared = true;
    mentions_.push_back({due.entry->pose.place, slot.held.index, due.entry->checksum, slot.wanted});
  }
  client_->note_sent(world.tick(), mentions_);
  client_->horizon.adapt(shared_bits_ / 8, left_out);
}

}  // namespace mastaba
