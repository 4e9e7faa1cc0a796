#pragma once

#include "text/formats/json.hpp"

namespace mastaba {

// An answer of the admin API, for a terminal: lists become tables.
std::string ctl_text(const Json& answer);

}  // namespace mastaba
