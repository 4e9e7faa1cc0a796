#include <gmock/gmock.h>

#include "record/migration/retuning.hpp"
#include "tests/shared/record/matches.hpp"

namespace mastaba::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Wear {
  std::int32_t days = 0;

  static constexpr auto describe() {
    return component("wear", Sees::Everyone, field("days", &Wear::days).tunable());
  }
};

void break_in(ServerActor self, const Spawned& /*signal*/) { self.get<Wear>().days = 1; }
const Service breaking_in{.handlers = {on<break_in>}};

const Archetype saddle{.name = "saddle", .components = {Wear{}}};
const Archetype bridle{.name = "bridle", .components = {Wear{}}};
const Archetype buckle{.name = "buckle"};
const Archetype bag{.name = "bag", .components = {Wear{}}, .services = {&breaking_in}, .parts = {&buckle}};

// The revision stays, and so does the order of the archetypes, so only the lists of parts tell builds apart.
struct TackBuild {
  explicit TackBuild(const std::vector<const Archetype*>& parts)
      : knight{.name = "knight", .parts = parts},
        mule{.name = "mule", .components = {Wear{5}}, .parts = parts, .placing = Placing::AtPoint},
        game(definition()) {}

  GameDefinition definition() const {
    GameDefinition made = stable_of(knight, {&mule});
    made.match = &tack_room;
    return made;
  }

  const Archetype tack_room{.name = "tack_room", .parts = {&saddle, &bridle, &bag}, .reach = Reach::Everyone};
  const Archetype knight;
  const Archetype mule;
  const Game game;
};

EntityId part_of(const WorldState& world, EntityId whole, std::size_t place) {
  return world.get<Parts>(whole).entities.items.at(place);
}

class OtherParts : public testing::Test {
 protected:
  OtherParts() {
    match.world.get<Wear>(old_saddle).days = 30;
    match.world.get<Wear>(old_bridle).days = 40;
  }

  const TackBuild old_build{{&saddle, &bridle}};
  const Level level = level_from({"M M O M"}, {{'M', {"mule"}}, {'O', {"mule", {{"days", 5}}}}});
  Checkpoint match = match_on(tuned_stage(old_build.game, level));
  const EntityId knight = entities_named(match.world, "knight").at(0);
  const EntityId old_saddle = part_of(match.world, knight, 0);
  const EntityId old_bridle = part_of(match.world, knight, 1);
};

TEST_F(OtherParts, ReorderedPartsKeepTheirEntities) {
  const TackBuild build({&bridle, &saddle});
  Resumption resumed = reloaded_in(build.game, match);
  EXPECT_THAT(resumed.dropped, IsEmpty());
  arrange_match(resumed.checkpoint, [&](ServerContext world) {
    EXPECT_EQ(world[knight].part(saddle).get<Wear>().days, 30);
    EXPECT_EQ(world[knight].part(bridle).get<Wear>().days, 40);
  });
}

TEST_F(OtherParts, ANewPartIsSpawnedForItsOwner) {
  const TackBuild build({&bag, &saddle, &bridle});
  const Resumption resumed = reloaded_in(build.game, match);
  const WorldState& world = resumed.checkpoint.world;
  EXPECT_THAT(resumed.dropped, IsEmpty());
  const EntityId new_bag = part_of(world, knight, 0);
  EXPECT_EQ(world.get<Wear>(new_bag).days, 1);
  EXPECT_EQ(world.get<Position>(new_bag).parent, knight);
  EXPECT_EQ(world.get<Owner>(part_of(world, new_bag, 0)).player, knight);
  EXPECT_EQ(part_of(world, knight, 1), old_saddle);
}

TEST_F(OtherParts, RemovedPartsAreDroppedAndListed) {
  const TackBuild build({&bridle});
  const Resumption resumed = reloaded_in(build.game, match);
  EXPECT_FALSE(resumed.checkpoint.world.alive(old_saddle));
  EXPECT_EQ(part_of(resumed.checkpoint.world, knight, 0), old_bridle);
  EXPECT_THAT(
      resumed.dropped,
      ElementsAre(
          R"(The archetype "knight" no longer has the part "saddle", so 1 entity had to be dropped.)",
          R"(The archetype "mule" no longer has the part "saddle", so 4 entities had to be dropped.)"));

  const TackBuild bare({});
  const WorldState world = reloaded_in(bare.game, match).checkpoint.world;
  EXPECT_FALSE(world.has<Parts>(knight) || world.alive(old_bridle));
}

TEST_F(OtherParts, ARenamedPartIsKeptOnlyByItsFormerName) {
  Archetype seat{.name = "seat", .components = {Wear{}}};
  const Archetype rider{.name = "knight", .parts = {&seat}};
  const Game forgetful(stable_of(rider));
  const WorldState anew = reloaded_in(forgetful, match).checkpoint.world;
  EXPECT_EQ(anew.get<Wear>(part_of(anew, knight, 0)).days, 0);

  seat.formerly = "saddle";
  const Game mindful(stable_of(rider));
  const WorldState kept = reloaded_in(mindful, match).checkpoint.world;
  EXPECT_EQ(kept.get<Wear>(part_of(kept, knight, 0)).days, 30);
}

TEST_F(OtherParts, APartThatPlayDestroyedStaysDestroyed) {
  match.world.destroy(old_saddle);
  const TackBuild build({&bridle, &saddle});
  const WorldState world = reloaded_in(build.game, match).checkpoint.world;
  EXPECT_EQ(part_of(world, knight, 0), old_bridle);
  EXPECT_FALSE(world.alive(part_of(world, knight, 1)));
}

TEST_F(OtherParts, AWholeThatIsGoneTakesItsPartsAndLeavesItsRiderInPlace) {
  const EntityId mule = entities_named(match.world, "mule").back();
  arrange_match(match, [&](ServerContext world) { world[knight].attach_to(mule); });
  GameDefinition definition = old_build.definition();
  definition.archetypes.clear();
  const Game game(definition);
  const WorldState world = reloaded_in(game, match).checkpoint.world;
  EXPECT_FALSE(world.alive(part_of(match.world, mule, 0)));
  EXPECT_EQ(world.position(knight), match.world.position(knight));
  EXPECT_EQ(world.get<Position>(knight).parent, EntityId{});
}

TEST_F(OtherParts, MapObjectsKeepTheirOwnValuesThroughBuildsThatNumberThemOtherwise) {
  const std::vector<EntityId> mules = entities_named(match.world, "mule");
  arrange_match(match, [&](ServerContext world) { world[mules[0]].destroy(); });
  const TackBuild bare({});
  const TackBuild laden({&bag});
  Checkpoint later = reloaded_in(laden.game, reloaded_in(bare.game, match).checkpoint).checkpoint;
  retune_match(later, tuned_stage(laden.game, level, {{"mule.wear.days", 9}}));
  EXPECT_EQ(later.world.get<Wear>(mules[1]).days, 9);
  EXPECT_EQ(later.world.get<Wear>(mules[2]).days, 5);
  EXPECT_EQ(later.world.get<Wear>(mules[3]).days, 9);
}

}  // namespace
}  // namespace mastaba::test
