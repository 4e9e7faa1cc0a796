#include "tomb/bots/bots.hpp"
#include "tomb/bots/declaring_brain.hpp"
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

// The navigation graph that all brains on one stage share. It lives as long as any of them plays there.
struct SharedGraph {
  explicit SharedGraph(std::shared_ptr<const Stage> its_stage) : stage(std::move(its_stage)) {}

  std::shared_ptr<const Stage> stage;
  navigation::Graph graph{*stage};
  Tick tick = -1;  // in which the graph was last allowed work
};

// What the brains of one BotSupport share.
using GraphCache = std::vector<std::weak_ptr<SharedGraph>>;

// A graph that has filled up is left to the brains that use it, and an empty one takes its place.
std::shared_ptr<SharedGraph> graph_of(const std::shared_ptr<const Stage>& stage, GraphCache& graphs) {
  std::erase_if(graphs, [](const std::weak_ptr<SharedGraph>& shared) { return shared.expired(); });
  for (const std::weak_ptr<SharedGraph>& known : graphs) {
    std::shared_ptr<SharedGraph> shared = known.lock();
    if (shared->stage == stage && !shared->graph.full()) return shared;
  }
  auto shared = std::make_shared<SharedGraph>(stage);
  graphs.push_back(shared);
  return shared;
}

// All that a brain knows of one match.
class Mind {
 public:
  Mind(std::shared_ptr<SharedGraph> shared, const Reflexes& reflexes, Random seeds)
      : shared_(std::move(shared)),
        follower_(shared_->graph),
        planner_(shared_->graph, seeds.next()),
        fighter_(reflexes, seeds.next()),
        dodger_(reflexes, seeds.next()),
        reflexes_(reflexes),
        random_{seeds.next()} {}

  bool can_play_on(const Stage& stage) const {
    return shared_->stage.get() == &stage && !shared_->graph.full();
  }

  Input think(const BotView& view) {
    if (shared_->tick != view.world.tick())
      shared_->graph.allow_work(navigation::Graph::survey_ticks_per_tick);
    shared_->tick = view.world.tick();
    const navigation::Whereabouts self = locate(shared_->graph, view.world, view.self);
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
    navigation::Sandbox& sandbox = shared_->graph.sandbox();
    const std::span<const Foe> foes = foe_tracker_.foes();
    dodging_ = dodging_ && follower_.is_moving();
    const std::optional<Input> footwork =
        dodging_ || planner_.is_in_haste() ? std::nullopt : fighter_.square_up(sandbox.stage(), self, foes);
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
    const Input moving = travel(self);
    if (dodging_ && self.pose.on_floor) return moving;
    const std::optional<Input> strike = fighter_.strike(sandbox, self, foes, moving, !self.pose.on_floor);
    return strike && follower_.tolerates(self, *strike) ? *strike : moving;
  }

  Input travel(const navigation::Whereabouts& self) {
    if (const std::optional<Input> last_steps = planner_.close_in(self, follower_)) return *last_steps;
    return pauses(self) ? hold_on(*self.place, self.pose) : follower_.steer(self);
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

// Plays to win.
class PlayBrain final : public DeclaringBrain {
 public:
  PlayBrain(const BrainOptions& options, std::shared_ptr<GraphCache> graphs)
      : reflexes_(reflexes_of(options.skill)), seeds_{options.seed}, graphs_(std::move(graphs)) {}

  Payload think(const BotView& view) override {
    // A view's tick can step back a little when the client's clock is corrected.
    const PlayTick now = view.world.now();
    const bool began_again = now + ticks_per_second < last_thought_;
    last_thought_ = now;
    if (!mind_ || began_again || !mind_->can_play_on(*view.stage)) {
      mind_.emplace(graph_of(view.stage, *graphs_), reflexes_, Random{seeds_.next()});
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

BotSupport bots() {
  const auto graphs = std::make_shared<GraphCache>();
  const auto make_brain = [graphs](const BrainOptions& options) -> std::unique_ptr<Brain> {
    if (options.kind == BrainKind::Load) return make_load_brain(options.seed);
    return std::make_unique<PlayBrain>(options, graphs);
  };
  return {.make_brain = make_brain, .attack_event = "whipped", .find_unreachable = find_unreachable};
}

}  // namespace tomb
