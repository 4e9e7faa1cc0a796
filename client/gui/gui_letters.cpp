#include "client/gui/gui_letters.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace mastaba {

void GuiLetters::need(std::string_view text) {
  for (const char *at = text.data(), *end = at + text.size(); at < end && letters_.size() < max_letters;) {
    unsigned letter = 0;
    at += std::max(1, ImTextCharFromUtf8(&letter, at, end));
    if (letter > ' ' && ImGui::GetFont()->FindGlyphNoFallback(static_cast<ImWchar>(letter)) == nullptr)
      has_news_ = letters_.insert(static_cast<char16_t>(letter)).second || has_news_;
  }
}

// They are drawn for ImGui, whose own reader of fonts ends the program at a format that it does not know.
void GuiLetters::build_atlas(std::span<ImFont* const> fonts) {
  constexpr float em_per_line = 0.85F;  // ImGui sizes a font by its line
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  std::vector<std::pair<int, Surface>> glyphs;
  for (const ImFontConfig& config : atlas.ConfigData) {
    if (std::ranges::count(fonts, config.DstFont) == 0) continue;
    for (const char16_t letter : letters_) {
      std::array<char, 5> utf8{};
      Surface glyph = typesetter_.set(ImTextCharToUtf8(utf8.data(), letter),
                                      static_cast<int>(std::lround(config.SizePixels * em_per_line)), 0);
      if (!glyph) continue;
      const int rect = atlas.AddCustomRectFontGlyph(config.DstFont, letter, glyph->w, glyph->h,
                                                    static_cast<float>(glyph->w));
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
  has_news_ = false;
}

}  // namespace mastaba
