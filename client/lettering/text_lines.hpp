#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace mastaba {

// Breaks UTF-8 at line feeds, and where Unicode allows so that each line `fits`. A word that is too long by
// itself is broken between letters.
std::vector<std::string_view> text_lines(std::string_view text,
                                         const std::function<bool(std::string_view)>& fits);

}  // namespace mastaba
