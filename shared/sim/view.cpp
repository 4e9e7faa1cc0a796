#include "sim/view.hpp"

#include <algorithm>
#include <bit>

#include "sim/invariant.hpp"
#include "sim/visibility.hpp"

namespace mastaba {

EntityId root_of(const WorldState& world, EntityId entity) {
  for (int depth = 0; depth < max_parent_depth; ++depth) {
    const EntityId parent = world.get<Position>(entity).parent;
    if (!world.alive(parent)) break;
    entity = parent;
  }
  return entity;
}

void copy_entity(const WorldState& world, Sighting sighting, ComponentMask seen, WorldState& view) {
  const WorldState::Slot& slot = world.slots()[sighting.entity.index];
  view.restore(sighting.entity);
  for (const int column : ColumnsIn{slot.present & seen}) {
    std::byte* record = view.add(sighting.entity, column, world.bytes(sighting.entity, column));
    if ((slot.disabled & bit_of(column)) != 0) view.set_enabled(sighting.entity, column, false);
    if (sighting.detail == Detail::Rough) world.game().components().types[column].quantise(record);
  }
}

ComponentMask components_seen(std::span<const Description> components, Detail detail) {
  ComponentMask seen = 0;
  for (std::size_t column = 0; column < components.size(); ++column) {
    const Sees who = components[column].sees;
    if (who != Sees::Server && (who != Sees::Owner || detail == Detail::Exact)) seen |= bit_of(column);
  }
  return seen;
}

void ViewIndex::rebuild(const WorldState& world, const Stage* stage) {
  world_ = &world;
  stage_ = stage;
  nodes_.assign(world.slots().size(), {});
  marked_.assign(nodes_.size() / 64 + 1, 0);
  everywhere_.clear();
  has_team_secrets_ = false;
  items_.clear();
  for (std::size_t i = 0; i < nodes_.size(); ++i) nodes_[i].next_in_family = static_cast<std::uint16_t>(i);

  world.each<Behaviour, Position>([&](EntityId entity, const Behaviour& behaviour, const Position& position) {
    const Kind& kind = game_->kind(behaviour.archetype);
    Node& node = nodes_[entity.index];
    node.entity = entity;
    node.reach = kind.archetype->reach;
    node.predicted = kind.archetype->predicted;
    node.shared = kind.shared;
    if (const auto* owner = world.find<Owner>(entity)) node.owner = owner->player;
    if (node.owner != entity && world.alive(node.owner)) {
      node.next_owned = nodes_[node.owner.index].next_owned;
      nodes_[node.owner.index].next_owned = entity.index;
    }
    // Swapping the links of two rings joins them.
    if (position.parent) std::swap(node.next_in_family, nodes_[root_of(world, entity).index].next_in_family);
    if (node.reach == Reach::Everyone || node.reach == Reach::Team) everywhere_.push_back(entity.index);
    if (node.reach == Reach::Team) has_team_secrets_ = true;
    if (node.reach == Reach::Nearby) items_.push_back({entity, world.box(entity)});
  });
  grid_.rebuild(items_);
}

void ViewIndex::mark_family(std::uint16_t member, EntityId player) {
  if ((marked_[member / 64] & bit_of(member % 64)) != 0) return;
  std::uint16_t index = member;
  do {
    const Node& node = nodes_[index];
    const bool own = player && node.owner == player;
    const bool seen = node.reach == Reach::Nearby || node.reach == Reach::Everyone ||
                      node.reach == Reach::Team ||
                      (own && (node.reach == Reach::Owner || index == player.index));
    if (seen) marked_[index / 64] |= bit_of(index % 64);
    index = node.next_in_family;
  } while (index != member);
}

Box ViewIndex::region(const Viewer& viewer) const {
  if (!world_->alive(viewer.focus)) return {};
  const Vec2 half = game_->definition().view_size * 0.5_fx;
  const Vec2 level = world_->get<Extent>(world_entity).size;
  Vec2 centre = world_->box(viewer.focus).centre();
  for (const Axis axis : {Axis::X, Axis::Y}) {
    centre[axis] = std::max(std::min(centre[axis], level[axis] - half[axis]), half[axis]);
  }
  return Box::around(centre, half + Vec2{view_margin_px, view_margin_px});
}

std::span<const Sighting> ViewIndex::visible(const Viewer& viewer) {
  for (const std::uint16_t index : everywhere_) {
    // A family is marked as a whole, so a team's entity must not bring its relatives to other teams.
    const Node& node = nodes_[index];
    if (node.reach == Reach::Everyone || is_insider(*world_, viewer.player, node.entity))
      mark_family(index, viewer.player);
  }
  if (world_->alive(viewer.player)) {
    for (std::uint16_t index = viewer.player.index; index != 0; index = nodes_[index].next_owned) {
      mark_family(index, viewer.player);
    }
  }
  if (world_->alive(viewer.focus)) {
    grid_.visit(region(viewer),
                [&](const SpatialGrid::Item& item) { mark_family(item.entity.index, viewer.player); });
  }

  sightings_.clear();
  for (std::size_t word = 0; word < marked_.size(); ++word) {
    for (std::uint64_t left = marked_[word]; left != 0; left &= left - 1) {
      const Node& node = nodes_[word * 64 + std::countr_zero(left)];
      // This is what Prediction::covers says on the client.
      const bool own = node.owner && node.owner == viewer.player;
      const bool exact =
          own || (node.shared ? static_cast<bool>(viewer.player) : !node.owner && node.predicted);
      sightings_.push_back({node.entity, exact ? Detail::Exact : Detail::Rough});
    }
    marked_[word] = 0;
  }
  keep_secrets(viewer);
  return sightings_;
}

void ViewIndex::keep_secrets(const Viewer& viewer) {
  if (has_team_secrets_) {
    std::erase_if(sightings_, [&](const Sighting& sighting) {
      const EntityId secret = team_secret_of(*world_, sighting.entity);
      return secret && !is_insider(*world_, viewer.player, secret);
    });
  }
  if (game_->definition().visibility.rule != nullptr && !viewer.spectates) {
    invariant(stage_ != nullptr, "a view of a game that hides entities is given the stage");
    std::erase_if(sightings_, [&](const Sighting& sighting) {
      return is_hidden(*stage_, *world_, viewer.player, sighting.entity);
    });
  }
  if (game_->team_columns() == 0 || !world_->alive(viewer.player)) return;
  for (Sighting& sighting : sightings_) {
    const std::uint16_t index = sighting.entity.index;
    const bool has_some = (world_->slots()[index].present & game_->team_columns()) != 0;
    sighting.with_team_components = has_some && is_insider(*world_, viewer.player, sighting.entity);
  }
}

void ViewIndex::fill(const Viewer& viewer, WorldState& view) {
  const ComponentMask rough = components_seen(game_->components().types, Detail::Rough);
  const ComponentMask exact = components_seen(game_->components().types, Detail::Exact);
  view.clear();
  view.set_tick(world_->tick());
  for (const Sighting& sighting : visible(viewer)) {
    const ComponentMask withheld = sighting.with_team_components ? 0 : game_->team_columns();
    copy_entity(*world_, sighting, (sighting.detail == Detail::Exact ? exact : rough) & ~withheld, view);
  }
}

}  // namespace mastaba
