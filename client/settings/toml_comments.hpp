#pragma once

#include <string>
#include <string_view>

namespace mastaba {

// Gives `text` the comments of `original`, each at the key or table where it stood. Both are valid TOML.
std::string with_comments_of(std::string_view original, std::string_view text);

}  // namespace mastaba
