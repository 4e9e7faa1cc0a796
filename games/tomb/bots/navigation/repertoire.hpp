#pragma once

#include <vector>

#include "tomb/bots/navigation/program.hpp"

// Which programs are worth trying. Where they lead is for the rules to say.

namespace tomb::navigation {

std::vector<Program> programs_from(const Stage& stage, const Landmarks& landmarks, const Place& place);

// For a hero who is at no place: after a knock, a dodge or a correction.
std::vector<Program> rescue_programs();

}  // namespace tomb::navigation
