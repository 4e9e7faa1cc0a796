#include <algorithm>

#include "orchard.hpp"

namespace orchard {
namespace {

// The way to the nearest entity in sight that has the component and is wanted. Zero if there is none.
template <class Component>
Vec2 way_to_nearest(const BotView& view, auto wanted) {
  const Vec2 from = view.world.box(view.self).centre();
  Vec2 best;
  view.world.each<Component>([&](EntityId entity, const Component& component) {
    const Vec2 to = view.world.box(entity).centre();
    if (entity == view.self || !wanted(component) || !in_sight(view.stage->terrain(), from, to)) return;
    if (best == Vec2{} || length(to - from) < length(best)) best = to - from;
  });
  return with_length(best, 1);
}

class Gardener final : public Brain {
 public:
  explicit Gardener(std::uint64_t seed) : random_{seed} {}

  Payload think(const BotView& view) override {
    const Vec2 to_rival = way_to_nearest<Hand>(view, [](const Hand& /*any*/) { return true; });
    const Vec2 to_tree =
        way_to_nearest<Crop>(view, [&](const Crop& crop) { return crop.ripe_at <= view.world.now(); });
    // Straying a little also gets it round the corners of hedges.
    if (random_.one_in(40)) stray_ = with_length({random_.between(-9, 9), random_.between(-9, 9)}, 0.7_fx);
    return Payload::of(Input{with_length(to_tree + stray_, 1), to_rival, to_rival != Vec2{}});
  }

  std::vector<WorldCommand> commands(const BotView& view) override {
    const auto& counts = view.world.get<Basket>(view.self).counts;
    const auto most = static_cast<Fruit>(std::ranges::max_element(counts) - counts.begin());
    if (most == view.world.get<Hand>(view.self).fruit || !random_.one_in(20)) return {};
    return {game().command(Equip{most})};
  }

 private:
  Random random_;
  Vec2 stray_;
};

}  // namespace

BotSupport bots() {
  return {[](const BrainOptions& options) { return std::make_unique<Gardener>(options.seed); }};
}

}  // namespace orchard
