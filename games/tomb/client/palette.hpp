#pragma once

#include <array>
#include <string_view>

#include "mastaba/client/shapes.hpp"

// The colours of what is drawn in code. The sprites' are in art/palette.txt.

namespace tomb::client::palette {

using mastaba::Colour;

constexpr Colour night = Colour::hex(0x171226);
constexpr Colour sand = Colour::hex(0xF0D095);
constexpr Colour umber = Colour::hex(0x5E3B2A);
constexpr Colour linen = Colour::hex(0xF6EEDC);
constexpr Colour faint = Colour::hex(0xB9AFC4);
constexpr Colour gold = Colour::hex(0xF2C14E);
constexpr Colour flame = Colour::hex(0xFF8A30);
constexpr Colour blood = Colour::hex(0xE8504A);
constexpr Colour turquoise = Colour::hex(0x5FE0CF);

struct Dye {
  std::string_view name;
  std::uint32_t rgb = 0;
};

// In the order of a player's choice, which is stored.
constexpr std::array<Dye, 9> dyes{{{"Carnelian", 0xF5403C},
                                   {"Lapis", 0x2F84FF},
                                   {"Malachite", 0x22B84A},
                                   {"Gold", 0xF5B800},
                                   {"Amethyst", 0xA650FF},
                                   {"Turquoise", 0x00BFC0},
                                   {"Amber", 0xFF7A14},
                                   {"Lotus", 0xFF48A8},
                                   {"Papyrus", 0x8CC010}}};

// A dye must stand out on linen, and its text on the night.
constexpr Colour paler(Colour dye) {
  const auto mixed = [](int part) { return static_cast<std::uint8_t>((2 * part + 255) / 3); };
  return {mixed(dye.red), mixed(dye.green), mixed(dye.blue)};
}

}  // namespace tomb::client::palette
