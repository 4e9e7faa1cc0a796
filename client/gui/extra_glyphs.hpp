#pragma once

#include <set>
#include <span>
#include <string_view>

#include "client/lettering/typesetter.hpp"

struct ImFont;

namespace mastaba {

struct GuiFont {
  ImFont* font;
  float size_px;
};

// The letters of other scripts that the menus have met. ImGui draws each by itself and from left to right.
class ExtraGlyphs {
 public:
  static constexpr std::size_t max_letters = 512;  // later ones show as a question mark

  // Notes the letters which ImGui's current font lacks.
  void need(std::string_view text);
  bool needs_new_atlas() const { return needs_new_atlas_; }
  // Builds ImGui's atlas, with the letters in each of these fonts.
  void build_atlas(std::span<const GuiFont> fonts);

 private:
  std::set<char16_t> letters_;
  bool needs_new_atlas_ = false;
  Typesetter typesetter_;
};

}  // namespace mastaba
