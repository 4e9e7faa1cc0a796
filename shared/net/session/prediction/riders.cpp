#include "net/session/prediction/riders.hpp"

#include <cmath>

namespace mastaba {
namespace {

constexpr double error_kept_per_tick = 0.75;  // a sixth is left after 100 ms

}  // namespace

void Riders::note_past(const WorldState& drawn, const Predictor& predictor) {
  drawn.each<Position>([&](EntityId entity, const Position& position) {
    if (position.parent && predictor.predicts(position.parent) && !predictor.predicts(entity)) {
      riders_.try_emplace(entity, Rider{.continuity = Continuity::of(drawn, entity)});
    }
  });
  std::erase_if(riders_, [&](const auto& entry) {
    const auto& [entity, rider] = entry;
    return !drawn.alive(entity) || rider.continuity.is_broken_in(drawn, entity);
  });
  for (auto& [entity, rider] : riders_) rider.past = drawn.position(entity);
}

void Riders::ease(double view_tick, WorldState& drawn) {
  const double kept = std::pow(error_kept_per_tick, view_tick - eased_at_tick_);
  eased_at_tick_ = view_tick;
  for (auto& [entity, rider] : riders_) {
    if (!drawn.alive(entity)) continue;  // a predicted entity has taken its slot
    auto& position = drawn.get<Position>(entity);
    const Vec2 carried = drawn.position(entity) - rider.past;
    if (position.parent != rider.carrier) rider.error += rider.carried - carried;
    rider.error = blend({}, rider.error, kept);
    rider.carrier = position.parent;
    rider.continuity = Continuity::of(drawn, entity);
    rider.carried = carried;
    position.local += rider.error;
  }
  std::erase_if(riders_, [](const auto& entry) {
    const Rider& rider = entry.second;
    return !rider.carrier && length(rider.error).round() == 0;
  });
}

}  // namespace mastaba
