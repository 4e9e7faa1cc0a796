#include <algorithm>

#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/match/visitor.hpp"

namespace tomb::match {
namespace {

constexpr Ref beacon_ref{"beacon"};

ServerActor bearer_of(ServerActor self) { return self.world()[self.get<Position>().parent]; }

void go_with_bearer(ServerActor self) {
  if (!bearer_of(self).has<Player>()) self.destroy();
}

const Service beacon_service{.update = go_with_bearer};

}  // namespace

// A client is sent an entity together with what it is attached to.
const Archetype beacon{
    .name = "beacon", .services = {&beacon_service}, .refs = {&beacon_ref}, .reach = Reach::Everyone};

void hand_out_beacons(ServerContext world) {
  const auto heroes = world.all(hero_ref);
  if (heroes.size() < 2 || world.all(beacon_ref).size() == heroes.size()) return;
  List<EntityId, 2 * max_beacons> bearers;
  int people = 0;
  for (const EntityId id : world.all(beacon_ref)) {
    const ServerActor bearer = bearer_of(world[id]);
    if (!bearer.has<Player>()) continue;
    bearers.push(bearer.id());
    if (is_person(bearer)) ++people;
  }
  int bots = bearers.count - people;
  for (const EntityId id : heroes) {
    int& of_its_kind = is_person(world[id]) ? people : bots;
    if (of_its_kind >= max_beacons || bearers.full() || bearers.contains(id)) continue;
    const auto made = world.spawn(beacon, world[id].position());
    if (!made) return;
    made->attach_to(id);
    bearers.push(id);
    ++of_its_kind;
  }
}

}  // namespace tomb::match
