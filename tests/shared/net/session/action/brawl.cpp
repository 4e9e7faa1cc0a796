#include "tests/shared/net/session/action/brawl.hpp"

namespace mastaba::test::brawl {
namespace {

// What the next Arrange does.
std::function<void(ServerContext)>& arrangement() {
  static std::function<void(ServerContext)> change;
  return change;
}

void fly(Actor self) {
  if (self.ticks_in_state() < self.get<Dart>().life_ticks) return;
  self.emit(Poof{});
  self.destroy();
}

void fight(Actor self) {
  const Stick stick = self.get<Stick>();
  auto& tally = self.get<Tally>();
  self.get<Velocity>().px_per_tick = stick.walk * walk_px_per_tick;
  if (!stick.fire || tally.is_jammed) return;
  const auto thrown = self.spawn(dart, self.position());
  if (!thrown) return;
  thrown->get<Dart>() = {thrown->chance().between(0, 1'000'000), tally.dart_life_ticks};
  ++tally.darts;
}

void spin(Actor self) {
  Vec2& velocity = self.get<Velocity>().px_per_tick;
  velocity = with_length(velocity + Vec2{-velocity.y, velocity.x} * 0.3_fx, 2);
}

void count(Actor self, const Count& command) {
  auto& tally = self.get<Tally>();
  tally.add(command.number);
  tally.darts_at_last = tally.darts;
  if (command.number == 1) self.emit(Shout{});
}

void whisper(ServerActor self, const Whisper& command) {
  self.get<Plan>().code = command.code;
  const ServerActor planted = self.world().spawn(flag, self.position()).value_or(self);
  planted.add(self.get<teams::Member>());
  planted.emit(Poof{});
  self.emit(command);
}

void shout(ServerActor self, const Shout& command) { self.emit(command); }
void arrange_world(ServerActor target, const Arrange& /*command*/) { arrangement()(target.world()); }

bool sees_past_walls(const SightLine& line) {
  return teams::allied(line.world, line.viewer, line.target) ||
         in_sight(line.stage.terrain(), line.from, line.to);
}

const State flying{.name = "Flying", .update = fly};
const State fighting{.name = "Fighting", .update = fight};
const State spinning{.name = "Spinning", .update = spin};

void count_match(ServerActor self) { ++self.get<Medals>().count; }

const State begun{.name = "Begun", .enter = count_match};
const Archetype series{
    .name = "series", .components = {Medals{}}, .states = {&begun}, .reach = Reach::Everyone};

Archetype fighter_on(Timeline timeline) {
  return {.name = "fighter",
          .components = {teams::Member{}, Tally{}, Plan{}, Medals{}, Body{{12, 12}}, Velocity{}, Collider{},
                         PastBoxes{}},
          .states = {&fighting},
          .timeline = timeline};
}

Level floor_with_wall() {
  Rows rows(20, std::string(40, ' '));
  for (int row = 0; row < 14; ++row) rows[row][20] = '#';
  return level_from(rows);
}

}  // namespace

const Archetype fighter = fighter_on(Timeline::Owner);
const Archetype shared_fighter = fighter_on(Timeline::Everyone);
const Archetype dart{.name = "dart",
                     .components = {Dart{}, Velocity{{0, -dart_px_per_tick}}},
                     .states = {&flying},
                     .timeline = Timeline::Owner};
const Archetype puck{
    .name = "puck", .components = {Velocity{{2, 0}}}, .states = {&spinning}, .timeline = Timeline::Everyone};
const Archetype pole{.name = "pole"};
const Archetype flag{.name = "flag", .parts = {&pole}, .reach = Reach::Team};

GameDefinition definition(const Archetype& player) {
  return {.name = "brawl",
          .view_size = {640, 320},
          .input = &description_of<Stick>(),
          .events = types<Poof, Whisper, Shout>(),
          .commands = {sent_by<count>(Sender::Player), sent_by<whisper>(Sender::Player),
                       sent_by<shout>(Sender::Player), sent_by<arrange_world>(Sender::Server)},
          .player = &player,
          .match = &series,
          .archetypes = {&dart, &puck, &flag},
          .systems = {run_behaviour, move_bodies, remember_boxes}};
}

GameDefinition team_definition(const Archetype& player) {
  GameDefinition made = definition(player);
  made.modes = {{.name = "pairs", .teams = {{"red", 2}, {"blue", 2}}}};
  made.visibility = {sees_past_walls, /*margin_px=*/32};
  return made;
}

Brawl::Brawl(GameDefinition definition, const LinkConditions& link)
    : game(std::move(definition)),
      harness({.rotation = {round_on(floor_with_wall(), {}, &game)}, .max_spectators = 2}, link) {}

Client& Brawl::join(Vec2 place) {
  Client& client = harness.join({}, &game);
  EXPECT_TRUE(harness.run_until([&] { return static_cast<bool>(client->self()); }));
  arrange([&](ServerContext world) { world[client->self()].teleport(place); });
  harness.run(ticks_per_second);
  return client;
}

void Brawl::arrange(const std::function<void(ServerContext)>& change) {
  arrangement() = change;
  harness.room().submit(game.command(Arrange{}));
  harness.tick();
}

std::vector<EntityId> all_of(const WorldState& world, const Archetype& archetype) {
  std::vector<EntityId> found;
  world.each<Behaviour>([&](EntityId entity, const Behaviour& /*any*/) {
    if (&archetype_of(world, entity) == &archetype) found.push_back(entity);
  });
  return found;
}

}  // namespace mastaba::test::brawl
