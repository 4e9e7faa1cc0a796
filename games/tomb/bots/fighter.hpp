#pragma once

#include "tomb/bots/foe_tracker.hpp"
#include "tomb/bots/navigation/route_follower.hpp"
#include "tomb/bots/skill.hpp"

namespace tomb {

// Decides where to stand in a fight, and when to strike.
class Fighter {
 public:
  Fighter(const Reflexes& reflexes, std::uint64_t seed) : reflexes_(reflexes), random_{seed} {}

  // The footwork against the nearest foe that is worth stopping for. Nothing if there is none.
  std::optional<Input> square_up(const Stage& stage, const navigation::Whereabouts& self,
                                 std::span<const Foe> foes);

  // `moving`, changed into a strike that would land. It turns round for that only if `may_turn`.
  std::optional<Input> strike(navigation::Sandbox& sandbox, const navigation::Whereabouts& self,
                              std::span<const Foe> foes, const Input& moving, bool may_turn);

 private:
  bool would_land(navigation::Sandbox& sandbox, const navigation::Whereabouts& self, const Foe& foe,
                  Input input) const;

  Reflexes reflexes_;
  Random random_;
  int fruitless_ticks_ = 0;  // of squaring up, since the last strike
  PlayTick ignores_foes_until_;
};

}  // namespace tomb
