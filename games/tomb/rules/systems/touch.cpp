#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/systems/systems.hpp"

namespace tomb {

void touch_props(Context world) {
  world.each<Player>([&](Actor self, const Player& player) {
    if (!player.connected || self.in(hero::dead) || self.in(hero::god)) return;
    for (const EntityId prop : world.near(touchable_ref, self.box())) world[prop].raise(Touched{self.id()});
  });
}

}  // namespace tomb
