#include "tomb/bots/navigation/landmarks.hpp"

#include <algorithm>

#include "mastaba/sim/step.hpp"

namespace tomb::navigation {
namespace {

Box extent_of(const WorldState& world, EntityId entity) {
  const auto* route = world.find<props::Route>(entity);
  if (route == nullptr) return world.box(entity);
  Box extent = Box::standing_at(route->origin, world.get<Body>(entity).size);
  for (const Axis axis : {Axis::X, Axis::Y}) {
    (route->travel_px[axis] < 0 ? extent.min : extent.max)[axis] += route->travel_px[axis];
  }
  return extent;
}

}  // namespace

Landmarks::Landmarks(const Stage& stage) : world_(create_world(stage, {.mode = raid_mode}, 0)) {
  const std::array kinds{&props::spawn,     &props::platform, &props::flower,       &props::ankh,
                         &props::relic,     &props::door,     &props::checkpoint,   &props::exit,
                         &props::lesson,    &props::gate,     &props::floor_switch, &props::sun_altar,
                         &props::moon_altar};
  std::vector<SpatialGrid::Item> items;
  world_.each<Behaviour>([&](EntityId entity, const Behaviour& /*behaviour*/) {
    const Archetype* archetype = &archetype_of(world_, entity);
    if (std::ranges::find(kinds, archetype) == kinds.end()) return;
    all_.push_back({entity, archetype, extent_of(world_, entity)});
    if (archetype != &props::spawn) items.push_back({entity, all_.back().extent});
  });
  grid_.rebuild(items);

  // The world is held while the hero joins, so that no system runs and nothing moves or is touched.
  const WorldCommand join = stage.game().command(Join{.id = {1, 1}});
  std::vector<WorldEvent> unheard;
  Scratch scratch(stage.game());
  world_.get<Clock>(world_entity).held = true;
  step(stage, world_, {&join, 1}, unheard, scratch);
  world_.get<Clock>(world_entity) = {};
  world_.set_tick(0);
  world_.each<Player>([&](EntityId hero, const Player& /*only*/) { hero_ = hero; });
}

std::vector<LandmarkId> Landmarks::of_kind(const Archetype& archetype) const {
  std::vector<LandmarkId> found;
  for (std::size_t id = 0; id < all_.size(); ++id) {
    if (all_[id].archetype == &archetype) found.push_back(static_cast<LandmarkId>(id));
  }
  return found;
}

std::optional<LandmarkId> Landmarks::of_entity(EntityId entity) const {
  const auto found = std::ranges::lower_bound(all_, entity, {}, &Landmark::entity);
  if (found == all_.end() || found->entity != entity) return std::nullopt;
  return static_cast<LandmarkId>(found - all_.begin());
}

Channels Landmarks::channel_of(LandmarkId id) const {
  if (const auto* gate = find<props::Gate>(id)) return Channels{1} << gate->channel;
  if (const auto* plate = find<props::Switch>(id)) return Channels{1} << plate->channel;
  return 0;
}

std::vector<LandmarkId> Landmarks::switches_of(Channels channels) const {
  std::vector<LandmarkId> found = of_kind(props::floor_switch);
  std::erase_if(found, [&](LandmarkId id) { return (channel_of(id) & channels) == 0; });
  return found;
}

void Landmarks::near(const Box& region, std::vector<LandmarkId>& found) const {
  found.clear();
  grid_.visit(region, [&](const SpatialGrid::Item& item) { found.push_back(*of_entity(item.entity)); });
  std::ranges::sort(found);
}

}  // namespace tomb::navigation
