#include "server/replication/snapshot/world_history.hpp"

#include <algorithm>

#include "sim/invariant.hpp"

namespace mastaba {

void WorldHistory::advance(const Codebook& codebook, const WorldState& world) {
  codebook_ = &codebook;
  world_ = &world;
  latest_.resize(2 * world.slots().size());
  team_columns_ = world.game().team_columns();
  if (team_columns_ != 0) latest_for_teams_.resize(latest_.size());
  now_ = world.now();
  ++round_;
}

void WorldHistory::refresh(Latest& latest, Sighting sighting) {
  latest.round = round_;
  latest.deltas = {};
  RecordRef fresh = pool_.take(sighting.detail);
  codebook_->capture(*world_, sighting, fresh.edit());
  if (!sighting.with_team_components && (fresh->present & team_columns_) != 0) {
    Record& record = fresh.edit();
    codebook_->reshape(record, record.present & ~team_columns_, words_);
    record.words.swap(words_);
    record.present &= ~team_columns_;
    record.disabled &= ~team_columns_;
  }
  if (latest.record && *latest.record == *fresh) return;
  fresh.edit().seal();
  latest.record = std::move(fresh);
}

void WorldHistory::write_delta(BitWriter& bits, const Record& base, const Record& record) {
  Latest& latest = latest_of(record.entity, record.detail, (record.present & team_columns_) != 0);
  auto& known = latest.deltas;
  const auto delta = std::find_if(known.begin(), known.end(),
                                  [&](const Delta& one) { return one.base == &base || one.base == nullptr; });
  if (delta != known.end() && delta->base != nullptr) {
    bits.put(delta->bits, static_cast<int>(std::bit_width(delta->bits)) - 1);
    return;
  }

  invariant(latest.round == round_ && &*latest.record == &record, "a delta leads to this tick's record");
  const std::size_t start = bits.size_bits();
  codebook_->write_delta(bits, base, record, now_, words_);
  const std::size_t count = bits.size_bits() - start;
  if (const auto written = bits.last(count); written && delta != known.end())
    *delta = {&base, *written | std::uint64_t{1} << count};
}

}  // namespace mastaba
