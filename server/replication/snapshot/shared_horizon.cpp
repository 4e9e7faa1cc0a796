#include "server/replication/snapshot/shared_horizon.hpp"

#include <algorithm>

namespace mastaba {
namespace {

// Between these two the horizon stands still, so that an entity does not keep changing its timeline.
constexpr std::size_t crowded_bytes = 700;
constexpr std::size_t calm_bytes = 500;
constexpr int calm_snapshots_to_grow = 15;

}  // namespace

std::span<const Sighting> SharedHorizon::limit(const WorldState& world, const Viewer& viewer,
                                               std::span<const Sighting> sightings) {
  const Game& game = world.game();
  if (!game.has_shared_timeline() || !world.alive(viewer.player)) return sightings;
  ranked_.clear();
  for (std::size_t place = 0; place < sightings.size(); ++place) {
    const EntityId entity = sightings[place].entity;
    const auto* owner = world.find<Owner>(entity);
    const bool is_own = owner != nullptr && owner->player == viewer.player;
    if (is_own || !game.kind(world.get<Behaviour>(entity).archetype).shared) continue;
    ranked_.emplace_back(
        raw_length_squared(world.position(root_of(world, entity)) - world.position(viewer.player)), place);
  }
  wanted_ = ranked_.size();
  if (wanted_ <= most_) return sightings;

  // A family has one distance, so cutting by distance never parts an entity from its parts.
  std::ranges::nth_element(ranked_, ranked_.begin() + static_cast<std::ptrdiff_t>(most_));
  const std::uint64_t horizon = ranked_[most_].first;
  limited_.assign(sightings.begin(), sightings.end());
  for (const auto& [distance, place] : ranked_) {
    if (distance >= horizon) limited_[place].detail = Detail::Rough;
  }
  return limited_;
}

void SharedHorizon::adapt(std::size_t used_bytes, std::size_t left_out) {
  if (used_bytes > crowded_bytes || left_out > 0) {
    const std::size_t sent = std::min(most_, wanted_);
    most_ = sent - std::min(sent, left_out + 1);
  }
  calm_snapshots_ = used_bytes < calm_bytes && left_out == 0 ? calm_snapshots_ + 1 : 0;
  if (calm_snapshots_ < calm_snapshots_to_grow) return;
  calm_snapshots_ = 0;
  most_ = wanted_ <= most_ ? max_entities : most_ + 1;
}

}  // namespace mastaba
