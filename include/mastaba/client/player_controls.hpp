#pragma once

#include <string_view>

#include "mastaba/sim/geometry.hpp"

namespace mastaba {

// The state of a game's actions, whichever keys, buttons or sticks they are bound to. Asking about an action
// that the presenter did not list throws.
class PlayerControls {
 public:
  struct Sample {
    bool active = false;   // held now, or tapped since the last sample
    bool pressed = false;  // since the last sample
    double amount = 0;     // from 0 to 1; only sticks and triggers give anything between
  };
  struct Stick {  // within the unit circle; right and down are positive
    double x = 0;
    double y = 0;

    constexpr Vec2 fixed() const {
      return {Fixed::from_raw(static_cast<std::int64_t>(x * Fixed::raw_one)),
              Fixed::from_raw(static_cast<std::int64_t>(y * Fixed::raw_one))};
    }
  };

  virtual bool held(std::string_view action) const = 0;
  // Each press shows in exactly one sample, however short it was.
  virtual Sample sample(std::string_view action) = 0;
  // Samples four actions as one stick with a round dead zone, so that it can point in any direction.
  virtual Stick stick(std::string_view left, std::string_view right, std::string_view up,
                      std::string_view down) = 0;

 protected:
  ~PlayerControls() = default;
};

}  // namespace mastaba
