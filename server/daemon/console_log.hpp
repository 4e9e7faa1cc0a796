#pragma once

#include "platform/log.hpp"

namespace mastaba {

enum class LogFormat : std::uint8_t { Text, JsonLines };

// Writes to standard error from a thread of its own, and drops the oldest lines rather than wait for it.
// When the last copy goes, it waits up to a second for what is queued to be written.
Log make_console_log(LogFormat format);

}  // namespace mastaba
