#include "tomb/rules/hero/services.hpp"

namespace tomb::hero {
namespace {

void crouch(Actor self) { self.get<Body>().size.y = self.tuning<MoveTuning>().duck_height_px; }

void crawl(Actor self) {
  movement::steer(self, self.tuning<MoveTuning>().crawl_share);
  pivot::follow_stick(self);
  carry_on(self);
}

}  // namespace

const State standing{.name = "Standing", .update = move_freely};
const State walking{.name = "Walking", .update = move_freely};
const State running{.name = "Running", .update = move_freely};
const State ducking{.name = "Ducking", .enter = crouch, .update = crawl};

}  // namespace tomb::hero
