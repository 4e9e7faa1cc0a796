#pragma once

#include <compare>
#include <optional>
#include <string>

namespace mastaba {

struct SystemFont {
  std::string file;
  int face = 0;  // within the file

  friend auto operator<=>(const SystemFont&, const SystemFont&) = default;
};

// The installed outline font that has this letter and is most like a bold sans-serif.
std::optional<SystemFont> system_font_with(char32_t letter);

}  // namespace mastaba
