#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "mastaba/sim/step.hpp"
#include "mastaba/tools/circles.hpp"
#include "mastaba/tools/math.hpp"
#include "mastaba/tools/paths.hpp"
#include "mastaba/tools/rays.hpp"
#include "tests/support/property.hpp"
#include "tests/support/worlds.hpp"

namespace mastaba::test {

using Real = long double;

inline Real real(Fixed value) { return static_cast<Real>(value.raw()) / Fixed::raw_one; }
inline Real distance(Vec2 a, Vec2 b) { return std::hypot(real(a.x) - real(b.x), real(a.y) - real(b.y)); }

// Inside a property.
inline Random any_random() { return {static_cast<std::uint64_t>(any_from(0, 1 << 30))}; }

inline Fixed fixed_between(Random& random, Fixed low, Fixed high) {
  return Fixed::from_raw(random.between(static_cast<int>(low.raw()), static_cast<int>(high.raw())));
}
inline Vec2 point_between(Random& random, Fixed low, Fixed high) {
  return {fixed_between(random, low, high), fixed_between(random, low, high)};
}
// Of any magnitude, and often at an end of the range.
inline Fixed any_fixed(Random& random) {
  if (random.one_in(8)) return random.one_in(2) ? 1 << 20 : -(1 << 20);
  const auto bits = static_cast<std::int32_t>(random.next());
  return Fixed::from_raw(bits >> random.between(0, 31));
}
inline Vec2 any_vec(Random& random) { return {any_fixed(random), any_fixed(random)}; }

inline Rows open_rows(int columns, int rows) { return Rows(rows, std::string(columns, '.')); }
inline Rows scattered_rows(Random& random, int side, int one_wall_in) {
  Rows rows = open_rows(side, side);
  for (std::string& row : rows) {
    for (char& cell : row) cell = random.one_in(one_wall_in) ? '#' : '.';
  }
  return rows;
}
inline Terrain terrain_of(const Rows& rows) { return {level_from(rows), {}}; }

// The distance from a point to the nearest solid tile, up to 32 px.
inline Real clearance(const Terrain& terrain, Vec2 point) {
  const Real x = real(point.x);
  const Real y = real(point.y);
  Real least = 32;
  for (int row = point.y.floor() / 16 - 2; row <= point.y.floor() / 16 + 2; ++row) {
    for (int column = point.x.floor() / 16 - 2; column <= point.x.floor() / 16 + 2; ++column) {
      if ((terrain.at(column, row) & solid_tile) == 0) continue;
      least = std::min(least, std::hypot(x - std::clamp<Real>(x, column * 16, column * 16 + 16),
                                         y - std::clamp<Real>(y, row * 16, row * 16 + 16)));
    }
  }
  return least;
}

struct NoInput {
  bool pressed = false;

  static constexpr auto describe() {
    return component("no_input", Sees::Owner, field("pressed", &NoInput::pressed));
  }
};

// The contacts that an entity has heard.
struct Heard {
  std::int32_t count = 0;
  EntityId other;
  Vec2 normal;
  Fixed speed;

  static constexpr auto describe() {
    return component("heard", Sees::Owner, field("count", &Heard::count), field("other", &Heard::other),
                     field("normal", &Heard::normal), field("speed", &Heard::speed));
  }
};

inline void hear(Actor self, const circles::Contact& contact) {
  auto& heard = self.get<Heard>();
  heard = {heard.count + 1, contact.other, contact.normal, contact.speed_px_per_tick};
}

inline constexpr Ref things{"things"};
inline const Service hearing{.handlers = {on<hear>}};
inline const Archetype crate{
    .name = "crate", .components = {Body{{16, 16}}, Velocity{}, PastBoxes{}}, .refs = {&things}};
inline const Archetype ball{.name = "ball",
                            .components = {Body{}, Velocity{}, circles::Round{}, Heard{}},
                            .services = {&hearing},
                            .refs = {&things}};

inline const Game& round_game() {
  static const Game game({.name = "round",
                          .input = &description_of<NoInput>(),
                          .player = &crate,
                          .archetypes = {&ball},
                          .systems = {circles::move_boxes, circles::move, remember_boxes}});
  return game;
}

// A world to put bodies in.
struct Table {
  explicit Table(const Rows& rows, const Game& game = round_game())
      : stage(game, level_from(rows)), world(create_world(stage, {}, 1)), scratch(game) {}

  EntityId add(Vec2 centre, Fixed radius, Vec2 px_per_tick = {}, circles::Round round = {}) {
    const EntityId entity = Run(stage, world, events, scratch).create(ball, centre + Vec2{0, radius});
    world.get<Body>(entity).size = {radius * 2, radius * 2};
    world.get<circles::Round>(entity) = round;
    velocity(entity) = px_per_tick;
    return entity;
  }
  EntityId add_crate(Vec2 centre) {
    return Run(stage, world, events, scratch).create(crate, centre + Vec2{0, 8});
  }
  void tick(int count = 1) {
    for (int done = 0; done < count; ++done) step(stage, world, {}, events, scratch);
  }
  // Calls rule(actor) as a system would.
  template <class Rule>
  auto as(EntityId entity, Rule rule) {
    Run run(stage, world, events, scratch);
    run.settle();
    return rule(ServerActor(run, entity));
  }

  Vec2 centre(EntityId entity) const { return world.box(entity).centre(); }
  Real radius(EntityId entity) const { return real(world.get<Body>(entity).size.x) / 2; }
  Vec2& velocity(EntityId entity) { return world.get<Velocity>(entity).px_per_tick; }
  const Heard& heard(EntityId entity) const { return world.get<Heard>(entity); }
  Real overlap(EntityId a, EntityId b) const {
    return radius(a) + radius(b) - distance(centre(a), centre(b));
  }

  Stage stage;
  WorldState world;
  Scratch scratch;
  std::vector<WorldEvent> events;
};

}  // namespace mastaba::test
