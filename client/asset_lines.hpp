#pragma once

#include <functional>
#include <span>
#include <string>

#include "mastaba/sim/embedded_file.hpp"

namespace mastaba {

// Visits the lines of art or sound recipes, but for blank ones and those that start with '#'. `place` names
// the file and the line, for messages.
void each_asset_line(std::span<const EmbeddedFile> files,
                     const std::function<void(const std::string& line, const std::string& place)>& visit);

}  // namespace mastaba
