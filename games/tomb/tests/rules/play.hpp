#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/enemies/enemy.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/tests/stages.hpp"

namespace tomb::test {

using mastaba::test::feet_in;

// See `drawn` for the rows. A digit is a spawn where that hero already stands, in control and unshielded.
struct Scene {
  Rows rows;
  ModeId mode = arena_mode;
  bool endless = true;
  Properties properties;
  TuningValues tuning;
  Tick first_tick = 0;
};

// An empty room, 40 tiles wide, with `ground` at the left of its lowest row.
Rows room(std::string ground, int height_tiles = 12);
constexpr int floor_y = 12 * 16;

constexpr Input idle{};
constexpr Input right{.stick_x = Input::full_tilt};
constexpr Input left{.stick_x = -Input::full_tilt};
constexpr Input up{.stick_y = -Input::full_tilt};
constexpr Input down{.stick_y = Input::full_tilt};

// Pressed now, and held from then on.
constexpr Input jump(Input input = {}) {
  input.jump_pressed = input.jump_held = true;
  return input;
}
constexpr Input tap_jump(Input input = {}) {
  input.jump_pressed = true;
  return input;
}
constexpr Input whip(Input input = {}) {
  input.whip_pressed = true;
  return input;
}

// A running game. Whatever takes a hero's number means the first hero without one.
class Play {
 public:
  explicit Play(const Scene& scene);

  // These take effect in the next tick.
  void hold(Input input, int hero = 1, int view_lag_ticks = 0);
  template <class Command>
  void send(const Command& command, EntityId target = world_entity) {
    pending_.push_back(game().command(command, target));
  }

  void run(int ticks = 1);
  void run(Input input, int ticks = 1);
  // How many ticks it took. Throws after 2,000.
  int until(const std::function<bool()>& done);
  int until(std::string_view state_name, int hero = 1);
  int until(std::string_view state_name, EntityId entity);

  // Takes a tick, and gives the new hero's number.
  int join(bool server_bot = false);
  // Changes the world between two ticks, as a rule would.
  void arrange(const std::function<void(ServerContext)>& change);
  // Leaves the hero in mid-air, without the grace of having just left a floor.
  void put(Vec2 feet, Vec2 px_per_tick = {}, int hero = 1);
  void hit(EntityId target, int damage, EntityId attacker = {});

  EntityId id(int hero = 1) const { return heroes_.at(hero - 1); }
  std::vector<EntityId> all(std::string_view archetype) const;
  EntityId the(std::string_view archetype) const { return all(archetype).at(0); }
  std::string_view state(EntityId entity) const { return state_of(world, entity).name; }
  std::string_view state(int hero = 1) const { return state(id(hero)); }
  std::string_view phase() const { return phase_of(world); }
  Vec2 at(int hero = 1) const { return world.position(id(hero)); }
  Vec2 speed(EntityId entity) const { return world.get<Velocity>(entity).px_per_tick; }
  Vec2 speed(int hero = 1) const { return speed(id(hero)); }
  int health(int hero = 1) const { return world.get<Health>(id(hero)).points(); }
  int score(int hero = 1) const { return world.get<Score>(id(hero)).points; }
  bool grounded() const { return world.get<Collider>(id()).on_floor; }
  bool in_wall(int hero = 1) const;
  match::Raid& raid() { return world.get<match::Raid>(match_entity); }

  template <class Event>
  std::vector<Event> heard() const {
    std::vector<Event> found;
    for (const WorldEvent& happened : events) {
      if (const auto opened = game().read<Event>(happened)) found.push_back(*opened);
    }
    return found;
  }
  template <class Event>
  int count() const {
    return static_cast<int>(heard<Event>().size());
  }

  const Stage stage;
  WorldState world;
  std::vector<WorldEvent> events;

 private:
  Scratch scratch_{game()};
  std::vector<WorldCommand> pending_;
  std::vector<EntityId> heroes_;
};

}  // namespace tomb::test
