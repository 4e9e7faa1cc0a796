#pragma once

#include "mastaba/client/presenter.hpp"

namespace tomb::client {

// How hard the view shakes. Only what the followed hero does or suffers counts, so a crowd keeps it still.
class Shake {
 public:
  double update_px(const mastaba::Scene& scene);

 private:
  double strength_px_ = 0;
  double last_seconds_ = 0;
};

}  // namespace tomb::client
