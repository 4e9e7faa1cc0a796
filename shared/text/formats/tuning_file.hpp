#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "mastaba/sim/tuning.hpp"

namespace mastaba {

constexpr std::size_t max_tuning_file_bytes = std::size_t{128} * 1024;

// The game's tuning, with what the TOML overrides. Throws InputError, naming the file and the line.
Tuning read_tuning_file(const Game& game, const std::filesystem::path& path);
Tuning parse_tuning(const Game& game, std::string_view toml, std::string_view file_name);

// Every key with its value and its range, as TOML that reads back exactly.
std::string tuning_text(const Game& game, const Tuning& tuning);

}  // namespace mastaba
