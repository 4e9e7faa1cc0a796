#include "tests/shared/sim/toy.hpp"

#include "sim/players.hpp"

namespace mastaba::test {
namespace {

void obey_keys(Actor self) {
  self.get<Position>().local.x += self.get<Keys>().push;
  if (self.get<Keys>().fire) note(self, "fire");
}
void count_secretly(ServerActor self) { ++self.get<Secret>().ticks; }

void count_up(Context world) {
  world.each<Counter>([](Actor /*self*/, Counter& counter) { counter.total += counter.step; });
}

const Service pawn_service{.update = {obey_keys, count_secretly}};
const Archetype shadow{.name = "shadow"};
const Archetype pawn{
    .name = "pawn", .components = {Secret{}}, .services = {&pawn_service}, .parts = {&shadow}};
const Archetype referee{.name = "referee", .reach = Reach::Everyone, .ignores_pause = true};

}  // namespace

GameDefinition toy_definition(std::vector<const Archetype*> archetypes) {
  return {.name = "toy",
          .input = &description_of<Keys>(),
          .components = types<Counter>(),
          .channels = types<Throttle>(),
          .events = types<Note>(),
          .player = &pawn,
          .match = &referee,
          .archetypes = std::move(archetypes),
          .systems = {run_control, run_behaviour, count_up, apply_gravity, apply_friction, move_bodies},
          .modes = {{"free"}},
          .tile_classes = {"spikes"}};
}

Toy::Toy(std::vector<const Archetype*> archetypes)
    : game(toy_definition(std::move(archetypes))),
      stage(game, level_from(Rows(10, std::string(10, ' ')))),
      world(create_world(stage, {}, 1)) {}

void Toy::arrange(const std::function<void(ServerContext)>& change) {
  Run between(stage, world, events, scratch);
  between.settle();
  change(ServerContext(between));
  between.settle();
}

EntityId Toy::spawn(const Archetype& archetype, Vec2 position) {
  EntityId made;
  arrange([&](ServerContext context) { made = context.spawn(archetype, position).value().id(); });
  return made;
}

void Toy::change_state(EntityId entity, const State& next) {
  arrange([&](ServerContext context) { context[entity].change_state(next); });
}

EntityId Toy::join(std::uint64_t player) {
  run(1, {game.command(Join{.id = {.low = player}})});
  return find_player(world, {.low = player});
}

void Toy::run(int ticks, std::vector<WorldCommand> first_commands) {
  for (int i = 0; i < ticks; ++i) step(stage, world, std::exchange(first_commands, {}), events, scratch);
}

Notes Toy::notes() {
  Notes texts;
  for (const WorldEvent& happened : std::exchange(events, {})) {
    texts.emplace_back(game.read<Note>(happened).value().text.view());
  }
  return texts;
}

}  // namespace mastaba::test
