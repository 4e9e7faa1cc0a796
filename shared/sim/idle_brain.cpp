#include <algorithm>

#include "mastaba/bots.hpp"

namespace mastaba {

std::unique_ptr<Brain> make_idle_brain(const BrainOptions& /*options*/) {
  struct IdleBrain final : Brain {
    Payload think(const BotView& view) override {
      Payload neutral;
      std::ranges::copy(view.world.game().input().defaults, neutral.bytes.begin());
      return neutral;
    }
  };
  return std::make_unique<IdleBrain>();
}

}  // namespace mastaba
