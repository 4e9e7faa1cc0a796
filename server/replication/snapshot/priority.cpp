#include "server/replication/snapshot/priority.hpp"

namespace mastaba {
namespace {

constexpr std::uint32_t removal_urgency = 8;
constexpr std::uint32_t predicted_removal_rank = 3;

// Zero for an entity that is not essential.
std::uint32_t essential_rank(const WorldState& world, const Viewer& viewer, const WorldHistory::Entry& entry,
                             bool is_held) {
  const EntityId entity = entry.entity;
  if (entity == world_entity || entity == match_entity || entity == viewer.focus) return 4;
  const auto* owner = world.find<Owner>(entity);
  if (owner != nullptr && owner->player == viewer.player) return 3;
  if (!is_shared(world.game(), entry)) return 0;
  return is_held ? 2 : 1;
}

// What an entity's priority grows by in each snapshot that passes it over.
std::uint32_t urgency(const WorldState& world, const Viewer& viewer, const WorldHistory::Entry& entry) {
  if (entry.detail == Detail::Exact) return 16;
  const std::uint32_t weight = world.has<Player>(entry.entity) ? 4 : 1;
  if (!world.alive(viewer.focus)) return weight;
  const Vec2 apart = world.position(entry.entity) - world.position(viewer.focus);
  const Vec2 screen = world.game().definition().view_size;
  return abs(apart.x) * 4 < screen.x && abs(apart.y) * 4 < screen.y ? 3 * weight : weight;
}

}  // namespace

void raise_priority(Baseline::Slot& slot, const WorldHistory::Entry* entry, const WorldState& world,
                    const Viewer& viewer) {
  std::uint32_t rank = slot.may_be_exact ? predicted_removal_rank : 0;
  if (entry != nullptr) rank = essential_rank(world, viewer, *entry, slot.may_be_shared);
  if (rank > 0) {
    slot.priority = essential_priority + rank;
    return;
  }
  slot.priority %= essential_priority;
  slot.priority += entry != nullptr ? urgency(world, viewer, *entry) : removal_urgency;
}

}  // namespace mastaba
