#include "tomb/bots/brains.hpp"
#include "tomb/bots/dodger.hpp"
#include "tomb/bots/fighter.hpp"
#include "tomb/bots/goal_planner.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/match.hpp"

namespace tomb {
namespace {

bool keys_count(const navigation::Whereabouts& self) {
  const State* phase = &state_of(self.world, match_entity);
  const State* state = self.pose.state;
  return (phase == &match::playing || phase == &match::waiting) && state != &hero::drone &&
         state != &hero::god && state != &hero::hurt && state != &hero::dead;
}

// All that a brain knows of one match.
class Mind {
 public:
  Mind(std::shared_ptr<SharedGraph> shared, const Reflexes& reflexes, Random seeds)
      : shared_(std::move(shared)),
        follower_(shared_->graph()),
        planner_(shared_->graph(), seeds.next()),
        fighter_(reflexes, seeds.next()),
        dodger_(reflexes, seeds.next()),
        reflexes_(reflexes),
        random_{seeds.next()} {}

  const Stage* stage() const { return shared_->stage(); }
  bool graph_is_full() const { return shared_->graph().full(); }

  Input think(const BotView& view) {
    shared_->note_tick(view.world.tick());
    const navigation::Whereabouts self = locate(shared_->graph(), view.world, view.self);
    foe_tracker_.watch(view);
    planner_.review(self, foe_tracker_.foes(), follower_);
    if (keys_count(self)) return act(self);
    follower_.interrupt();
    follower_.plan(self);
    dodging_ = false;
    return {};
  }

 private:
  // A strike comes before a dodge, a dodge before footwork, and footwork before travel.
  Input act(const navigation::Whereabouts& self) {
    navigation::Sandbox& sandbox = shared_->graph().sandbox();
    const std::span<const Foe> foes = foe_tracker_.foes();
    dodging_ = dodging_ && follower_.is_moving();
    const std::optional<Input> footwork = dodging_ ? std::nullopt : fighter_.square_up(*stage(), self, foes);
    if (footwork) {
      follower_.interrupt();
      if (const auto strike = fighter_.strike(sandbox, self, foes, *footwork, true)) return *strike;
    }
    if (const auto evasion = dodging_ ? std::nullopt : dodger_.evade(sandbox, self, foes)) {
      follower_.commit(self, *evasion);
      dodging_ = true;
    } else if (footwork) {
      return *footwork;
    }
    const Input moving = pauses(self) ? hold_on(*self.place, self.pose) : follower_.steer(self);
    if (dodging_ && self.pose.on_floor) return moving;
    const std::optional<Input> strike = fighter_.strike(sandbox, self, foes, moving, !self.pose.on_floor);
    return strike && follower_.tolerates(self, *strike) ? *strike : moving;
  }

  bool pauses(const navigation::Whereabouts& self) {
    if (follower_.is_moving() || !self.place || !self.pose.on_floor || self.pose.holder) return false;
    if (pause_ticks_left_ == 0 && !follower_.has_just_landed()) return false;
    if (pause_ticks_left_ == 0 && random_.one_in(reflexes_.moves_per_pause))
      pause_ticks_left_ = random_.between(4, 20);
    if (pause_ticks_left_ == 0) return false;
    --pause_ticks_left_;
    follower_.interrupt();
    return true;
  }

  std::shared_ptr<SharedGraph> shared_;
  navigation::RouteFollower follower_;
  FoeTracker foe_tracker_;
  GoalPlanner planner_;
  Fighter fighter_;
  Dodger dodger_;
  Reflexes reflexes_;
  Random random_;
  int pause_ticks_left_ = 0;
  bool dodging_ = false;
};

class PlayBrain final : public Brain {
 public:
  PlayBrain(const BrainOptions& options, std::shared_ptr<GraphCache> graphs)
      : reflexes_(reflexes_of(options.skill)), seeds_{options.seed}, graphs_(std::move(graphs)) {}

  Payload think(const BotView& view) override {
    // A view's tick can step back a little when the client's clock is corrected.
    const PlayTick now = view.world.now();
    const bool began_again = now + ticks_per_second < last_thought_;
    last_thought_ = now;
    if (!mind_ || mind_->stage() != view.stage.get() || began_again || mind_->graph_is_full()) {
      mind_.emplace(graphs_->graph_of(view.stage), reflexes_, Random{seeds_.next()});
    }
    return Payload::of(mind_->think(view));
  }

 private:
  Reflexes reflexes_;
  Random seeds_;
  std::shared_ptr<GraphCache> graphs_;
  std::optional<Mind> mind_;
  PlayTick last_thought_;
};

}  // namespace

std::unique_ptr<Brain> make_play_brain(const BrainOptions& options, std::shared_ptr<GraphCache> graphs) {
  return std::make_unique<PlayBrain>(options, std::move(graphs));
}

}  // namespace tomb
