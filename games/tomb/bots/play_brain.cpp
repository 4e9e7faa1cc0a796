#include "tomb/bots/play_brain.hpp"

#include "tomb/bots/agenda.hpp"
#include "tomb/bots/dodger.hpp"
#include "tomb/bots/fighter.hpp"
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
  Mind(std::shared_ptr<Chart> chart, const Reflexes& reflexes, Random seeds)
      : chart_(std::move(chart)),
        traveller_(chart_->graph()),
        agenda_(chart_->graph(), seeds.next()),
        fighter_(reflexes, seeds.next()),
        dodger_(reflexes, seeds.next()),
        reflexes_(reflexes),
        random_{seeds.next()} {}

  const Stage* stage() const { return chart_->stage(); }
  bool has_outgrown_its_chart() const { return chart_->graph().full(); }

  Input think(const BotView& view) {
    chart_->note_tick(view.world.tick());
    const navigation::Whereabouts self = locate(chart_->graph(), view.world, view.self);
    lookout_.watch(view);
    agenda_.review(self, lookout_.foes(), traveller_);
    if (keys_count(self)) return act(self);
    traveller_.interrupt();
    traveller_.plan(self);
    dodging_ = false;
    return {};
  }

 private:
  // A strike comes before a dodge, a dodge before footwork, and footwork before travel.
  Input act(const navigation::Whereabouts& self) {
    navigation::Sandbox& sandbox = chart_->graph().sandbox();
    const std::span<const Foe> foes = lookout_.foes();
    dodging_ = dodging_ && traveller_.is_moving();
    const std::optional<Input> footwork = dodging_ ? std::nullopt : fighter_.square_up(*stage(), self, foes);
    if (footwork) {
      traveller_.interrupt();
      if (const auto strike = fighter_.strike(sandbox, self, foes, *footwork, true)) return *strike;
    }
    if (const auto evasion = dodging_ ? std::nullopt : dodger_.evade(sandbox, self, foes)) {
      traveller_.commit(self, *evasion);
      dodging_ = true;
    } else if (footwork) {
      return *footwork;
    }
    const Input moving = pauses(self) ? hold_on(*self.place, self.pose) : traveller_.steer(self);
    if (dodging_ && self.pose.on_floor) return moving;
    const std::optional<Input> strike = fighter_.strike(sandbox, self, foes, moving, !self.pose.on_floor);
    return strike && traveller_.tolerates(self, *strike) ? *strike : moving;
  }

  bool pauses(const navigation::Whereabouts& self) {
    if (traveller_.is_moving() || !self.place || !self.pose.on_floor || self.pose.holder) return false;
    if (pause_ticks_left_ == 0 && !traveller_.has_just_landed()) return false;
    if (pause_ticks_left_ == 0 && random_.one_in(reflexes_.moves_per_pause))
      pause_ticks_left_ = random_.between(4, 20);
    if (pause_ticks_left_ == 0) return false;
    --pause_ticks_left_;
    traveller_.interrupt();
    return true;
  }

  std::shared_ptr<Chart> chart_;
  navigation::Traveller traveller_;
  Lookout lookout_;
  Agenda agenda_;
  Fighter fighter_;
  Dodger dodger_;
  Reflexes reflexes_;
  Random random_;
  int pause_ticks_left_ = 0;
  bool dodging_ = false;
};

class PlayBrain final : public Brain {
 public:
  PlayBrain(const BrainOptions& options, std::shared_ptr<Atlas> atlas)
      : reflexes_(reflexes_of(options.skill)), seeds_{options.seed}, atlas_(std::move(atlas)) {}

  Payload think(const BotView& view) override {
    // A view's tick can step back a little when the client's clock is corrected.
    const PlayTick now = view.world.now();
    const bool began_again = now + ticks_per_second < std::exchange(last_thought_, now);
    if (!mind_ || mind_->stage() != view.stage.get() || began_again || mind_->has_outgrown_its_chart()) {
      mind_.emplace(atlas_->chart_of(view.stage), reflexes_, Random{seeds_.next()});
    }
    return Payload::of(mind_->think(view));
  }

 private:
  Reflexes reflexes_;
  Random seeds_;
  std::shared_ptr<Atlas> atlas_;
  std::optional<Mind> mind_;
  PlayTick last_thought_;
};

}  // namespace

std::unique_ptr<Brain> make_play_brain(const BrainOptions& options, std::shared_ptr<Atlas> atlas) {
  return std::make_unique<PlayBrain>(options, std::move(atlas));
}

}  // namespace tomb
