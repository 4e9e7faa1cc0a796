#include "tomb/client/effects/particles.hpp"

#include <fmt/core.h>

#include "tomb/client/figures/figure.hpp"
#include "tomb/rules/events.hpp"

namespace tomb::client {
namespace bursts {
namespace {

using Burst = Particles::Burst;

constexpr Burst scuff{"dust", 2, palette::linen.faded(0.8), 0.28, 0, {50, 4}, 6};
constexpr Burst thud{"dust", 4, palette::linen.faded(0.85), 0.36, 0, {70, 6}, 8};
constexpr Burst smoke{"dust", 4, palette::faint.faded(0.8), 0.45, 0, {56, 22}, 16};
constexpr Burst puff{"dust", 2, palette::linen, 0.25, 14, {20, 10}, 8};
constexpr Burst impact{"impact", 1, {}, 0.16, 1};
constexpr Burst sparks{"", 6, palette::gold, 0.35, 12, {110, 70}, 50, 320};
constexpr Burst embers{"", 14, palette::flame, 0.7, 18, {50, 40}, 70, 90};
constexpr Burst bandages{"scrap", 8, {}, 0.7, 12, {70, 40}, 80, 260, true};
constexpr Burst petals{"scrap", 8, Colour::hex(0xF59AC0), 0.7, 12, {70, 40}, 50, 120, true};
constexpr Burst gold_ring{"ring", 1, palette::gold, 0.3, -5};
constexpr Burst gold_stars{"twinkle", 10, palette::gold, 0.6, 8, {55, 45}, 25};
constexpr Burst life_ring{"ring", 1, palette::turquoise, 0.3, -4};
constexpr Burst life_stars{"twinkle", 6, palette::turquoise, 0.55, 6, {22, 16}, 36};
constexpr Burst damage{"", 1, Colour::hex(0xFFF3B0), 0.6, 20, {24, 0}, 75, 150};
constexpr Burst own_damage{"", 1, palette::blood, 0.7, 20, {24, 0}, 75, 130};
constexpr Burst healing{"", 1, palette::turquoise, 0.8, 24, {}, 45, 45};

}  // namespace
}  // namespace bursts

void Particles::react(const Scene& scene, const WorldEvent& event) {
  constexpr int hard_landing_px_per_tick = 4;
  const Game& game = scene.world.game();
  // By the time that news of a wound or a cure comes, a predicted hero has moved on.
  const bool is_on_body =
      (game.read<Damaged>(event) || game.read<Healed>(event)) && scene.world.has<Position>(event.subject);
  const Point feet = Point::of(is_on_body ? scene.world.position(event.subject) : event.position);
  if (!Rect{feet.x, feet.y, 1, 1}.overlaps(scene.view.grown(48))) return;
  const auto add = [&](const Burst& burst, int number = 0) {
    std::uniform_real_distribution<double> either_way(-1, 1);
    for (int made = 0; made < burst.count; ++made) {
      // They spread in an even fan, because a few that are thrown at random tend to clump.
      const double across =
          (2 * made + 1 + either_way(random_) / (burst.count > 1 ? 2 : 1)) / burst.count - 1;
      const FinePoint speed{across * burst.spread_px_per_second.x,
                            either_way(random_) * burst.spread_px_per_second.y - burst.rise_px_per_second};
      const Point start{burst.count > 1 ? static_cast<int>(across * 8) : 0, -burst.height_px};
      particles_.push_back({&burst, feet + start, speed, scene.seconds, number});
    }
  };
  if (game.read<Jumped>(event)) {
    add(bursts::scuff);
  } else if (const auto landing = game.read<Landed>(event)) {
    add(landing->px_per_tick >= hard_landing_px_per_tick ? bursts::thud : bursts::scuff);
  } else if (const auto hit = game.read<Damaged>(event)) {
    if (scene.flashes) add(bursts::impact);
    add(bursts::sparks);
    const bool concerns_viewer = event.subject == scene.focus || hit->attacker == scene.focus;
    if (hit->points > 0 && (concerns_viewer || !is_crowded(scene)))
      add(event.subject == scene.focus ? bursts::own_damage : bursts::damage, -hit->points);
  } else if (game.read<Died>(event)) {
    add(bursts::bandages);
  } else if (game.read<EnemySlain>(event)) {
    add(bursts::smoke);
  } else if (game.read<Shot>(event)) {
    add(bursts::puff);
  } else if (game.read<Blasted>(event)) {
    add(bursts::petals);
    add(bursts::gold_ring);
  } else if (const auto cure = game.read<Healed>(event)) {
    add(bursts::life_stars);
    add(bursts::healing, cure->points);
  } else if (game.read<Respawned>(event)) {
    add(bursts::life_ring);
    add(bursts::life_stars);
  } else if (game.read<RelicFound>(event)) {
    add(bursts::gold_ring);
    add(bursts::gold_stars);
  } else if (game.read<CheckpointLit>(event)) {
    add(bursts::embers);
  } else if (game.read<DoorOpened>(event) || game.read<GateShut>(event)) {
    add(bursts::thud);
  } else if (game.read<SwitchPressed>(event)) {
    add(bursts::puff);
  } else if (game.read<News>(event)) {
    add(bursts::gold_stars);
  }
}

void Particles::update(const Scene& scene) {
  std::erase_if(particles_, [&](const Particle& particle) {
    const double age = scene.seconds - particle.born_seconds;
    return age < 0 || age >= particle.burst->seconds;
  });
  for (const WorldEvent& event : scene.events) react(scene, event);
  if (particles_.size() > max_particles)
    particles_.erase(particles_.begin(), particles_.end() - max_particles);
}

void Particles::draw(Canvas& canvas, const Scene& scene) const {
  for (const Particle& particle : particles_) {
    const Burst& burst = *particle.burst;
    const double age = scene.seconds - particle.born_seconds;
    const double share = age / burst.seconds;
    const Canvas::Nudge flown(
        canvas, FinePoint{particle.px_per_second.x * age,
                          (particle.px_per_second.y + burst.fall_px_per_second2 * age / 2) * age});
    const Colour colour = burst.colour.faded(std::min(1.0, 4 * (1 - share)));
    if (particle.number != 0) {
      draw_digits(canvas, fmt::format("{:+}", particle.number), particle.origin, colour);
    } else if (burst.sprite.empty()) {
      const int size_px = share < 0.5 ? 2 : 1;
      canvas.fill({particle.origin.x, particle.origin.y, size_px, size_px}, colour);
    } else {
      const int frame = burst.tumbles ? static_cast<int>((age + 0.2) * particle.px_per_second.x / 3)
                                      : played_once(canvas, burst.sprite, share).frame;
      canvas.sprite(burst.sprite, particle.origin, {.light = colour, .frame = frame});
    }
  }
}

}  // namespace tomb::client
