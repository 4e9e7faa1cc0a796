// The ball, the goals, the phases of a match, and the game's definition.
#include <algorithm>

#include "duneball.hpp"

namespace duneball {
namespace {

constexpr Ref goals{"goals"};
constexpr Ref starts{"starts"};
constexpr Ref spots{"spots"};

void roll(Actor self) {
  Vec2& velocity = self.get<Velocity>().px_per_tick;
  velocity = math::clamped(velocity * (1 - self.tuning<Rules>().ball_drag), 6);
}

void note_touch(Actor self, const circles::Contact& contact) {
  if (self.world()[contact.other].has<Player>()) self.get<Ball>().last_player = contact.other;
}

const Service rolling{.update = roll, .handlers = {on<note_touch>}};
const Archetype start{.name = "start",
                      .components = {teams::Member{}},
                      .refs = {&starts},
                      .placing = Placing::AtPoint,
                      .reach = Reach::Server};
const Archetype spot{.name = "spot", .refs = {&spots}, .placing = Placing::AtPoint, .reach = Reach::Server};

void kick_off(ServerActor self) {
  const ServerContext world = self.world();
  for (const EntityId id : world.all(balls)) world[id].destroy();
  world.spawn(ball, world.first(spots)->position());
  world.each<Player>([](ServerActor player, const Player& /*any*/) { go_to_start(player); });
}

void wait_for_opponents(ServerActor self) {
  std::array<bool, 2> is_present{};
  self.world().each<teams::Member, Player>(
      [&](ServerActor /*any*/, const teams::Member& member, const Player& player) {
        if (player.connected) is_present[member.team] = true;
      });
  const bool is_ready = is_present[0] && is_present[1] && self.ticks_in_state() >= 180;
  if (!is_ready && !self.world().setup().endless) return;
  results::mark_start(self.world());
  self.change_state(playing);
}

void look_for_goal(ServerActor self) {
  const ServerContext world = self.world();
  const auto in_play = world.first(balls);
  for (const EntityId id : world.all(goals)) {
    if (!in_play || !world[id].box().contains(in_play->box().centre())) continue;
    const int team = teams::of(world[id]) == 0 ? 1 : 0;
    const ServerActor scorer = world[in_play->get<Ball>().last_player];
    if (teams::of(scorer) == team) scorer.get<Score>().add(1);
    teams::add_score(world, team, 1);
    in_play->emit(Effect{Deed::Goal});
    const bool has_won = teams::score(world, team) >= self.tuning<Rules>().winning_goals;
    self.change_state(has_won && !world.setup().endless ? over : celebrating);
  }
}

void celebrate(ServerActor self) {
  if (self.ticks_in_state() >= 120) self.change_state(playing);
}

void end_match(ServerActor self) {
  self.world().progress().over = true;
  self.world().each<Career>([](ServerActor player, Career& career) {
    const int scored = teams::score(player.world(), teams::of(player));
    career.experience = std::min(career.experience + 10 + 5 * scored, 1'000'000);
  });
}

void show_result(ServerActor self) {
  self.world().progress().wants_next_level = self.ticks_in_state() >= 360;
}

const Archetype match{
    .name = "match", .states = {&waiting, &playing, &celebrating, &over}, .reach = Reach::Everyone};

// Walls hide the other team and its bullets.
bool can_see(const SightLine& line) {
  const bool is_enemy =
      line.world.has<Owner>(line.target) && !teams::allied(line.world, line.viewer, line.target);
  return !is_enemy || in_sight(line.stage.terrain(), line.from, line.to);
}

}  // namespace

// It takes the first of its team's starts that no teammate stands on.
void go_to_start(ServerActor self) {
  const ServerContext world = self.world();
  self.get<Velocity>() = {};
  for (const EntityId id : world.all(starts)) {
    if (teams::of(world[id]) != teams::of(self)) continue;
    self.teleport(world[id].position());
    const auto stands_here = [&](EntityId other) {
      return other != self.id() && world[other].box().overlaps(self.box());
    };
    if (std::ranges::none_of(world.all(bodies), stands_here)) return;
  }
}

const State waiting{.name = "Waiting", .enter = kick_off, .update = wait_for_opponents};
const State playing{.name = "Playing", .enter = kick_off, .update = look_for_goal};
const State celebrating{.name = "Celebrating", .update = celebrate};
const State over{.name = "GameOver", .enter = end_match, .update = show_result};

const Archetype ball{
    .name = "ball",
    .components = {Ball{}, Body{{12, 12}}, Velocity{}, circles::Round{.mass = 1, .bounce = 0.7_fx},
                   PastBoxes{}},
    .services = {&rolling},
    .refs = {&bodies, &balls},
    .reach = Reach::Everyone,
    .timeline = Timeline::Everyone,
};
const Archetype goal{.name = "goal",
                     .components = {teams::Member{}, Body{{16, 16}}},
                     .refs = {&goals},
                     .placing = Placing::Stretched,
                     .reach = Reach::Everyone};

const Game& game() {
  static const Game duneball({
      .name = "duneball",
      .input = &description_of<Input>(),
      .events = types<Effect>(),
      .tuning = types<Rules>(),
      .commands = {sent_by<equip>(Sender::Player), sent_by<mark>(Sender::Player)},
      .player = &runner,
      .match = &match,
      .archetypes = {&ball, &bullet, &goal, &start, &spot},
      .systems = {run_behaviour, circles::move, remember_boxes},
      .modes = {{.name = "doubles",
                 .needs = {&spot, &goal, &start},
                 .teams = {{"Sun", 2, 0xFF8A3D}, {"Moon", 2, 0x4FC3E8}}}},
      .maps = map_files(),
      .players = {.least = 2, .most = 4},
      .visibility = {.rule = can_see, .margin_px = 40},
      .profile = &description_of<Career>(),
      .leaderboards = {{.name = "goals", .title = "Goals", .figure = "score"}},
  });
  return duneball;
}

}  // namespace duneball
