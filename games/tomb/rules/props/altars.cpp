// The altars of the capture mode, and the relics that stand on them.

#include <algorithm>

#include "mastaba/sim/sweep.hpp"
#include "tomb/rules/enemies/enemy.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::props {
namespace {

using enemies::Home;

constexpr Ref team_relic_ref{"team_relic"};

bool is_contested(ServerActor self) {
  return self.world().setup().mode == capture_mode && match::of(self.world()).in(match::playing);
}

ServerActor carrier_of(ServerActor relic) { return relic.world()[relic.get<Position>().parent]; }

// What is no player goes unnamed.
void announce(ServerActor relic, Deed deed, ServerActor hero) {
  const auto* player = hero.find<Player>();
  relic.emit(News{deed, player != nullptr ? player->name : PlayerName{}, relic.get<teams::Member>().team});
}

template <class Accept>
std::optional<ServerActor> find_relic(ServerContext world, Accept accept) {
  for (const EntityId id : world.all(team_relic_ref)) {
    if (accept(world[id])) return world[id];
  }
  return std::nullopt;
}

std::optional<ServerActor> relic_of(ServerActor altar) {
  return find_relic(altar.world(), [&](ServerActor relic) {
    return relic.get<Home>().place == altar.position() &&
           teams::of(relic) == team_of_altar(altar.archetype());
  });
}

// This also runs when an altar is moved during a match.
void raise_relic(ServerActor self) {
  if (self.world().setup().mode != capture_mode || relic_of(self)) return;
  const auto relic = self.world().spawn(team_relic, self.position());
  if (!relic) return;
  relic->get<Home>().place = self.position();
  relic->add(teams::Member{static_cast<std::uint8_t>(team_of_altar(self.archetype()))});
}

void vanish_without_altar(ServerActor self) {
  const ServerContext world = self.world();
  const bool has_altar = std::ranges::any_of(world.all(altar_ref), [&](EntityId id) {
    const auto relic = relic_of(world[id]);
    return relic && relic->id() == self.id();
  });
  if (has_altar) return;
  self.change_state(at_home);
  self.destroy();
}

void pick_up(ServerActor relic, ServerActor hero) {
  bool& is_burdened = hero.get<hero::Boost>().is_burdened;
  if (is_burdened || hero.in(hero::drone)) return;
  is_burdened = true;
  relic.change_state(carried);
  relic.get<Position>() = {.parent = hero.id()};
  announce(relic, Deed::Took, hero);
}

void capture(ServerActor hero) {
  const ServerContext world = hero.world();
  const auto prize =
      find_relic(world, [&](ServerActor relic) { return carrier_of(relic).id() == hero.id(); });
  if (!prize || teams::allied(*prize, hero)) return;
  announce(*prize, Deed::Captured, hero);
  prize->change_state(at_home);
  teams::add_score(world, teams::of(hero), 1);
  match::award(world, hero.id(), world.tuning<CaptureTuning>().capture_points);
  match::count_capture(hero);
}

void be_visited(ServerActor self, const Touched& touch) {
  const ServerActor hero = self.world()[touch.hero];
  const auto relic = is_contested(self) ? relic_of(self) : std::nullopt;
  if (!relic || !relic->in(at_home) || teams::of(hero) == teams::none) return;
  if (teams::allied(*relic, hero)) {
    capture(hero);
  } else {
    pick_up(*relic, hero);
  }
}

void go_home(ServerActor self) {
  // A relic's first state is entered before it is told its home.
  if (self.has<teams::Member>()) self.teleport(self.get<Home>().place);
}

// A carrier who has been put back at a spawn, as on changing sides, brings nothing along.
void stay_with_carrier(ServerActor self) {
  const ServerActor carrier = carrier_of(self);
  const bool has_respawned = carrier.has<Player>() && !carrier.get<hero::Boost>().is_burdened;
  const bool holds_on = carrier.has<Player>() && carrier.get<Player>().connected && !carrier.in(hero::dead) &&
                        !carrier.in(hero::god);
  if (holds_on && !has_respawned) return;
  announce(self, has_respawned ? Deed::Returned : Deed::Dropped, has_respawned ? self : carrier);
  self.change_state(has_respawned ? at_home : dropped);
}

void leave_carrier(ServerActor self) {
  if (auto* boost = carrier_of(self).find<hero::Boost>()) boost->is_burdened = false;
  self.detach();
}

void fall_to_floor(ServerActor self) {
  const Terrain& terrain = self.world().terrain();
  const Fixed drop_px = sweep({terrain, {}}, self.box(), Axis::Y, terrain.bounds().max.y).distance;
  self.teleport(self.position() + Vec2{0, drop_px});
}

void return_in_time(ServerActor self) {
  if (self.ticks_in_state() < self.tuning<CaptureTuning>().return_ticks) return;
  announce(self, Deed::Returned, self);
  self.change_state(at_home);
}

void be_found(ServerActor self, const Touched& touch) {
  const ServerActor hero = self.world()[touch.hero];
  if (!is_contested(self)) return;
  if (!teams::allied(self, hero)) {
    pick_up(self, hero);
    return;
  }
  announce(self, Deed::Returned, hero);
  match::award(self.world(), hero.id(), self.tuning<CaptureTuning>().return_points);
  self.change_state(at_home);
}

const Service altar_service{.update = raise_relic, .handlers = {on<be_visited>}};
const Service team_relic_service{.update = vanish_without_altar};

Archetype altar_named(std::string_view name) {
  return {.name = name,
          .components = {Body{{28, 32}}},
          .services = {&altar_service},
          .refs = {&touchable_ref, &altar_ref},
          .placing = Placing::AtPoint,
          .reach = Reach::Everyone};
}

}  // namespace

const State at_home{.name = "AtHome", .enter = go_home};
const State carried{.name = "Carried", .update = stay_with_carrier, .exit = leave_carrier};
const State dropped{
    .name = "Dropped", .enter = fall_to_floor, .update = return_in_time, .handlers = {on<be_found>}};

const Archetype sun_altar = altar_named("sun_altar");
const Archetype moon_altar = altar_named("moon_altar");

// It is no wider than a hero, so it fits wherever its carrier fell. Everyone sees it, and so its carrier too.
const Archetype team_relic{
    .name = "team_relic",
    .components = {Body{{hero::size_px.x, 12}}, Home{}},
    .services = {&team_relic_service},
    .states = {&at_home, &carried, &dropped},
    .refs = {&touchable_ref, &team_relic_ref},
    .reach = Reach::Everyone,
};

}  // namespace tomb::props
