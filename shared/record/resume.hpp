#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "record/recording.hpp"

namespace mastaba {

struct Resumption {
  Checkpoint checkpoint;
  bool other_rules = false;  // the file is of other rules, so the checkpoint is its last keyframe
  // What the file holds and this build has no place for, in plain sentences. Empty if nothing is lost.
  std::vector<std::string> dropped;
  // The first tick whose hash differed under the same rules, which means that they are not deterministic or
  // were changed without a new revision. The commands after it are played all the same.
  std::optional<Tick> diverged_at;
};

// Called with the world before each tick that is simulated again. False stops there.
using MayStep = std::function<bool(const WorldState&)>;

// The latest whole room that a file gives: its last keyframe, and under the same rules the commands after
// it. Its stage has the file's tuning, which retune_match replaces. Throws InputError if it gives none that
// this build can play on.
Resumption resume_from(const Game& game, const Recording& recording, const MayStep& may_step = {});

}  // namespace mastaba
