#include "sim/view.hpp"

#include <algorithm>
#include <bit>

namespace mastaba {
namespace {

EntityId root_of(const WorldState& world, EntityId entity) {
  for (int depth = 0; depth < max_parent_depth; ++depth) {
    const EntityId parent = world.get<Position>(entity).parent;
    if (!world.alive(parent)) break;
    entity = parent;
  }
  return entity;
}

}  // namespace

void copy_entity(const WorldState& world, Sighting sighting, ComponentMask seen, WorldState& view) {
  const WorldState::Slot& slot = world.slots()[sighting.entity.index];
  view.restore(sighting.entity);
  for (const int column : ColumnsIn{slot.present & seen}) {
    std::byte* record = view.add(sighting.entity, column, world.bytes(sighting.entity, column));
    if ((slot.disabled & bit_of(column)) != 0) view.set_enabled(sighting.entity, column, false);
    if (sighting.detail == Detail::Exact) continue;
    for (const Field& field : world.game().components().types[column].fields) {
      if (field.wire_step != 1) field.write(record, field.quantised(field.read(record)));
    }
  }
}

ComponentMask components_seen(std::span<const Description> components, Detail detail) {
  ComponentMask seen = 0;
  for (std::size_t column = 0; column < components.size(); ++column) {
    const Sees who = components[column].sees;
    if (who == Sees::Everyone || (who == Sees::Owner && detail == Detail::Exact)) seen |= bit_of(column);
  }
  return seen;
}

void ViewIndex::rebuild(const WorldState& world) {
  world_ = &world;
  nodes_.assign(world.slots().size(), {});
  marked_.assign(nodes_.size() / 64 + 1, 0);
  everywhere_.clear();
  items_.clear();
  for (std::size_t i = 0; i < nodes_.size(); ++i) nodes_[i].next_in_family = static_cast<std::uint16_t>(i);

  world.each<Behaviour, Position>([&](EntityId entity, const Behaviour& behaviour, const Position& position) {
    const Archetype& archetype = game_->archetype(behaviour.archetype);
    Node& node = nodes_[entity.index];
    node.entity = entity;
    node.reach = archetype.reach;
    node.predicted = archetype.predicted;
    if (const auto* owner = world.find<Owner>(entity)) node.owner = owner->player;
    if (node.owner != entity && world.alive(node.owner)) {
      node.next_owned = nodes_[node.owner.index].next_owned;
      nodes_[node.owner.index].next_owned = entity.index;
    }
    // Swapping the links of two rings joins them.
    if (position.parent) std::swap(node.next_in_family, nodes_[root_of(world, entity).index].next_in_family);
    if (node.reach == Reach::Everyone) everywhere_.push_back(entity.index);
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
  for (const std::uint16_t index : everywhere_) mark_family(index, viewer.player);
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
      // As in prediction, what has an owner is predicted by that owner alone.
      const bool exact = node.owner ? node.owner == viewer.player : node.predicted;
      sightings_.push_back({node.entity, exact ? Detail::Exact : Detail::Rough});
    }
    marked_[word] = 0;
  }
  return sightings_;
}

void ViewIndex::fill(const Viewer& viewer, WorldState& view) {
  const ComponentMask rough = components_seen(game_->components().types, Detail::Rough);
  const ComponentMask exact = components_seen(game_->components().types, Detail::Exact);
  view.clear();
  view.set_tick(world_->tick());
  for (const Sighting& sighting : visible(viewer)) {
    copy_entity(*world_, sighting, sighting.detail == Detail::Exact ? exact : rough, view);
  }
}

}  // namespace mastaba
