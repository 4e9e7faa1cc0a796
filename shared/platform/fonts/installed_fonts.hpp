#pragma once

#include "platform/system_font.hpp"

namespace mastaba {

// The installed outline font that has the letter and is most like a bold sans-serif.
std::optional<SystemFont> installed_font_with(char32_t letter);

}  // namespace mastaba
