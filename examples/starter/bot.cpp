// A bot sees what a player's client sees, and answers with an input in each tick.

#include <mastaba/tools/paths.hpp>
#include <optional>

#include "game.hpp"

namespace starter_game {
namespace {

class Gatherer final : public Brain {
 public:
  explicit Gatherer(std::uint64_t seed) : random_{seed} {}

  Payload think(const BotView& view) override {
    const Vec2 here = view.world.box(view.self).centre();
    std::optional<Vec2> nearest;
    view.world.each<Coin>([&](EntityId id, const Coin& coin) {
      const Vec2 there = view.world.box(id).centre();
      if (coin.back_at > view.world.now()) return;
      if (!nearest || length(there - here) < length(*nearest - here)) nearest = there;
    });
    // Changing its pace keeps it from running in step with another bot, and gives people a chance.
    if (random_.one_in(30)) pace_ = Fixed{random_.between(5, 9)} / 10;
    if (!nearest) return Payload::of(Input{});
    return Payload::of(
        Input{paths::direction(view.stage->terrain(), here, *nearest, {.radius_px = 7}) * pace_});
  }

 private:
  Random random_;
  Fixed pace_ = 0.7_fx;
};

}  // namespace

BotSupport bots() {
  return {[](const BrainOptions& options) { return std::make_unique<Gatherer>(options.seed); }};
}

}  // namespace starter_game
