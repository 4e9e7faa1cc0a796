#pragma once

#include <cstddef>
#include <string>

namespace mastaba {

struct ChatLine {
  static constexpr std::size_t max_text_bytes = 400;

  std::string name;  // "server" for a notice; no player can have that name
  std::string text;
  bool spectator = false;  // spectators' names are not unique, so they are marked
  bool team = false;       // only the speaker's team hears it

  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

}  // namespace mastaba
