#include "platform/threads/stall_meter.hpp"

namespace mastaba {

StallMeter::StallMeter() = default;

// Every sample counts, which leaves out only the time in which the whole process stood still.
std::chrono::nanoseconds StallMeter::sample(std::chrono::nanoseconds interval) { return interval; }

}  // namespace mastaba
