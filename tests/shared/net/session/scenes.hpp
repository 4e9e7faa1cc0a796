#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tests/support/harness/harness.hpp"
#include "tests/support/worlds.hpp"

namespace mastaba::test {

// A hall, ten tiles high, with this on its floor: Spawn, Ankh, Relic, Door, Exit, and the tiles of
// level_from.
Level hall_level(const std::string& ground);

// Lets a test change each Inputs message of a client, as a cheat would. The inputs are newest first.
using InputsEdit = std::function<void(InputsHeader& header, std::vector<TickInput>& inputs)>;
void edit_inputs(Client& client, InputsEdit edit);

inline ClientSession::SampleInput holding(tomb::Input input) {
  return [input] { return Payload::of(input); };
}

}  // namespace mastaba::test
