#include "tomb/rules/props/props.hpp"
#include "tomb/rules/systems/systems.hpp"

namespace tomb::props {
namespace {

void begin_route(ServerActor self, const Spawned& /*signal*/) {
  auto& route = self.get<Route>();
  route.origin = self.position();
  self.move_to(route.place_at(self.now()));
}

const Service route_service{.handlers = {on<begin_route>}};

}  // namespace

Vec2 Route::place_at(PlayTick moment) const {
  const std::int64_t lap_ticks = (moment.count + head_start_ticks) % period_ticks;
  const std::int64_t out = 2 * std::min(lap_ticks, period_ticks - lap_ticks);
  return origin + Vec2{Fixed::from_raw(travel_px.x.raw() * out / period_ticks),
                       Fixed::from_raw(travel_px.y.raw() * out / period_ticks)};
}

const Archetype platform{
    .name = "platform",
    .components = {Body{{48, 8}}, Obstacle{.one_way = true},
                   Route{.travel_px = {64, 0}, .period_ticks = 240}},
    .services = {&route_service},
    .refs = {&obstacle_ref},
    .placing = Placing::Stretched,
    .predicted = true,
};

}  // namespace tomb::props

void tomb::move_platforms(Context world) {
  world.each<props::Route>([](Actor self, const props::Route& route) {
    physics::move_obstacle(self, route.place_at(self.now()));
  });
}
