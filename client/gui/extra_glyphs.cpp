#include "client/gui/extra_glyphs.hpp"

#include <imgui.h>

#include <cmath>

#include "text/utf8.hpp"

namespace mastaba {

void ExtraGlyphs::need(std::string_view text) {
  for (const char32_t whole : letters_of(text)) {
    // ImGui has no room for letters beyond 16 bits.
    if (whole <= ' ' || whole > 0xFFFF || letters_.size() >= max_letters) continue;
    const auto letter = static_cast<char16_t>(whole);
    if (letters_.contains(letter) || ImGui::GetFont()->FindGlyphNoFallback(letter) != nullptr) continue;
    letters_.insert(letter);
    needs_new_atlas_ = true;
  }
}

// The Typesetter draws the letters, because ImGui's own font reader ends the program at a format that it does
// not know.
void ExtraGlyphs::build_atlas(std::span<const GuiFont> fonts) {
  constexpr float em_per_line = 0.85F;  // ImGui sizes a font by its line
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  std::vector<std::pair<int, Surface>> glyphs;
  for (const GuiFont& font : fonts) {
    for (const char16_t letter : letters_) {
      std::string utf8;
      append_utf8(utf8, letter);
      Surface glyph = typesetter_.set(utf8, static_cast<int>(std::lround(font.size_px * em_per_line)), 0);
      if (!glyph) continue;
      const int rect =
          atlas.AddCustomRectFontGlyph(font.font, letter, glyph->w, glyph->h, static_cast<float>(glyph->w));
      glyphs.emplace_back(rect, std::move(glyph));
    }
  }
  unsigned char* pixels = nullptr;
  int width = 0;
  atlas.GetTexDataAsRGBA32(&pixels, &width, nullptr);
  for (const auto& [index, glyph] : glyphs) {
    const ImFontAtlasCustomRect& rect = *atlas.GetCustomRectByIndex(index);
    SDL_ConvertPixels(glyph->w, glyph->h, glyph->format->format, glyph->pixels, glyph->pitch,
                      SDL_PIXELFORMAT_RGBA32, pixels + 4 * (std::ptrdiff_t{rect.Y} * width + rect.X),
                      4 * width);
  }
  needs_new_atlas_ = false;
}

}  // namespace mastaba
