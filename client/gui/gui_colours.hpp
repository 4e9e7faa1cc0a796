#pragma once

#include <imgui.h>

#include "client/colours.hpp"

// The client's colours, as ImGui takes them.

namespace mastaba::gui_colours {

constexpr ImU32 for_imgui(Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

constexpr ImU32 night = for_imgui(colours::night);
constexpr ImU32 dusk = for_imgui(colours::dusk);
constexpr ImU32 deep_lapis = for_imgui(colours::deep_lapis);
constexpr ImU32 lapis = for_imgui(colours::lapis);
constexpr ImU32 umber = for_imgui(colours::umber);
constexpr ImU32 sandstone = for_imgui(colours::sandstone);
constexpr ImU32 gold = for_imgui(colours::gold);
constexpr ImU32 torchlight = for_imgui(colours::torchlight);
constexpr ImU32 linen = for_imgui(colours::linen);
constexpr ImU32 dust = for_imgui(colours::dust);

}  // namespace mastaba::gui_colours
