#include <mastaba/tools/paths.hpp>

#include "duneball.hpp"

namespace duneball {
namespace {

// The nearer of a team's two goes for the ball, and the other guards the goal. Both shoot at whom they see.
class Striker final : public Brain {
 public:
  explicit Striker(const BrainOptions& options)
      : random_{options.seed}, sloth_(3 - static_cast<int>(options.skill)) {}

  Payload think(const BotView& view) override {
    const WorldState& world = view.world;
    const Terrain& terrain = view.stage->terrain();
    const Vec2 here = world.box(view.self).centre();
    std::array<Vec2, 2> goal_at;  // the other team's, and its own
    world.each<Ball>([&](EntityId id, const Ball& /*any*/) { ball_at_ = world.box(id).centre(); });
    bool guards = false;
    std::optional<Vec2> enemy_at;
    world.each<teams::Member>([&](EntityId id, const teams::Member& /*any*/) {
      const Vec2 there = world.box(id).centre();
      const bool is_ally = teams::allied(world, view.self, id);
      if (!world.has<Player>(id)) {
        goal_at[is_ally ? 1 : 0] = there;
      } else if (is_ally) {
        guards = guards || length(ball_at_ - there) < length(ball_at_ - here);
      } else if (in_sight(terrain, here, there)) {
        enemy_at = there;
      }
    });
    const Vec2 onward = paths::direction(terrain, ball_at_, goal_at[0], {.radius_px = 6});
    const Vec2 post = guards ? math::approach(goal_at[1], ball_at_, 90) : ball_at_ - onward * 12;
    const bool kicks = length(ball_at_ - here) < kick_reach_px && random_.one_in(3 * sloth_);
    const bool attacks = enemy_at && !kicks;
    if (random_.one_in(10)) wobble_degrees_ = random_.between(-6, 6) * sloth_;
    const Vec2 aim = math::rotated(attacks ? *enemy_at - here : onward, wobble_degrees_);
    return Payload::of(Input{
        .walk = length(post - here) < 4 ? Vec2{} : paths::direction(terrain, here, post, {.radius_px = 9}),
        .aim = with_length(aim, 1),
        .shoots = attacks,
        .beams = attacks && random_.one_in(60 * sloth_),
        .kicks = kicks,
        .dashes = length(post - here) > 80 && random_.one_in(30 * sloth_)});
  }

  std::vector<WorldCommand> commands(const BotView& /*view*/) override {
    if (!random_.one_in(300)) return {};
    return {game().command(Loadout{static_cast<Kit>(random_.between(0, 2))}),
            game().command(Marker{ball_at_})};
  }

 private:
  Random random_;
  int sloth_;
  Vec2 ball_at_;
  Fixed wobble_degrees_;
};

}  // namespace

BotSupport bots() {
  return {[](const BrainOptions& options) { return std::make_unique<Striker>(options); }};
}

}  // namespace duneball
