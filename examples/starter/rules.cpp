// What takes an Actor runs on the server and is predicted by clients. What takes a ServerActor is the
// server's alone.

#include <algorithm>

#include "game.hpp"

namespace starter_game {
namespace {

// A tuning file can change these without a new build.
struct Rules {
  Fixed run_px_per_tick = 2;
  std::int32_t coin_return_ticks = 4 * ticks_per_second;
  std::int32_t winning_points = 15;

  static constexpr auto describe() {
    return record("rules", field("run_px_per_tick", &Rules::run_px_per_tick).tunable(0, 8),
                  field("coin_return_ticks", &Rules::coin_return_ticks).tunable(1, 3600),
                  field("winning_points", &Rules::winning_points).tunable(1, 1000));
  }
};

constexpr Ref runners{"runners"};
constexpr Ref starts{"starts"};

// A player

void run(Actor self) {
  const Vec2 way = self.get<Input>().run;
  const Fixed speed = self.tuning<Rules>().run_px_per_tick * std::min<Fixed>(length(way), 1);
  self.get<Velocity>().px_per_tick = with_length(way, speed);
}

void go_to_a_start(ServerActor self, const Spawned& /*signal*/) {
  const auto all = self.world().all(starts);
  const int chosen = self.world().random().between(0, static_cast<int>(all.size()) - 1);
  self.move_to(self.world()[all[chosen]].position());
}

const State running{.name = "Running", .update = run};
const Service arrival{.handlers = {on<go_to_a_start>}};
const Archetype runner{.name = "runner",
                       .components = {Body{{12, 12}}, Velocity{}, Collider{}},
                       .services = {&arrival},
                       .states = {&running},
                       .refs = {&runners}};

// What a map holds. An object's class in Tiled is the name of its archetype.

void pay_a_runner(ServerActor self) {
  const auto takers = self.world().near(runners, self.box());
  if (self.now() < self.get<Coin>().back_at || takers.empty() || self.world().progress().over) return;
  self.world()[takers.front()].get<Score>().add(1);
  self.get<Coin>().back_at = self.now() + self.tuning<Rules>().coin_return_ticks;
}

const Service payment{.update = pay_a_runner};
const Archetype gold_coin{.name = "coin",
                          .components = {Coin{}, Body{{10, 10}}},
                          .services = {&payment},
                          .placing = Placing::AtPoint};
const Archetype start{
    .name = "start", .refs = {&starts}, .placing = Placing::AtPoint, .reach = Reach::Server};

// The match

void end_play(ServerActor self) { self.world().progress().over = true; }

void wait_for_next_map(ServerActor self) {
  self.world().progress().wants_next_level = self.ticks_in_state() >= 5 * std::int64_t{ticks_per_second};
}

const State over{.name = "Over", .enter = end_play, .update = wait_for_next_map};

void look_for_winner(ServerActor self) {
  if (self.world().setup().endless) return;
  for (const EntityId id : self.world().all(runners)) {
    if (self.world()[id].get<Score>().points >= self.tuning<Rules>().winning_points)
      return self.change_state(over);
  }
}

const State playing{.name = "Playing", .update = look_for_winner};
const Archetype match{.name = "match", .states = {&playing, &over}, .reach = Reach::Everyone};

}  // namespace

const Game& game() {
  static const Game defined({
      .name = "starter",
      .rules_revision = 1,  // Raise it when a release changes what the rules do.
      .view_size = {480, 270},
      .input = &description_of<Input>(),
      .tuning = types<Rules>(),
      .player = &runner,
      .match = &match,
      .archetypes = {&gold_coin, &start},
      .systems = {run_behaviour, move_bodies},
      .modes = {{"gathering", {&gold_coin, &start}}},
      .maps = map_files(),
  });
  return defined;
}

}  // namespace starter_game
