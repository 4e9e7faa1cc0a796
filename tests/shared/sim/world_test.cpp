#include "tests/shared/sim/toy.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

extern const Archetype cell;

void divide_or_die(ServerActor self) {
  Random& random = self.world().random();
  if (random.one_in(8)) self.world().spawn(cell, {random.between(0, 99), 0});
  if (random.one_in(8) && self.id().index > 2) self.destroy();
}

const Service cell_life{.update = divide_or_die};
const Archetype cell{.name = "cell", .components = {Counter{}}, .services = {&cell_life}};
const Archetype tally{.name = "tally", .components = {Counter{}}};

TEST(World, ACopyIsEqualAndIndependent) {
  ToyWith toy(tally);
  const WorldState copy = toy.world;
  EXPECT_TRUE(copy == toy.world);
  EXPECT_EQ(copy.hash(), toy.world.hash());
  toy.run(3);
  EXPECT_EQ(toy.world.get<Counter>(toy.entity).total, 3);
  EXPECT_EQ(copy.get<Counter>(toy.entity).total, 0);
}

TEST(World, EveryDifferenceShowsInHashAndComparison) {
  ToyWith toy(tally);
  std::vector<WorldState> changed(7, toy.world);
  changed[0].set_tick(1);
  changed[1].get<Counter>(toy.entity).total = 1LL << 40;
  changed[2].set_enabled<Counter>(toy.entity, false);
  changed[3].remove<Counter>(toy.entity);
  changed[4].add<Secret>(toy.entity);
  changed[5].destroy(changed[5].create());
  changed[6].get<Random>(world_entity).next();
  for (const WorldState& other : changed) {
    EXPECT_NE(other.hash(), toy.world.hash()) << &other - changed.data();
    EXPECT_FALSE(other == toy.world) << &other - changed.data();
  }
}

TEST(World, AStaleIdNamesNothingInItsReusedSlot) {
  Toy toy;
  const EntityId stale = toy.world.create();
  toy.world.add<Secret>(stale);
  toy.world.destroy(stale);
  const EntityId heir = toy.world.create();
  toy.world.add<Counter>(heir);
  EXPECT_EQ(heir.index, stale.index);
  EXPECT_FALSE(toy.world.has<Secret>(heir));
  EXPECT_EQ(toy.world.find<Counter>(stale), nullptr);
  EXPECT_THROW(toy.world.get<Counter>(stale), std::logic_error);
  toy.world.remove<Counter>(stale);
  toy.world.destroy(stale);
  EXPECT_TRUE(toy.world.has<Counter>(heir));
}

TEST(World, AGenerationWrapsPastTheOneThatMeansNoEntity) {
  Toy toy;
  toy.world.restore({2, 0xFFFF});
  toy.world.destroy({2, 0xFFFF});
  EXPECT_EQ(toy.world.create(), (EntityId{2, 1}));
}

TEST(World, AComponentStaysWhereItIsWhileOthersAreMade) {
  ToyWith toy(tally);
  const Counter* place = toy.world.find<Counter>(toy.entity);
  for (int i = 0; i < 5000; ++i) toy.world.add<Counter>(toy.world.create());
  EXPECT_EQ(toy.world.find<Counter>(toy.entity), place);
}

TEST(World, NeitherStorageHistoryNorPaddingNorScratchAffectsTheHashOrTheFuture) {
  check_property(
      [] {
        Toy toy({&cell});
        toy.world.get<Random>(world_entity).state = any_from(0, 1'000'000);
        toy.spawn(cell);
        toy.run(any_from(0, 200));
        WorldState loaded = rebuilt(toy.world);
        RC_ASSERT((loaded == toy.world));
        for (int tick = 0; tick < 100; ++tick) {
          RC_ASSERT(loaded.hash() == toy.world.hash());
          Scratch unused(toy.game);
          step(toy.stage, loaded, {}, toy.events, unused);
          toy.run();
        }
      },
      30);
}

TEST(Players, InputHoldsExceptForItsOneShotFields) {
  Toy toy;
  const EntityId player = toy.join(1);
  toy.run(3, {toy.game.command(Keys{2, true}, player)});
  EXPECT_EQ(toy.world.position(player).x, 6);
  EXPECT_EQ(toy.notes(), Notes{"fire"});
}

TEST(Players, KeepTheirEntityAcrossADisconnectAndTakeTheirPartsWhenLeaving) {
  Toy toy;
  const EntityId player = toy.join(1);
  toy.run(3, {toy.game.command(Keys{2}, player), toy.game.command(Disconnect{}, player)});
  EXPECT_EQ(toy.world.position(player).x, 0);
  EXPECT_FALSE(toy.world.get<Player>(player).connected);
  EXPECT_EQ(toy.join(1), player);
  EXPECT_TRUE(toy.world.get<Player>(player).connected);
  toy.run(1, {toy.game.command(Leave{}, player)});
  EXPECT_EQ(toy.world.entity_count(), 2U);
}

TEST(Players, ACommandForNoPlayerDoesNothing) {
  Toy toy;
  WorldState untouched = toy.world;
  step(toy.stage, untouched, {}, toy.events, toy.scratch);
  toy.run(1, {toy.game.command(Keys{1}, {9, 1}),
              toy.game.command(Keys{1}, match_entity),
              toy.game.command(Leave{}, world_entity),
              toy.game.command(Disconnect{}, match_entity),
              {.type = 200}});
  EXPECT_TRUE(toy.world == untouched);
}

TEST(Pause, StopsThePlayClockAndAllThatDoesNotIgnoreIt) {
  const Archetype watch{.name = "watch", .components = {Counter{}}, .ignores_pause = true};
  Toy toy({&tally, &watch});
  const EntityId stopped = toy.spawn(tally);
  const EntityId running = toy.spawn(watch);
  toy.run(2);
  toy.arrange([](ServerContext world) { world.set_paused(true); });
  toy.run(5);
  EXPECT_EQ(toy.world.tick(), 7);
  EXPECT_EQ(toy.world.now().count, 2);
  EXPECT_EQ(toy.world.get<Counter>(stopped).total, 2);
  EXPECT_EQ(toy.world.get<Counter>(running).total, 7);
}

struct TeamSecret {
  static constexpr auto describe() { return component("team_secret", Sees::Team); }
};

// What a rule of this side can write, of all that only the server may do.
template <Side Where>
std::vector<bool> server_powers() {
  using World = BasicContext<Where>;
  using Self = BasicActor<Where>;
  // clang-format off
  return {requires(World world) { world.random(); },
          requires(World world) { world.spawn(tally, Vec2{}); },
          requires(World world) { world.progress(); },
          requires(World world) { world.set_paused(true); },
          requires(World world, void (*visit)(Self, Secret&)) { world.template each<Secret>(visit); },
          requires(Self self) { self.template get<TeamSecret>(); },
          requires(Self self) { self.run(); },
          requires(Self self) { self.template get<Secret>(); },
          requires(Self self) { self.template find<Secret>(); },
          requires(Self self) { self.template has<Secret>(); },
          requires(Self self) { self.add(Secret{}); },
          std::is_convertible_v<Self, ServerActor>, std::is_convertible_v<World, ServerContext>};
}
// clang-format on

TEST(Prediction, OffersNothingThatAClientLacks) {
  EXPECT_EQ(server_powers<Side::Server>(), std::vector(13, true));
  EXPECT_EQ(server_powers<Side::Predicted>(), std::vector(13, false));
}

TEST(Prediction, AdvancesOnlyItsPlayerAndPredictedArchetypesByPredictedRules) {
  const Archetype lift{.name = "lift", .components = {Counter{}}, .predicted = true};
  Toy toy({&tally, &lift});
  const EntityId own = toy.join(1);
  const EntityId other = toy.join(2);
  const EntityId unpredicted = toy.spawn(tally);
  const EntityId predicted = toy.spawn(lift);
  toy.world.get<Keys>(other).push = 1;
  toy.world.get<Secret>(own) = {};
  predict(toy.stage, toy.world, toy.game.command(Keys{3}, own), toy.events, toy.scratch);
  EXPECT_EQ(toy.world.position(own).x, 3);
  EXPECT_EQ(toy.world.get<Secret>(own).ticks, 0);
  EXPECT_EQ(toy.world.position(other).x, 0);
  EXPECT_EQ(toy.world.get<Counter>(unpredicted).total, 0);
  EXPECT_EQ(toy.world.get<Counter>(predicted).total, 1);
}

void vanish(Actor self) { self.destroy(); }

TEST(Prediction, DestroysNoMoreThanItMayWhateverPartsAServerNames) {
  const Service vanishing{.update = vanish};
  const Archetype spark{.name = "spark", .services = {&vanishing}, .predicted = true};
  Toy toy({&spark});
  const EntityId player = toy.join(1);
  const EntityId doomed = toy.spawn(spark);
  toy.world.add(doomed, Parts{{3, {doomed, world_entity, player}}});
  predict(toy.stage, toy.world, toy.game.command(Keys{}, player), toy.events, toy.scratch);
  EXPECT_FALSE(toy.world.alive(doomed));
  EXPECT_TRUE(toy.world.alive(world_entity));
  EXPECT_TRUE(toy.world.alive(player));
}

TEST(Limits, SpawningPastTheEntityLimitIsRefusedCountedAndDeterministic) {
  const auto overfill = [] {
    Toy toy({&tally});
    toy.arrange([](ServerContext world) {
      for (std::size_t i = 2; i < max_entities - 1; ++i) world.spawn(tally, {});
    });
    EXPECT_FALSE(toy.join(1)) << "there is room for the player but not for its part";
    toy.arrange([](ServerContext world) {
      EXPECT_TRUE(world.spawn(tally, {}));
      EXPECT_FALSE(world.spawn(tally, {}));
    });
    toy.run();
    EXPECT_EQ(toy.world.entity_count(), max_entities);
    EXPECT_EQ(toy.world.get<Progress>(world_entity).refused_spawns, 2);
    return toy.world.hash();
  };
  EXPECT_EQ(overfill(), overfill());
}

void echo(Actor self, const Spawned& signal) { self.raise(signal); }

TEST(Limits, RulesThatNeverEndOrNameWhatIsNotTheirsThrow) {
  const Service echoing{.handlers = {on<echo>}};
  const State restless{.name = "Restless", .enter = +[](Actor self) { self.change_state(self.state()); }};
  const Archetype canyon{.name = "canyon", .services = {&echoing}};
  const Archetype fidget{.name = "fidget", .states = {&restless}};
  Toy toy({&canyon, &fidget, &tally});
  EXPECT_THROW(toy.spawn(canyon), std::logic_error);
  EXPECT_THROW(toy.spawn(fidget), std::logic_error);
  EXPECT_THROW(toy.spawn(cell), std::logic_error);
  const EntityId entity = toy.spawn(tally);
  EXPECT_THROW(toy.change_state(entity, restless), std::logic_error);
  EXPECT_THROW(toy.arrange([&](ServerContext world) { world[entity].attach_to(entity); }), std::logic_error);
}

}  // namespace
}  // namespace mastaba::test
