#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace mastaba {

// Throws InputError, naming the file and the line.
toml::table parse_toml(std::string_view text, std::string_view file_name);

}  // namespace mastaba
