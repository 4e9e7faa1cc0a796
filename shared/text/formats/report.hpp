#pragma once

#include "text/formats/json.hpp"

namespace mastaba {

// Prints a program's result on standard output: as one JSON object, or as a line for each key.
void print_report(const Json& report, bool as_json);

}  // namespace mastaba
