#pragma once

#include <string>
#include <string_view>

#include "client/settings/settings.hpp"

// Settings as TOML. Both functions throw InputError with the file, the line and the cause.

namespace mastaba {

struct ParsedSettings {
  Settings settings;
  std::string stray_key;  // for the user: the first key that had no effect, if any
};
ParsedSettings parse_settings(std::string_view text, std::string_view file_name);

// Sets what differs between the two, adds what the text lacks, and keeps all its other keys.
std::string with_changed_settings(std::string_view text, std::string_view file_name, const Settings& before,
                                  const Settings& after);

}  // namespace mastaba
