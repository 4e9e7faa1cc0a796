#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "mastaba/sim/tuning.hpp"

namespace mastaba {

// The game's tuning, with what the TOML overrides; an empty path overrides nothing. Throws InputError, naming
// the file and the line.
Tuning read_tuning_file(const Game& game, const std::filesystem::path& path);
Tuning parse_tuning(const Game& game, std::string_view toml, std::string_view file_name);

// Every key with its value and its range, as TOML that reads back exactly.
std::string tuning_text(const Game& game, const Tuning& tuning);

}  // namespace mastaba
