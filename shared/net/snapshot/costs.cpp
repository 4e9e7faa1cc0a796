#include "net/snapshot/costs.hpp"

#include <algorithm>

#include "sim/invariant.hpp"

namespace mastaba {

void SnapshotCosts::set_names(const GameDescription& game) {
  if (std::ranges::equal(archetypes_, game.archetypes, {}, {}, &GameDescription::FirstValues::archetype) &&
      std::ranges::equal(components_, game.components, {}, {}, &Description::name))
    return;
  archetypes_.clear();
  for (const GameDescription::FirstValues& first : game.archetypes) archetypes_.push_back(first.archetype);
  components_.clear();
  for (const Description& type : game.components) components_.push_back(type.name);
  bits_ = std::vector<std::atomic<std::uint64_t>>(archetypes_.size() * components_.size());
  other_bits_ = 0;
}

void SnapshotCosts::add(ArchetypeId archetype, std::size_t column, std::size_t bits) {
  const auto number = static_cast<std::size_t>(archetype);
  invariant(number < archetypes_.size() && column < components_.size(),
            "costs are counted under the names of their codebook");
  bits_[number * components_.size() + column] += weight_ * bits;
  message_component_bits_ += bits;
}

void SnapshotCosts::add_message(std::size_t bytes) {
  other_bits_ += weight_ * (8 * bytes - std::min(8 * bytes, message_component_bits_));
  message_component_bits_ = 0;
}

std::vector<SnapshotCosts::Row> SnapshotCosts::rows() const {
  std::vector<Row> found;
  for (std::size_t cell = 0; cell < bits_.size(); ++cell) {
    const std::uint64_t bits = bits_[cell];
    if (bits == 0) continue;
    found.push_back({archetypes_[cell / components_.size()], components_[cell % components_.size()],
                     static_cast<double>(bits) / 8});
  }
  return found;
}

}  // namespace mastaba
