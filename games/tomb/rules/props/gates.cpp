#include <algorithm>

#include "tomb/rules/events.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::props {
namespace {

constexpr Ref gate_ref{"gate"};

void be_pressed(ServerActor self, const Touched& /*touch*/) {
  auto& plate = self.get<Switch>();
  if (plate.pressed_at + 1 < self.now()) self.emit(SwitchPressed{});
  plate.pressed_at = self.now();
  for (const EntityId id : self.world().all(gate_ref)) {
    auto& wired = self.world()[id].get<Gate>();
    if (wired.channel == plate.channel) wired.closes = self.now() + wired.open_ticks;
  }
}

const Service switch_service{.handlers = {on<be_pressed>}};

// Outside a raid, gates stand open as doors do.
bool is_held_up(Actor self) {
  return self.world().setup().mode != raid_mode || self.now() < self.get<Gate>().closes;
}

void try_rise(Actor self) {
  if (is_held_up(self)) self.change_state(raised);
}

void try_fall(Actor self) {
  if (!is_held_up(self)) self.change_state(lowered);
}

void spare_passers(ServerActor self) {
  if (!self.in(raised)) return;
  const Box passage = self.box();
  const auto stands_in_it = [&](EntityId hero) { return self.world()[hero].box().overlaps(passage); };
  if (std::ranges::none_of(self.world().near(hero_ref, passage), stands_in_it)) return;
  PlayTick& closes = self.get<Gate>().closes;
  closes = std::max(closes, self.now() + Gate::least_open_ticks);
}

const Service gate_service{.update = spare_passers};

void rise(Actor self) { self.disable<Obstacle>(); }
void announce_rise(ServerActor self) { self.emit(DoorOpened{}); }
void fall(Actor self) { self.enable<Obstacle>(); }
void announce_fall(ServerActor self) { self.emit(GateShut{}); }

}  // namespace

const State lowered{.name = "Lowered", .update = try_rise};
const State raised{
    .name = "Raised", .enter = {rise, announce_rise}, .update = try_fall, .exit = {fall, announce_fall}};

const Archetype floor_switch{
    .name = "switch",
    .components = {Body{{20, 6}}, Switch{}},
    .services = {&switch_service},
    .refs = {&touchable_ref},
    .placing = Placing::AtPoint,
};

// Whoever holds a switch or runs from it may be too far away to see its gate.
const Archetype gate{
    .name = "gate",
    .components = {Body{{16, 48}}, Obstacle{}, Gate{}},
    .services = {&gate_service},
    .states = {&lowered, &raised},
    .refs = {&obstacle_ref, &gate_ref},
    .placing = Placing::Stretched,
    .reach = Reach::Everyone,
    .predicted = true,
};

}  // namespace tomb::props
