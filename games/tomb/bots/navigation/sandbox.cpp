#include "tomb/bots/navigation/sandbox.hpp"

#include <algorithm>
#include <bit>

#include "tomb/bots/navigation/program.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"

namespace tomb::navigation {
namespace {

// The indices are low because each tick walks all slots. A prop's generation is its landmark plus one.
constexpr EntityId stand_in{2, 1};
constexpr EntityId stand_in_whip{3, 1};
constexpr std::size_t first_prop_slot = 4;

constexpr Fixed regather_px = 16;
constexpr Fixed gather_px = 40;

LandmarkId landmark_of(EntityId prop) { return static_cast<LandmarkId>(prop.generation - 1); }

void copy_entity(const WorldState& source, EntityId original, WorldState& world, EntityId copy) {
  const WorldState::Slot& slot = source.slots()[original.index];
  world.restore(copy);
  for (ComponentMask left = slot.present; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    world.add(copy, column, source.bytes(original, column));
    if ((slot.disabled & bit_of(column)) != 0) world.set_enabled(copy, column, false);
  }
}

void put_in_state(WorldState& world, EntityId entity, const State& state) {
  auto& behaviour = world.get<Behaviour>(entity);
  const Kind& kind = world.game().kind(behaviour.archetype);
  const auto& states = kind.archetype->states;
  behaviour.state = kind.states[std::ranges::find(states, &state) - states.begin()];
}

}  // namespace

Sandbox::Sandbox(const Stage& stage, const Landmarks& landmarks)
    : stage_(&stage), landmarks_(&landmarks), world_(stage.game()), scratch_(stage.game()) {
  const WorldState& first = landmarks.first_world();
  copy_entity(first, world_entity, world_, world_entity);
  copy_entity(first, match_entity, world_, match_entity);
  put_in_state(world_, match_entity, match::playing);
  copy_entity(first, first.get<Parts>(landmarks.first_hero()).entities.items[0], world_, stand_in_whip);
  world_.get<Owner>(stand_in_whip).player = stand_in;
  world_.get<Position>(stand_in_whip).parent = stand_in;
}

void Sandbox::begin(const WorldState& source, EntityId hero, int relics, PlayTick moment) {
  relics_ = relics;
  doors_met_ = {};
  lowered_gates_.clear();
  world_.set_tick(moment.count);
  for (std::size_t slot = first_prop_slot; slot < world_.slots().size(); ++slot)
    world_.destroy(world_.id_at(slot));
  copy_entity(source, hero, world_, stand_in);
  world_.get<Owner>(stand_in).player = stand_in;
  world_.get<Parts>(stand_in).entities.items[0] = stand_in_whip;
  world_.get<Health>(stand_in).lost_points = 0;
}

void Sandbox::start_at(const Place& place, const Situation& situation, PlayTick moment) {
  begin(landmarks_->first_world(), landmarks_->first_hero(), situation.relics, moment);
  put_in_state(world_, stand_in, hero::jumping);
  world_.add(stand_in, stage_->tuning().first_value<Health>(hero::archetype));
  world_.get<hero::Untaught>(stand_in).moves = situation.untaught;
  world_.get<hero::Boost>(stand_in).is_burdened = situation.is_burdened;

  Position start{place.feet()};
  if (place.footing == Footing::Carrier) {
    lowered_gates_.push_back(place.holder);
    const auto* route = landmarks_->find<props::Route>(place.holder);
    gather_props(route != nullptr ? route->place_at(moment) : (*landmarks_)[place.holder].extent.feet());
    start = {{0, -landmarks_->find<Body>(place.holder)->size.y}, entity_of(place.holder)};
    if (!start.parent) start = {place.feet()};
  } else {
    gather_props(place.feet());
  }
  world_.get<Position>(stand_in) = start;
  if ((stage_->terrain().under(box()) & solid_tile) != 0) {
    world_.get<Body>(stand_in).size.y = stage_->tuning().section<MoveTuning>().duck_height_px;
  }
  // The rules themselves put it in the state that goes with the place.
  for (int tick = 0; tick < 2; ++tick) advance(hold_on(place, pose()));
  if (place.footing == Footing::Wall || place.footing == Footing::Updraft)
    world_.get<Position>(stand_in) = start;
}

void Sandbox::start_from(const WorldState& view, EntityId hero, int relics) {
  begin(view, hero, relics, view.now());
  view.each<props::Gate, Obstacle>(
      [&](EntityId gate, const props::Gate& /*any*/, const Obstacle& /*closed*/) {
        const std::optional<LandmarkId> id = landmarks_->of_entity(gate);
        if (id && view.enabled<Obstacle>(gate)) lowered_gates_.push_back(*id);
      });
  const Vec2 feet = view.position(hero);
  gather_props(feet);
  auto& position = world_.get<Position>(stand_in);
  position.parent = entity_of(landmarks_->of_entity(position.parent));
  if (!position.parent) position.local = feet;
  auto& aim = world_.get<hero::Aim>(stand_in);
  aim.flower = entity_of(landmarks_->of_entity(aim.flower));
}

void Sandbox::advance(const Input& input) {
  ++ticks_run_;
  events_.clear();
  predict(*stage_, world_, {.target = stand_in, .payload = Payload::of(input)}, events_, scratch_);
  const Vec2 feet = world_.position(stand_in);
  if (abs(feet.x - gathered_at_.x) > regather_px || abs(feet.y - gathered_at_.y) > regather_px)
    gather_props(feet);
}

Pose Sandbox::pose() const {
  Pose pose = pose_in(world_, stand_in);
  if (const EntityId holder = holder_in(world_, stand_in)) pose.holder = landmark_of(holder);
  return pose;
}

Box Sandbox::box() const { return world_.box(stand_in); }

bool Sandbox::was_hurt() const { return world_.get<Health>(stand_in).lost_points > 0; }

void Sandbox::gather_props(Vec2 feet) {
  gathered_at_ = feet;
  landmarks_->near(Box::standing_at(feet, hero::size_px).grown({gather_px, gather_px}), nearby_);
  for (std::size_t slot = first_prop_slot; slot < world_.slots().size(); ++slot) {
    const EntityId prop = world_.id_at(slot);
    if (!std::ranges::binary_search(nearby_, landmark_of(prop))) world_.destroy(prop);
  }
  for (const LandmarkId id : nearby_) {
    const Archetype* kind = (*landmarks_)[id].archetype;
    if (kind == &props::door) {
      const int lock = landmarks_->find<props::Lock>(id)->relics;
      if (relics_ >= lock) {
        doors_met_.least = std::max(doors_met_.least, lock);
        continue;
      }
      doors_met_.most = std::min(doors_met_.most, lock - 1);
    }
    const bool is_lowered = kind == &props::gate && std::ranges::count(lowered_gates_, id) > 0;
    const bool moves_heroes = kind == &props::door || kind == &props::platform || kind == &props::flower;
    if ((is_lowered || moves_heroes) && !entity_of(id)) bring(id);
  }
}

void Sandbox::bring(LandmarkId id) {
  std::size_t slot = first_prop_slot;
  while (slot < world_.slots().size() && world_.slots()[slot].alive) ++slot;
  const EntityId prop{static_cast<std::uint16_t>(slot), static_cast<std::uint16_t>(id + 1)};
  copy_entity(landmarks_->first_world(), (*landmarks_)[id].entity, world_, prop);
  if (const auto* route = world_.find<props::Route>(prop)) {
    world_.get<Position>(prop).local = route->place_at(world_.now());
  }
}

EntityId Sandbox::entity_of(std::optional<LandmarkId> id) const {
  for (std::size_t slot = first_prop_slot; slot < world_.slots().size(); ++slot) {
    if (world_.slots()[slot].alive && landmark_of(world_.id_at(slot)) == id) return world_.id_at(slot);
  }
  return {};
}

}  // namespace tomb::navigation
