#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace mastaba {

enum class LogLevel : std::uint8_t { Info, Warning, Error };

// Takes one line. Callers put users' text into it with fmt's {:?}, which quotes and escapes.
using Log = std::function<void(LogLevel, std::string_view)>;

}  // namespace mastaba
