#pragma once

#include <functional>

#include "platform/system_font.hpp"

namespace mastaba {

// Where every Typesetter looks for the letters that the built-in font lacks. While it is empty, they are
// drawn as boxes. Like SDL, it belongs to the process and to the window's thread.
inline std::function<std::optional<SystemFont>(char32_t letter)> find_system_font;

}  // namespace mastaba
