#pragma once

#include <random>

#include "mastaba/client/presenter.hpp"

namespace tomb::client {

// Dust, sparks and numbers, thrown up by the events in view.
class Particles {
 public:
  static constexpr std::size_t max_particles = 512;  // past this, the oldest go

  void update(const mastaba::Scene& scene);
  void draw(mastaba::Canvas& canvas, const mastaba::Scene& scene) const;
  std::size_t count() const { return particles_.size(); }

  struct Burst {
    std::string_view sprite;  // played through once; without one, a spark
    int count = 1;
    mastaba::Colour colour{};
    double seconds = 0.3;
    int height_px = 0;  // of the sprite's bottom edge, above the subject's feet
    mastaba::FinePoint spread_px_per_second{};
    double rise_px_per_second = 0;
    double fall_px_per_second2 = 0;
    bool tumbles = false;  // so that its sprite loops, each at its own pace
  };

 private:
  struct Particle {
    const Burst* burst;
    mastaba::Point origin;
    mastaba::FinePoint px_per_second;
    double born_seconds;
    int number;  // shown in place of the sprite, unless it is zero
  };

  void react(const mastaba::Scene& scene, const mastaba::WorldEvent& event);

  std::vector<Particle> particles_;  // oldest first
  std::minstd_rand random_;
};

}  // namespace tomb::client
