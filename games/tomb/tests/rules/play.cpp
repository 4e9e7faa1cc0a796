#include "tomb/tests/rules/play.hpp"

#include <stdexcept>

#include "sim/players.hpp"

namespace tomb::test {

Rows room(std::string ground, int height_tiles) {
  Rows rows(height_tiles - 1, std::string(40, ' '));
  ground.resize(40, ' ');
  rows.push_back(std::move(ground));
  return rows;
}

Play::Play(const Scene& scene)
    : stage(*drawn(scene.rows, scene.properties, scene.tuning)),
      world(create_world(stage, {scene.mode, scene.endless}, 1, scene.first_tick)) {
  std::map<char, Vec2> places;
  for (int row = 0; row < std::ssize(scene.rows); ++row) {
    for (int column = 0; column < std::ssize(scene.rows[row]); ++column) {
      const char letter = scene.rows[row][column];
      if (letter >= '1' && letter <= '9') places[letter] = feet_in(column, row);
    }
  }
  if (places.empty()) return;
  for (std::size_t i = 0; i < places.size(); ++i) join();
  if (!scene.endless) until("Playing", match_entity);
  for (const auto& [digit, feet] : places) put(feet, {}, digit - '0');
  run(2);
  events.clear();
}

void Play::hold(Input input, int hero, int view_lag_ticks) {
  send(input, id(hero));
  pending_.back().view_lag_ticks = static_cast<std::uint8_t>(view_lag_ticks);
}

void Play::run(int ticks) {
  for (int i = 0; i < ticks; ++i) step(stage, world, std::exchange(pending_, {}), events, scratch_);
}

void Play::run(Input input, int ticks) {
  hold(input);
  run(ticks);
}

int Play::until(const std::function<bool()>& done) {
  for (int ticks = 0; ticks <= 2000; ++ticks, run()) {
    if (done()) return ticks;
  }
  throw std::runtime_error("waited in vain");
}

int Play::until(std::string_view state_name, int hero) { return until(state_name, id(hero)); }

int Play::until(std::string_view state_name, EntityId entity) {
  return until([&] { return state(entity) == state_name; });
}

int Play::join(bool server_bot) {
  const PlayerId player{.low = heroes_.size() + 1};
  send(Join{player, PlayerName::of("hero " + std::to_string(player.low)), server_bot});
  run();
  heroes_.push_back(find_player(world, player));
  return static_cast<int>(heroes_.size());
}

void Play::arrange(const std::function<void(ServerContext)>& change) {
  Run between(stage, world, events, scratch_);
  between.settle();
  change(ServerContext(between));
  between.settle();
}

void Play::put(Vec2 feet, Vec2 px_per_tick, int hero) {
  arrange([&](ServerContext context) {
    const ServerActor self = context[id(hero)];
    self.change_state(hero::jumping);
    self.get<Position>() = {feet};
    self.get<hero::Grace>() = {};
    self.get<Collider>().on_floor = false;
    self.get<Health>().invulnerable_until = {};
    self.get<PastBoxes>().known_ticks = 0;
    velocity(self) = px_per_tick;
  });
}

void Play::hit(EntityId target, int damage, EntityId attacker) {
  arrange([&](ServerContext context) { context[target].raise(Hit{damage, {}, attacker}); });
}

std::vector<EntityId> Play::all(std::string_view archetype) const {
  std::vector<EntityId> found;
  world.each<>([&](EntityId entity) {
    if (archetype_of(world, entity).name == archetype) found.push_back(entity);
  });
  return found;
}

bool Play::in_wall(int hero) const {
  const Box body = world.box(id(hero));
  for (const EntityId door : all("door")) {
    if (state(door) == "Closed" && body.overlaps(world.box(door))) return true;
  }
  return (stage.terrain().under(body) & solid_tile) != 0;
}

}  // namespace tomb::test
