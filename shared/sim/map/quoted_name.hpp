#pragma once

#include <string>
#include <string_view>

namespace mastaba {

// Puts a name from a map or a save into a message: in quotes, escaped and cut short.
std::string quoted_name(std::string_view name);

}  // namespace mastaba
