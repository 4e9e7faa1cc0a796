#include <algorithm>

#include "orchard.hpp"

namespace orchard {
namespace {

struct Rules {
  Fixed walk_px_per_tick = 1.75_fx;
  std::int32_t winning_points = 30;

  static constexpr auto describe() {
    return record("rules", field("walk_px_per_tick", &Rules::walk_px_per_tick).tunable(0, 8),
                  field("winning_points", &Rules::winning_points).tunable(1, 1000));
  }
};

struct Variety {
  Fixed px_per_tick;
  int reload_ticks;
  int points;
};
constexpr std::array<Variety, 3> varieties{{{5, 25, 2}, {7, 10, 1}, {3, 45, 5}}};  // by fruit

constexpr Ref gardeners{"gardeners"};
constexpr Ref gates{"gates"};

// Fruit in flight

void burst(Actor self) {
  self.emit(Splat{self.get<Flight>().fruit});
  self.destroy();
}

void hit_hedge(Actor self, const Collided& /*collision*/) { burst(self); }

void hit_gardener(ServerActor self) {
  const ServerContext world = self.world();
  const Flight flight = self.get<Flight>();
  for (const EntityId id : world.all(gardeners)) {
    if (id == flight.thrower || world[id].in(dizzy)) continue;
    if (!box_seen_by(self, world[id]).overlaps(self.box())) continue;
    world[id].change_state(dizzy);
    if (auto* score = world[flight.thrower].find<Score>()) score->add(varieties[slot(flight.fruit)].points);
    burst(self);
    return;
  }
}

const State flying{.name = "Flying", .update = hit_gardener, .handlers = {on<hit_hedge>}};
const Archetype missile{.name = "missile",
                        .components = {Flight{}, Body{{6, 6}}, Velocity{}, Collider{}},
                        .states = {&flying},
                        .timeline = Timeline::Owner};

// Gardeners. What takes an Actor is predicted, and what takes a ServerActor is not.

void throw_fruit(Actor self) {
  auto& basket = self.get<Basket>();
  const Hand hand = self.get<Hand>();
  if (!self.get<Input>().throws || basket.counts[slot(hand.fruit)] == 0 || self.now() < basket.next_throw)
    return;
  const auto thrown = self.spawn(missile, self.position() - Vec2{0, 3});
  if (!thrown) return;
  thrown->get<Flight>() = {hand.fruit, self.id()};
  thrown->get<Velocity>().px_per_tick = hand.aim * varieties[slot(hand.fruit)].px_per_tick;
  --basket.counts[slot(hand.fruit)];
  basket.next_throw = self.now() + varieties[slot(hand.fruit)].reload_ticks;
}

void walk(Actor self) {
  const Input& input = self.get<Input>();
  Fixed speed = self.tuning<Rules>().walk_px_per_tick * std::min<Fixed>(length(input.walk), 1);
  if ((self.world().terrain().under(self.box()) & mud_tile) != 0) speed = speed / 2;
  self.get<Velocity>().px_per_tick = with_length(input.walk, speed);
  if (input.aim != Vec2{}) self.get<Hand>().aim = with_length(input.aim, 1);
  throw_fruit(self);
}

const State walking{.name = "Walking", .update = walk};

void reel(Actor self) {
  self.get<Velocity>() = {};
  if (self.ticks_in_state() >= 40) self.change_state(walking);
}

void enter_by_a_gate(ServerActor self, const Spawned& /*signal*/) {
  const auto all = self.world().all(gates);
  const int chosen = self.world().random().between(0, static_cast<int>(all.size()) - 1);
  self.move_to(self.world()[all[chosen]].position());
}

void equip(Actor player, const Equip& order) { player.get<Hand>().fruit = order.fruit; }

const Service arrival{.handlers = {on<enter_by_a_gate>}};
const Archetype gardener{
    .name = "gardener",
    .components = {Basket{}, Hand{}, Body{{12, 12}}, Velocity{}, Collider{}, PastBoxes{}},
    .services = {&arrival},
    .states = {&walking, &dizzy},
    .refs = {&gardeners},
};

// What a map holds

void yield_fruit(ServerActor self) {
  auto& crop = self.get<Crop>();
  const auto pickers = self.world().near(gardeners, self.box());
  if (self.now() < crop.ripe_at || pickers.empty()) return;
  std::uint8_t& count = self.world()[pickers.front()].get<Basket>().counts[slot(crop.fruit)];
  count = static_cast<std::uint8_t>(std::min(count + 3, 9));
  crop.ripe_at = self.now() + 5 * std::int64_t{ticks_per_second};
}

const Service harvest{.update = yield_fruit};
const Archetype tree{.name = "tree",
                     .components = {Crop{}, Body{{20, 20}}},
                     .services = {&harvest},
                     .placing = Placing::AtPoint};
const Archetype gate{.name = "gate", .refs = {&gates}, .placing = Placing::AtPoint, .reach = Reach::Server};

// The match

void end_play(ServerActor self) { self.world().progress().over = true; }

void wait_for_next_map(ServerActor self) {
  self.world().progress().wants_next_level = self.ticks_in_state() >= 5 * std::int64_t{ticks_per_second};
}

const State over{.name = "Over", .enter = end_play, .update = wait_for_next_map};

void look_for_winner(ServerActor self) {
  const auto has_won = [&](EntityId id) {
    return self.world()[id].get<Score>().points >= self.tuning<Rules>().winning_points;
  };
  if (!self.world().setup().endless && std::ranges::any_of(self.world().all(gardeners), has_won))
    self.change_state(over);
}

const State playing{.name = "Playing", .update = look_for_winner};
const Archetype match{.name = "match", .states = {&playing, &over}, .reach = Reach::Everyone};

}  // namespace

const State dizzy{.name = "Dizzy", .update = reel};

const Game& game() {
  static const Game orchard({
      .name = "orchard",
      .rules_revision = 2,
      .view_size = {480, 270},
      .input = &description_of<Input>(),
      .events = types<Splat>(),
      .tuning = types<Rules>(),
      .commands = {sent_by<equip>(Sender::Player)},
      .player = &gardener,
      .match = &match,
      .archetypes = {&missile, &tree, &gate},
      .systems = {run_behaviour, move_bodies, remember_boxes},
      .modes = {{"pelting", {&gate, &tree}}},
      .tile_classes = {"mud"},
      .maps = map_files(),
  });
  return orchard;
}

}  // namespace orchard
