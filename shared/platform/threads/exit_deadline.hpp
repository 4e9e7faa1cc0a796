#pragma once

#include <chrono>

namespace mastaba {

// Ends the process with that status once the time has passed, whatever its threads are waiting for. No
// destructor runs then. A later call replaces the time and the status.
void exit_after(std::chrono::milliseconds time, int status);

}  // namespace mastaba
