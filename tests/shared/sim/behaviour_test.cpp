#include "tests/shared/sim/toy.hpp"

namespace mastaba::test {
namespace {

struct Knock {};
struct Numbered {
  int number = 0;
};

const Service porter{.update = says<"service">, .handlers = {on<answers<Knock, "service hears">>}};
const State asleep{
    .name = "Asleep", .enter = says<"enter asleep">, .update = says<"asleep">, .exit = says<"exit asleep">};
const State awake{.name = "Awake",
                  .enter = says<"enter awake">,
                  .update = says<"awake">,
                  .exit = says<"exit awake">,
                  .handlers = {on<answers<Knock, "awake hears">>}};
const Archetype sleeper{.name = "sleeper", .states = {&asleep, &awake}};
const Archetype lodger{.name = "lodger", .services = {&porter}, .states = {&awake, &asleep}};

Notes knock_on(Toy& toy, EntityId entity) {
  toy.notes();
  toy.arrange([&](ServerContext world) { world[entity].raise(Knock{}); });
  return toy.notes();
}

TEST(Components, ADisabledOneKeepsItsDataAndDoesNotAct) {
  const Archetype stone{.name = "stone", .components = {Velocity{}, disabled(Gravity{1, 10})}};
  ToyWith toy(stone);
  toy.run(3);
  EXPECT_EQ(toy.world.position(toy.entity).y, 0);
  toy.world.set_enabled<Gravity>(toy.entity, true);
  toy.run(3);
  EXPECT_EQ(toy.world.position(toy.entity).y, 1 + 2 + 3);
  toy.world.set_enabled<Gravity>(toy.entity, false);
  toy.run(2);
  EXPECT_EQ(toy.world.position(toy.entity).y, 6 + 3 + 3);
}

TEST(Services, ListenInEveryStateAndUpdateBeforeIt) {
  ToyWith toy(lodger);
  toy.change_state(toy.entity, awake);
  EXPECT_EQ(knock_on(toy, toy.entity), (Notes{"service hears", "awake hears"}));
  toy.change_state(toy.entity, asleep);
  EXPECT_EQ(knock_on(toy, toy.entity), Notes{"service hears"});
  toy.run();
  EXPECT_EQ(toy.notes(), (Notes{"service", "asleep"}));
}

TEST(States, TheFirstIsEnteredAtSpawningAndOnlyItUpdates) {
  ToyWith toy(sleeper);
  toy.run(2);
  EXPECT_EQ(toy.notes(), (Notes{"enter asleep", "asleep", "asleep"}));
}

TEST(States, AChangeRunsTheOldExitThenTheNewEnter) {
  Toy toy({&lodger, &sleeper});
  const EntityId entity = toy.spawn(lodger);
  toy.change_state(entity, asleep);
  toy.run(5);
  toy.notes();
  toy.change_state(entity, awake);
  EXPECT_EQ(toy.notes(), (Notes{"exit asleep", "enter awake"}));
  EXPECT_EQ(toy.world.get<Behaviour>(entity).since, toy.world.now());
}

TEST(States, TheirHandlersListenOnlyWhileActive) {
  ToyWith toy(sleeper);
  EXPECT_EQ(knock_on(toy, toy.entity), Notes{});
  toy.change_state(toy.entity, awake);
  EXPECT_EQ(knock_on(toy, toy.entity), Notes{"awake hears"});
  toy.change_state(toy.entity, asleep);
  EXPECT_EQ(knock_on(toy, toy.entity), Notes{});
}

void doze_off(Actor self, const Knock& /*signal*/) { self.change_state(asleep); }

TEST(States, OneThatAHandlerLeavesHearsNoMoreOfTheSignal) {
  const State drowsy{.name = "Drowsy", .handlers = {on<doze_off>, on<answers<Knock, "too late">>}};
  const Archetype dozer{.name = "dozer", .states = {&drowsy, &asleep}};
  ToyWith toy(dozer);
  toy.change_state(toy.entity, drowsy);
  EXPECT_EQ(knock_on(toy, toy.entity), Notes{"enter asleep"});
}

void raise_two(Actor self) {
  self.raise(Numbered{1});
  self.raise(Numbered{2});
  note(self, "raised");
}

void hear_number(Actor self, const Numbered& signal) {
  if (signal.number == 1) self.raise(Numbered{3});
  note(self, std::to_string(signal.number));
}

TEST(Signals, AreQueuedAndDeliveredInOrderWithinTheTickAndAreNoWorldEvents) {
  const Service chatter{.update = raise_two, .handlers = {on<hear_number>}};
  const Archetype talker{.name = "talker", .services = {&chatter}};
  ToyWith toy(talker);
  toy.run();
  EXPECT_EQ(toy.notes(), (Notes{"raised", "1", "2", "3"}));
}

const Module add_two{"add_two", +[](Actor self) { self.access<Throttle>().px += 2; }};
const Module triple{"triple", +[](Actor self) { self.access<Throttle>().px *= 3; }};
const Module sleep_gate{"sleep_gate", +[](Actor self) {
                          if (self.in(asleep)) self.access<Throttle>().vetoed = true;
                        }};
const Module drive{"drive", +[](Actor self) {
                     const auto& throttle = self.access<Throttle>();
                     if (!throttle.vetoed) self.get<Position>().local.x += throttle.px;
                   }};
const Archetype cart{.name = "cart", .modules = {&add_two, &drive}, .spare_modules = {&triple}};

Fixed px_in_a_tick(Toy& toy, EntityId entity) {
  const Fixed before = toy.world.position(entity).x;
  toy.run();
  return toy.world.position(entity).x - before;
}

TEST(Control, EveryChannelReturnsToItsDefaultEachTick) {
  ToyWith toy(cart);
  toy.spawn(cart);
  for (int tick = 0; tick < 3; ++tick) EXPECT_EQ(px_in_a_tick(toy, toy.entity), 1 + 2);
}

TEST(Control, ModulesRunInTheirListedOrder) {
  const Archetype sum_first{.name = "sum_first", .modules = {&add_two, &triple, &drive}};
  const Archetype product_first{.name = "product_first", .modules = {&triple, &add_two, &drive}};
  Toy toy({&sum_first, &product_first});
  const EntityId sum = toy.spawn(sum_first);
  const EntityId product = toy.spawn(product_first);
  toy.run();
  EXPECT_EQ(toy.world.position(sum).x, 9);
  EXPECT_EQ(toy.world.position(product).x, 5);
}

TEST(Control, AnEntitysModulesRunAllInOneGo) {
  const Module upstream{"upstream", says<"up">};
  const Module downstream{"downstream", says<"down">};
  const Archetype pipe{.name = "pipe", .modules = {&upstream, &downstream}};
  ToyWith toy(pipe);
  toy.spawn(pipe);
  toy.run();
  EXPECT_EQ(toy.notes(), (Notes{"up", "down", "up", "down"}));
}

TEST(Control, AccessSucceedsWithoutTheChannelsOwner) {
  const Archetype crate{.name = "crate"};
  ToyWith toy(crate);
  toy.arrange([&](ServerContext world) {
    EXPECT_EQ(world[toy.entity].access<Throttle>().px, 1);
    world[toy.entity].access<Throttle>().px = 7;
    EXPECT_EQ(world[toy.entity].access<Throttle>().px, 7);
  });
}

TEST(Control, AVetoHoldsOnlyWhileItIsRenewed) {
  const Archetype driver{.name = "driver", .states = {&asleep, &awake}, .modules = {&sleep_gate, &drive}};
  ToyWith toy(driver);
  toy.change_state(toy.entity, asleep);
  EXPECT_EQ(px_in_a_tick(toy, toy.entity), 0);
  EXPECT_EQ(px_in_a_tick(toy, toy.entity), 0);
  toy.change_state(toy.entity, awake);
  EXPECT_EQ(px_in_a_tick(toy, toy.entity), 1);
}

TEST(Control, AReplacedModuleIsPartOfTheState) {
  const Archetype wagon{
      .name = "wagon", .modules = {&triple, &add_two, &drive}, .spare_modules = {&sleep_gate}};
  ToyWith toy(wagon);
  const WorldState before = toy.world;
  toy.arrange([&](ServerContext world) { world[toy.entity].replace_module(add_two, sleep_gate); });
  EXPECT_NE(toy.world.hash(), before.hash());
  const WorldState saved = rebuilt(toy.world);
  toy.world = before;
  EXPECT_EQ(px_in_a_tick(toy, toy.entity), 5);
  toy.world = saved;
  EXPECT_EQ(px_in_a_tick(toy, toy.entity), 3);
}

constexpr Ref beacon_ref{"beacon"};
const Archetype beacon{.name = "beacon", .refs = {&beacon_ref}};

TEST(Refs, NameTheLivingEntitiesThatAnswerToThem) {
  Toy toy({&beacon, &cart});
  toy.spawn(cart);
  const EntityId gone = toy.spawn(beacon);
  const EntityId kept = toy.spawn(beacon);
  toy.arrange([&](ServerContext world) {
    EXPECT_EQ(world.all(beacon_ref).size(), 2U);
    world[gone].destroy();
  });
  toy.arrange([&](ServerContext world) { EXPECT_EQ(world.first(beacon_ref).value().id(), kept); });
}

TEST(Refs, NearestTakesTheClosestAcceptedOneInRange) {
  Toy toy({&beacon});
  const EntityId far = toy.spawn(beacon, {30, 40});
  const EntityId close = toy.spawn(beacon, {-10, 0});
  toy.spawn(beacon, {45, 45});
  toy.arrange([&](ServerContext world) {
    const auto nearest = [&](Fixed range, EntityId except) {
      const auto found =
          world.nearest(beacon_ref, {}, range, [&](Actor other) { return other.id() != except; });
      return found ? found->id() : EntityId{};
    };
    EXPECT_EQ(nearest(100, {}), close);
    EXPECT_EQ(nearest(50, close), far);
    EXPECT_EQ(nearest(49, close), EntityId{});
  });
}

TEST(Positions, EachAxisIsReadAndWrittenAlone) {
  Position position{{1, 2}};
  position.local[Axis::Y] += 5;
  EXPECT_EQ(position.local, (Vec2{1, 7}));
  EXPECT_EQ(std::as_const(position).local[across(Axis::Y)], 1);
}

TEST(Positions, AnAttachedEntityFollowsItsParentAndStaysPutWhenTheParentGoes) {
  Toy toy({&beacon});
  const EntityId parent = toy.spawn(beacon, {10, 20});
  const EntityId child = toy.spawn(beacon, {13, 20});
  toy.arrange([&](ServerContext world) { world[child].attach_to(parent); });
  EXPECT_EQ(toy.world.get<Position>(child).local, (Vec2{3, 0}));
  toy.arrange([&](ServerContext world) { world[parent].move_to({50, 60}); });
  EXPECT_EQ(toy.world.position(child), (Vec2{53, 60}));
  toy.arrange([&](ServerContext world) { world[parent].destroy(); });
  EXPECT_EQ(toy.world.position(child), (Vec2{53, 60}));
}

}  // namespace
}  // namespace mastaba::test
