#include "mastaba/sim/physics.hpp"

#include <algorithm>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/sweep.hpp"

namespace mastaba {
namespace {

// The obstacles that one body can meet in one tick. Most meet none, and then this costs nothing to make.
class Blocks {
 public:
  Blocks(Context world, const Box& box, Vec2 motion) {
    const Box reach = box.grown({abs(motion.x) + 16, abs(motion.y) + 16});
    for (const EntityId entity : world.near(obstacle_ref, reach)) {
      const Actor other = world[entity];
      if (!found_) found_.emplace();
      if (other.enabled<Obstacle>()) found_->push({entity, other.box(), other.get<Obstacle>().one_way});
    }
  }

  std::span<const Block> all() const {
    return found_ ? std::span(found_->begin(), found_->end()) : std::span<const Block>();
  }

 private:
  std::optional<List<Block, 16>> found_;
};

// A rider follows the obstacle under it even into a wall. This repeats that move with collisions.
Box redo_carry(Actor self, Box box, const Surroundings& surroundings) {
  const Obstacle* carrier = self.world()[self.get<Position>().parent].find<Obstacle>();
  if (carrier == nullptr) return box;
  box = box.moved(Vec2{} - carrier->moved_px);
  return box.moved(slide(surroundings, box, carrier->moved_px).moved);
}

// A rising obstacle may have passed the feet of a body that was above it.
Box lift_onto_risen(Context world, Box box, const Surroundings& surroundings) {
  for (const Block& block : surroundings.blocks) {
    const Fixed sunk = box.max.y - block.box.min.y;
    if (sunk <= 0 || sunk > -world[block.entity].get<Obstacle>().moved_px.y) continue;
    if (!box.overlaps_on(Axis::X, block.box)) continue;
    box = box.moved({0, sweep(surroundings, box, Axis::Y, -sunk).distance});
  }
  return box;
}

void move_collider(Actor self, Vec2& velocity, Collider& collider) {
  const Context world = self.world();
  const Box start = self.box();
  const Blocks blocks(world, start, velocity);
  const Surroundings surroundings{world.terrain(), blocks.all(), collider.through_one_way};

  Box box = redo_carry(self, start, surroundings);
  if (velocity.y >= 0 && !collider.through_one_way) box = lift_onto_risen(world, box, surroundings);
  const Slide result = slide(surroundings, box, velocity, collider.corner_px);
  auto& position = self.get<Position>();
  position.local += box.min - start.min + result.moved;

  const bool on_floor = result.y.blocked && velocity.y > 0;
  const EntityId carrier = on_floor ? result.y.blocker : EntityId{};
  if (position.parent != carrier) self.attach_to(carrier);
  if (result.x.blocked) {
    self.raise(Collided{Axis::X, velocity.x});
    velocity.x = 0;
  }
  if (result.y.blocked) {
    if (!on_floor || !collider.on_floor) self.raise(Collided{Axis::Y, velocity.y});
    velocity.y = 0;
  }
  collider.on_floor = on_floor;
}

}  // namespace

void apply_gravity(Context world) {
  world.each<Gravity, Velocity>([](Actor self, const Gravity& gravity, Velocity& velocity) {
    const auto& fall = self.access<Fall>();
    Fixed& speed = velocity.px_per_tick.y;
    speed = std::min({speed + gravity.px_per_tick2 * fall.gravity_scale, gravity.max_fall_px_per_tick,
                      fall.max_px_per_tick});
  });
}

void apply_friction(Context world) {
  world.each<Friction, Velocity>([](Actor /*self*/, const Friction& friction, Velocity& velocity) {
    for (const Axis axis : {Axis::X, Axis::Y}) {
      velocity.px_per_tick[axis] = approach(velocity.px_per_tick[axis], 0, friction.px_per_tick2[axis]);
    }
  });
}

void move_bodies(Context world) {
  world.each<Velocity, Position>([](Actor self, Velocity& velocity, Position& position) {
    if (self.enabled<Collider>()) {
      move_collider(self, velocity.px_per_tick, self.get<Collider>());
    } else {
      position.local += velocity.px_per_tick;
    }
  });
}

namespace physics {

void move_obstacle(Actor self, Vec2 place) {
  self.get<Obstacle>().moved_px = place - self.position();
  self.move_to(place);
}

bool blocked(Actor self, const Box& box, Axis axis, Fixed distance) {
  const Blocks blocks(self.world(), box, along(axis, distance));
  const auto* collider = self.find<Collider>();
  const bool through_one_way = collider != nullptr && collider->through_one_way;
  return sweep({self.world().terrain(), blocks.all(), through_one_way}, box, axis, distance).blocked;
}

bool blocked(Actor self, Axis axis, Fixed distance) { return blocked(self, self.box(), axis, distance); }

}  // namespace physics
}  // namespace mastaba
