#include "mastaba/sim/sweep.hpp"
#include "tomb/rules/enemies/enemy.hpp"

namespace tomb::enemies {
namespace {

void find_quarry(ServerActor self) {
  if (self.access<Veto>().everything || !self.enabled<Health>()) return;
  const auto& senses = self.get<Senses>();
  const Vec2 eye = self.box().centre();
  const auto found = self.world().nearest(hero_ref, eye, senses.range_px, [&](Actor hero) {
    return hero.enabled<Health>() &&
           (!senses.needs_sight || in_sight(self.world().terrain(), eye, hero.box().centre()));
  });
  if (found) self.access<Quarry>() = {found->id(), found->box().centre() - eye};
}

}  // namespace

const Module hunt{"hunt", find_quarry};

}  // namespace tomb::enemies
