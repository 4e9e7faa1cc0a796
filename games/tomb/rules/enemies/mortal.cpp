#include "tomb/rules/enemies/enemy.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::enemies {
namespace {

void note_home(ServerActor self, const Spawned& /*signal*/) { self.get<Home>().place = self.position(); }

void perish(ServerActor self, const HealthDepleted& death) {
  self.emit(EnemySlain{});
  match::of(self.world()).raise(match::EnemyDied{death.attacker});
  self.change_state(slain);
}

void fade(ServerActor self) {
  self.disable<Health>();
  self.disable<Sting>();
  self.disable<Velocity>();
}

void await_return(ServerActor self) {
  if (!match::rules(self.world()).enemies_return) {
    self.destroy();
  } else if (self.ticks_in_state() >= self.tuning<ArenaTuning>().enemy_return_ticks) {
    self.change_state(*self.archetype().states.front());
  }
}

void return_home(ServerActor self) {
  self.get<Position>() = {self.get<Home>().place};
  self.get<PastBoxes>().known_ticks = 0;
  self.add(Velocity{});
  self.enable<Health>();
  self.enable<Sting>();
  health::restore(self);
}

}  // namespace

const Service mortal{.handlers = {on<note_home>, on<perish>}};
const State slain{.name = "Slain", .enter = fade, .update = await_return, .exit = return_home};

}  // namespace tomb::enemies
