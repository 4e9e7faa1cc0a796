#pragma once

#include <memory>
#include <string>
#include <vector>

#include "record/pieces.hpp"

namespace mastaba {

// Moves a match onto a stage of the same game, with other tuning or another version of its level
// (level_change.hpp). Values that came from the tuning follow the new one. A map object's own values stay,
// and so do those that play has changed, which the rules may then mend on hearing Retuned. Returns what had
// to be dropped, in plain sentences. If a rule throws, or the match cannot go on in that level, this throws,
// and the match is as it was.
std::vector<std::string> retune_match(Checkpoint& match, std::shared_ptr<const Stage> stage);

}  // namespace mastaba
