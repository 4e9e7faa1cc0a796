#pragma once

#include "mastaba/client/shapes.hpp"

// The colours of what the client draws for every game: menus, chat, replay controls and overlay.

namespace mastaba::colours {

constexpr Colour night = Colour::hex(0x171226);
constexpr Colour dusk = Colour::hex(0x2B2446);
constexpr Colour deep_lapis = Colour::hex(0x22387E);
constexpr Colour lapis = Colour::hex(0x3559B8);
constexpr Colour umber = Colour::hex(0x5E3B2A);
constexpr Colour sandstone = Colour::hex(0xB9854E);
constexpr Colour gold = Colour::hex(0xF2C14E);
constexpr Colour torchlight = Colour::hex(0xFF8A30);
constexpr Colour linen = Colour::hex(0xF6EEDC);
constexpr Colour dust = Colour::hex(0xB4A694);

}  // namespace mastaba::colours
