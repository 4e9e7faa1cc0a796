// Props that a hero starts from or is thrown by.

#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::props {
namespace {

void catch_hero(Actor self, const Touched& touch) {
  self.world()[touch.hero].raise(hero::MetFlower{self.id()});
}

const Service flower_service{.handlers = {on<catch_hero>}};

}  // namespace

const Archetype spawn{
    .name = "spawn",
    .components = {Body{hero::size_px}},
    .refs = {&spawn_ref},
    .placing = Placing::AtPoint,
    .reach = Reach::Server,
};

// A hero is moved into the flower, so it is no smaller than a hero: wherever it fits, the hero does.
const Archetype flower{
    .name = "flower",
    .components = {Body{{16, hero::size_px.y}}},
    .services = {&flower_service},
    .refs = {&touchable_ref},
    .placing = Placing::AtPoint,
    .predicted = true,
};

}  // namespace tomb::props
