#include "platform/fonts/installed_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>

namespace mastaba {
namespace {

std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts_by_likeness() {
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:bold")), FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultMatch;
  return {FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy};
}

}  // namespace

std::optional<SystemFont> installed_font_with(char32_t letter) {
  static const auto fonts = fonts_by_likeness();
  if (!fonts) return std::nullopt;
  for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) {
    FcCharSet* letters = nullptr;
    FcBool has_outlines = FcFalse;
    FcChar8* file = nullptr;
    int face = 0;
    FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
    FcPatternGetCharSet(font, FC_CHARSET, 0, &letters);
    if (has_outlines == FcFalse || FcCharSetHasChar(letters, letter) == FcFalse) continue;
    FcPatternGetInteger(font, FC_INDEX, 0, &face);
    FcPatternGetString(font, FC_FILE, 0, &file);
    if (file != nullptr) return SystemFont{reinterpret_cast<const char*>(file), face};
  }
  return std::nullopt;
}

}  // namespace mastaba
