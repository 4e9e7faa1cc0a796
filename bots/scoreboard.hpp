#pragma once

#include <string>

#include "net/session/session.hpp"

namespace mastaba {

// The phase and the leaders, as lines for a terminal.
std::string scoreboard_text(const ClientSession& session);

}  // namespace mastaba
