#pragma once

#include <array>

#include "mastaba/client/shapes.hpp"
#include "mastaba/sim/ids.hpp"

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

// Heroes come with a whip, so their indices rise in twos. An odd number of colours uses them all.
constexpr Colour of_player(mastaba::EntityId hero) {
  constexpr std::array<std::uint32_t, 9> dyes{0xF5403C, 0x2F84FF, 0x22B84A, 0xF5B800, 0xA650FF,
                                              0x00BFC0, 0xFF7A14, 0xFF48A8, 0x8CC010};
  return Colour::hex(dyes[hero.index % dyes.size()]);
}

// A dye must stand out on linen, and its text on the night.
constexpr Colour paler(Colour dye) {
  const auto mixed = [](int part) { return static_cast<std::uint8_t>((2 * part + 255) / 3); };
  return {mixed(dye.red), mixed(dye.green), mixed(dye.blue)};
}

}  // namespace tomb::client::palette
