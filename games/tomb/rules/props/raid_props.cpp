#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::props {
namespace {

match::Raid& raid_of(Actor self) { return match::of(self.world()).get<match::Raid>(); }

// A warm-up gathers nothing.
bool raid_is_on(Actor self) {
  return self.world().setup().mode == raid_mode && match::of(self.world()).in(match::playing);
}

void vanish(ServerActor self) { self.destroy(); }
const State gathered{.name = "Gathered", .enter = vanish};

void be_gathered(ServerActor self, const Touched& touch) {
  if (!raid_is_on(self) || !match::may_advance_raid(self.world()[touch.hero])) return;
  ++raid_of(self).relics_found;
  match::award(self.world(), touch.hero, self.tuning<RaidTuning>().relic_points);
  self.emit(RelicFound{self.world()[touch.hero].get<Player>().name});
  self.change_state(gathered);
}
const State gleaming{.name = "Gleaming", .handlers = {on<be_gathered>}};

// Outside a raid nobody can gather relics, so doors stand open.
void try_lock(Actor self) {
  if (self.world().setup().mode != raid_mode || raid_of(self).relics_found >= self.get<Lock>().relics)
    self.change_state(open);
}

void swing_open(Actor self) { self.disable<Obstacle>(); }
void announce_opening(ServerActor self) { self.emit(DoorOpened{}); }

void kindle(ServerActor self, const Touched& /*touch*/) {
  if (!raid_is_on(self)) return;
  raid_of(self).checkpoint = self.id();
  self.emit(CheckpointLit{});
  self.change_state(lit);
  match::free_entombed(self.world());
}

void try_seal(ServerActor self) {
  if (raid_is_on(self) && raid_of(self).relics_found >= raid_of(self).relics_in_all)
    self.change_state(unsealed);
}

void let_escape(ServerActor self, const Touched& touch) { match::reach_exit(self.world()[touch.hero]); }

}  // namespace

const State closed{.name = "Closed", .update = try_lock};
const State open{.name = "Open", .enter = {swing_open, announce_opening}};
const State unlit{.name = "Unlit", .handlers = {on<kindle>}};
const State lit{.name = "Lit"};
const State sealed{.name = "Sealed", .update = try_seal};
const State unsealed{.name = "Unsealed", .handlers = {on<let_escape>}};

const Archetype relic{
    .name = "relic",
    .components = {Body{{14, 16}}},
    .states = {&gleaming, &gathered},
    .refs = {&touchable_ref, &relic_ref},
    .placing = Placing::AtPoint,
    .reach = Reach::Everyone,
};

const Archetype door{
    .name = "door",
    .components = {Body{{16, 48}}, Obstacle{}, Lock{.relics = 1}},
    .states = {&closed, &open},
    .refs = {&obstacle_ref},
    .placing = Placing::Stretched,
    .predicted = true,
};

const Archetype checkpoint{
    .name = "checkpoint",
    .components = {Body{{16, 32}}},
    .states = {&unlit, &lit},
    .refs = {&touchable_ref},
    .placing = Placing::AtPoint,
};

const Archetype exit{
    .name = "exit",
    .components = {Body{{24, 32}}},
    .states = {&sealed, &unsealed},
    .refs = {&touchable_ref},
    .placing = Placing::AtPoint,
    .reach = Reach::Everyone,
};

}  // namespace tomb::props
