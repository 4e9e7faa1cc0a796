#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::props {
namespace {

void teach(Actor self, const Touched& touch) {
  const auto move = static_cast<std::size_t>(self.get<Lesson>().teaches);
  self.world()[touch.hero].get<hero::Untaught>().moves[move] = false;
}

void take_over(Actor self, const Touched& touch) {
  const Actor star = self.world()[touch.hero];
  auto& script = star.get<hero::Script>();
  if (script.cutscene || script.seen.contains(self.id()) || script.seen.full()) return;
  script.seen.push(self.id());
  script.cutscene = self.id();
  script.goal_x = star.position().x + self.get<Cutscene>().walk_px;
  script.ends = self.now() + self.get<Cutscene>().ticks;
  star.replace_module(hero::player_input, hero::script_input);
}

const Service lesson_service{.handlers = {on<teach>}};
const Service cutscene_service{.handlers = {on<take_over>}};

}  // namespace

const Archetype lesson{
    .name = "lesson",
    .components = {Body{{48, 48}}, Lesson{}, Caption{}},
    .services = {&lesson_service},
    .refs = {&touchable_ref, &lesson_ref},
    .placing = Placing::Stretched,
    .predicted = true,
};

const Archetype cutscene{
    .name = "cutscene",
    .components = {Body{{48, 48}}, Cutscene{.walk_px = 96, .ticks = 3 * ticks_per_second}, Caption{}},
    .services = {&cutscene_service},
    .refs = {&touchable_ref},
    .placing = Placing::Stretched,
    .predicted = true,
};

}  // namespace tomb::props
