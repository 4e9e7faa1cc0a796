#pragma once

#include <filesystem>

#include "server/settings/configuration.hpp"

namespace mastaba {

// `from_flags` has the top-level values that flags and variables give, and they win over the file's. Paths
// count from the file's folder. Throws InputError, naming the file and the line.
Configuration read_config_file(const std::filesystem::path& file, const SettingsLayer& from_flags);

}  // namespace mastaba
