#include "net/session/prediction/spawn_ledger.hpp"

#include <algorithm>
#include <cstdlib>

namespace mastaba {
namespace {

constexpr std::int64_t max_shift_ticks = 30;  // the server takes a late input for as long
constexpr std::size_t spare_slots = 32;       // into which the server's world can grow

}  // namespace

SpawnLedger::Entries::iterator SpawnLedger::nearest_open(const Archetype& archetype, const SpawnMark& mark) {
  auto nearest = entries_.end();
  std::pair least{max_shift_ticks + 1, 0};
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    const std::pair shift{std::abs(entry->mark.tick - mark.tick), std::abs(entry->mark.order - mark.order)};
    if (entry->predicted || entry->archetype != &archetype || shift >= least) continue;
    nearest = entry;
    least = shift;
  }
  return nearest;
}

EntityId SpawnLedger::new_id() {
  std::size_t index = first_index_;
  while (std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.id.index == index; })) ++index;
  if (index >= max_entities) return {};
  // A server counts generations from one, so a presenter will hardly meet the same id there.
  ++ids_made_;
  return {static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(ids_made_ | 0x8000)};
}

EntityId SpawnLedger::provisional_id(const Archetype& archetype, const SpawnMark& mark) {
  if (const auto known = nearest_open(archetype, mark); known != entries_.end()) {
    known->mark = mark;
    known->predicted = true;
    return known->id;
  }
  const EntityId id = entries_.size() < max_provisional ? new_id() : EntityId{};
  if (!id) return {};
  entries_.push_back({id, &archetype, mark});
  ++stats_.predicted_spawns;
  return id;
}

void SpawnLedger::match(Entries::iterator entry, EntityId entity) {
  outcomes_.push_back({entry->id, entity});
  ++stats_.matched_spawns;
  entries_.erase(entry);
}

void SpawnLedger::match_new_spawns(const WorldState& received, EntityId player, int count) {
  int unseen = count;
  received.each<SpawnMark, Owner>([&](EntityId entity, const SpawnMark& mark, const Owner& owner) {
    const bool is_new = static_cast<std::uint16_t>(mark.serial - serial_ - 1) < count;
    if (entity == player || owner.player != player || !is_new) return;
    --unseen;
    const auto entry = nearest_open(archetype_of(received, entity), mark);
    if (entry != entries_.end()) match(entry, entity);
  });
  // The others came and went between two snapshots.
  for (; unseen > 0 && !entries_.empty() && entries_.front().mark.tick <= received.now(); --unseen)
    match(entries_.begin(), {});
}

void SpawnLedger::roll_back(const WorldState& received, EntityId player) {
  outcomes_.clear();
  if (!has_column<SpawnMark>(received.game())) return;
  for (Entry& entry : entries_) entry.predicted = false;
  const auto* last = received.find<SpawnMark>(player);
  const std::uint16_t serial = last != nullptr ? last->serial : 0;
  if (player == player_ && serial != serial_)
    match_new_spawns(received, player, static_cast<std::uint16_t>(serial - serial_));
  player_ = player;
  serial_ = serial;

  first_index_ = std::max(first_index_, received.slots().size() + spare_slots);
  for (Entry& entry : entries_) {
    if (entry.id.index >= received.slots().size()) continue;
    const EntityId moved = new_id();
    outcomes_.push_back({entry.id, moved});
    entry.id = moved;
  }
  std::erase_if(entries_, [](const Entry& entry) { return !entry.id; });
}

void SpawnLedger::reject_unrepeated() {
  for (const Entry& entry : entries_) {
    if (entry.predicted) continue;
    outcomes_.push_back({.provisional = entry.id, .rejected = true});
    ++stats_.rejected_spawns;
  }
  std::erase_if(entries_, [](const Entry& entry) { return !entry.predicted; });
}

bool SpawnLedger::is_provisional(EntityId entity) const {
  return std::ranges::find(entries_, entity, &Entry::id) != entries_.end();
}

}  // namespace mastaba
