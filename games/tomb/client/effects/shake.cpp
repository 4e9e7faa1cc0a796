#include "tomb/client/effects/shake.hpp"

#include <algorithm>
#include <cmath>

#include "tomb/rules/events.hpp"

namespace tomb::client {
namespace {

double jolt_px(const Scene& scene, const WorldEvent& event) {
  if (!scene.focus) return 0;
  const Game& game = scene.world.game();
  const bool own = event.subject == scene.focus;
  if (const auto hit = game.read<Damaged>(event)) return own ? 3 : hit->attacker == scene.focus ? 1.5 : 0;
  if (const auto death = game.read<Died>(event)) return own ? 4 : death->killer == scene.focus ? 2.5 : 0;
  return own && game.read<Blasted>(event) ? 2 : 0;
}

}  // namespace

double Shake::update_px(const Scene& scene) {
  constexpr double calming_px_per_second = 14;
  const double seconds = std::abs(scene.seconds - last_seconds_);
  last_seconds_ = scene.seconds;
  strength_px_ = std::max(0.0, strength_px_ - calming_px_per_second * seconds);
  for (const WorldEvent& event : scene.events) strength_px_ = std::max(strength_px_, jolt_px(scene, event));
  return scene.shake ? strength_px_ : 0;
}

}  // namespace tomb::client
