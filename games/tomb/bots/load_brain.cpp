#include <algorithm>

#include "tomb/bots/bots.hpp"
#include "tomb/bots/declaring_brain.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb {
namespace {

class LoadBrain final : public DeclaringBrain {
 public:
  explicit LoadBrain(std::uint64_t seed) : random_{seed} {}

  Payload think(const BotView& view) override {
    Input input;
    input.stick_x = static_cast<std::int8_t>(choose_heading(view) * Input::full_tilt);
    input.jump_pressed = jump_ticks_left_ == 0 && random_.one_in(50);
    if (jump_ticks_left_ > 0) --jump_ticks_left_;
    if (input.jump_pressed) jump_ticks_left_ = random_.between(4, 24);
    input.jump_held = jump_ticks_left_ > 0;
    input.whip_pressed = owes_attack(view) && random_.one_in(3);
    // Upward strikes hit fewer, and a crowd that lies dead makes no load.
    if (!random_.one_in(3)) input.stick_y = -Input::full_tilt;
    return Payload::of(input);
  }

 private:
  static constexpr int ticks_per_attack = 38;
  static constexpr int most_owed_ticks = 10 * ticks_per_second;

  // Looks at the map and not at the hero's speed, which a view that is not predicted tells late.
  int choose_heading(const BotView& view) {
    const Box body = view.world.box(view.self);
    const auto wall_toward = [&](int side) {
      return (view.stage->terrain().under(body.moved({4 * side, 0})) & solid_tile) != 0;
    };
    --run_ticks_left_;
    if (run_ticks_left_ <= 0) {
      heading_ = random_.one_in(2) ? -1 : 1;
      run_ticks_left_ = random_.between(40, 200);
    }
    if (wall_toward(heading_)) heading_ = -heading_;
    return heading_;
  }

  // Counts the attacks that really began, so that it makes up for time spent stunned or dead.
  bool owes_attack(const BotView& view) {
    const State& state = state_of(view.world, view.self);
    const PlayTick since = view.world.get<Behaviour>(view.self).since;
    const bool whipping = &state != &hero::blasting &&
                          hero::attack_in(state, view.stage->tuning().section<AttackTuning>()) != nullptr;
    if (whipping && since != last_attack_) {
      last_attack_ = since;
      owed_ticks_ = std::max(owed_ticks_ - ticks_per_attack, -ticks_per_attack);
    }
    owed_ticks_ = std::min(owed_ticks_ + 1, most_owed_ticks);
    return owed_ticks_ > 0;
  }

  Random random_;
  int heading_ = 1;
  int run_ticks_left_ = 0;
  int jump_ticks_left_ = 0;
  int owed_ticks_ = 0;
  PlayTick last_attack_;
};

}  // namespace

std::unique_ptr<Brain> make_load_brain(std::uint64_t seed) { return std::make_unique<LoadBrain>(seed); }

}  // namespace tomb
