#include "tomb/rules/events.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::props {
namespace {

void heal_hero(ServerActor self, const Touched& touch) {
  const ServerActor hero = self.world()[touch.hero];
  int& lost_points = hero.get<Health>().lost_points;
  const int points = std::min(lost_points, self.get<Remedy>().points);
  if (points == 0) return;
  lost_points -= points;
  hero.emit(Healed{points});
  self.change_state(taken);
}

void grow_back(ServerActor self) {
  if (self.ticks_in_state() >= self.get<Remedy>().return_ticks) self.change_state(offered);
}

}  // namespace

const State offered{.name = "Offered", .handlers = {on<heal_hero>}};
const State taken{.name = "Taken", .update = grow_back};

const Archetype ankh{
    .name = "ankh",
    .components = {Body{{12, 14}}, Remedy{.points = 3, .return_ticks = 15 * ticks_per_second}},
    .states = {&offered, &taken},
    .refs = {&touchable_ref},
    .placing = Placing::AtPoint,
};

}  // namespace tomb::props
