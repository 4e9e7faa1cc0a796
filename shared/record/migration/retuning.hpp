#pragma once

#include <memory>
#include <string>
#include <vector>

#include "record/pieces.hpp"

namespace mastaba {

// Moves a match onto a stage of the same game and level with other tuning. Values that came from the tuning
// follow the new one. A map object's own values stay, and so do those that play has changed, which the rules
// may then mend on hearing Retuned. Returns what had to be dropped, in plain sentences.
// If a rule throws, so does this, and the match is as it was.
std::vector<std::string> retune_match(Checkpoint& match, std::shared_ptr<const Stage> stage);

}  // namespace mastaba
