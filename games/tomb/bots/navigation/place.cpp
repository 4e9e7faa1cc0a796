#include "tomb/bots/navigation/place.hpp"

#include <cstdlib>

#include "mastaba/sim/sweep.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb::navigation {
namespace {

int middle_of_cell(Fixed x) { return x.floor() / place_spacing_px * place_spacing_px + place_spacing_px / 2; }

// It rounds downward, so that a place never promises more height than its hero has.
int bottom_of_cell(Fixed y) {
  return ((y - Fixed::from_raw(1)).floor() / place_spacing_px + 1) * place_spacing_px;
}

Box hero_box(Vec2 feet) { return Box::standing_at(feet, hero::size_px); }

bool tiles_block(const Terrain& terrain, const Box& box, Axis axis, Fixed distance) {
  return sweep({terrain, {}}, box, axis, distance).blocked;
}

bool hangs_free(const Terrain& terrain, const Box& box) {
  return (terrain.under(box) & (solid_tile | spikes_tile)) == 0 && !tiles_block(terrain, box, Axis::Y, 1);
}

std::optional<Place> floor_place(const Stage& stage, Vec2 feet) {
  const int middle = middle_of_cell(feet.x);
  const int neighbour = middle + (feet.x < middle ? -place_spacing_px : place_spacing_px);
  // The last choice is for tiles that do not line up with the places.
  for (const int x : {middle, neighbour, feet.x.round()}) {
    const Place place{.x_px = x, .y_px = feet.y.round()};
    if (can_stand(stage, place.feet())) return place;
  }
  return std::nullopt;
}

std::optional<Place> wall_place(const Terrain& terrain, const Pose& pose) {
  const Place place{.footing = Footing::Wall,
                    .wall_side = static_cast<std::int8_t>(pose.facing),
                    .x_px = pose.feet.x.round(),
                    .y_px = bottom_of_cell(pose.feet.y)};
  const Box box = hero_box(place.feet());
  if (!hangs_free(terrain, box) || !tiles_block(terrain, box, Axis::X, pose.facing)) return std::nullopt;
  return place;
}

std::optional<Place> updraft_place(const Terrain& terrain, const Pose& pose) {
  if ((terrain.under(hero_box(pose.feet)) & updraft_tile) == 0) return std::nullopt;
  const Place place{
      .footing = Footing::Updraft, .x_px = middle_of_cell(pose.feet.x), .y_px = bottom_of_cell(pose.feet.y)};
  const Box box = hero_box(place.feet());
  if (!hangs_free(terrain, box) || (terrain.under(box) & updraft_tile) == 0) return std::nullopt;
  return place;
}

}  // namespace

Pose pose_in(const WorldState& world, EntityId hero) {
  return {.feet = world.position(hero),
          .px_per_tick = world.get<Velocity>(hero).px_per_tick,
          .state = &state_of(world, hero),
          .on_floor = world.get<Collider>(hero).on_floor,
          .facing = world.get<Facing>(hero).sign(),
          .off_centre_px = world.get<Position>(hero).local.x};
}

EntityId holder_in(const WorldState& world, EntityId hero) {
  return &state_of(world, hero) == &hero::flowering ? world.get<hero::Aim>(hero).flower
                                                    : world.get<Position>(hero).parent;
}

std::optional<Place> place_of(const Stage& stage, const Landmarks& landmarks, const Pose& pose) {
  if (pose.state == &hero::blasting || pose.state == &hero::hurt) return std::nullopt;
  if (pose.holder) {
    const Vec2 middle = landmarks[*pose.holder].extent.centre();
    return Place{.footing = pose.state == &hero::flowering ? Footing::Flower : Footing::Carrier,
                 .holder = *pose.holder,
                 .x_px = middle.x.round(),
                 .y_px = middle.y.round()};
  }
  if (pose.on_floor) return floor_place(stage, pose.feet);
  if (pose.state == &hero::sliding) return wall_place(stage.terrain(), pose);
  if (pose.state == &hero::gliding) return updraft_place(stage.terrain(), pose);
  return std::nullopt;
}

bool can_stand(const Stage& stage, Vec2 feet) {
  const Box crouched =
      Box::standing_at(feet, {hero::size_px.x, stage.tuning().section<MoveTuning>().duck_height_px});
  return (stage.terrain().under(crouched) & (solid_tile | spikes_tile)) == 0 &&
         tiles_block(stage.terrain(), crouched, Axis::Y, 1);
}

Vec2 floor_below(const Stage& stage, Vec2 feet) {
  const Terrain& terrain = stage.terrain();
  return feet + Vec2{0, sweep({terrain, {}}, hero_box(feet), Axis::Y, terrain.bounds().max.y).distance};
}

bool is_close(const Place& actual, const Place& wanted) {
  if (actual.footing != wanted.footing || actual.wall_side != wanted.wall_side) return false;
  const int aside_px = std::abs(actual.x_px - wanted.x_px);
  const int above_px = wanted.y_px - actual.y_px;
  switch (actual.footing) {
    case Footing::Floor:
      return above_px == 0 && aside_px <= place_spacing_px;
    case Footing::Wall:
      return aside_px == 0 && above_px >= 0 && above_px <= 2 * place_spacing_px;
    case Footing::Updraft:
      return aside_px <= place_spacing_px && above_px <= 0 && above_px >= -2 * place_spacing_px;
    default:
      return actual == wanted;
  }
}

}  // namespace tomb::navigation
