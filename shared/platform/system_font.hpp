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

}  // namespace mastaba
