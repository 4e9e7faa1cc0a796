#include "client/lettering/typesetter.hpp"

#include <algorithm>
#include <span>

#include "mastaba/sim/embedded_file.hpp"

namespace mastaba {

std::span<const EmbeddedFile> font_files();

std::string_view built_in_font() { return font_files().front().bytes; }

Typesetter::Typesetter() {
  const bool started = TTF_Init() == 0;
  if (!started) throw_sdl_error("start the font library");
}

Typesetter::~Typesetter() {
  fonts_.clear();
  TTF_Quit();
}

TTF_Font& Typesetter::font(char32_t font_letter, int size_px) {
  auto& font = fonts_[{font_letter, size_px}];
  if (!font && font_letter != 0 && find_system_font) {
    if (const auto found = find_system_font(font_letter))
      font.reset(TTF_OpenFontIndex(found->file.c_str(), size_px, found->face));
  }
  if (!font) {
    const std::string_view bytes = built_in_font();
    SDL_RWops* file = SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
    font.reset(made(TTF_OpenFontRW(file, SDL_TRUE, size_px), "read the font"));
  }
  return *font;
}

TTF_Font& Typesetter::font_for(const TextRun& run, int size_px) {
  TTF_Font& chosen = font(run.font_letter, size_px);
  TTF_SetFontDirection(&chosen, run.right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
  TTF_SetFontScriptName(&chosen, run.script.c_str());
  return chosen;
}

std::vector<TextRun> Typesetter::runs_of(std::string_view line, int size_px) {
  return text_runs(line, [&](char32_t letter) {
    const auto [known, is_new] = font_letters_.try_emplace(letter, 0);
    if (is_new && find_system_font && TTF_GlyphIsProvided32(&font(0, size_px), letter) == 0) {
      if (const auto found = find_system_font(letter))
        known->second = first_letters_.try_emplace(*found, letter).first->second;
    }
    return known->second;
  });
}

int Typesetter::width_px(const TextRun& run, int size_px) {
  int width = 0;
  TTF_SizeUTF8(&font_for(run, size_px), run.text.c_str(), &width, nullptr);
  return width;
}

int Typesetter::width_px(std::string_view line, int size_px) {
  int width = 0;
  for (const TextRun& run : runs_of(line, size_px)) width += width_px(run, size_px);
  return width;
}

Surface Typesetter::set(std::string_view text, int size_px, int wrap_px) {
  if (fonts_.size() > max_open_fonts) fonts_.clear();
  if (font_letters_.size() > max_known_letters) font_letters_.clear();
  const std::vector<std::string_view> lines =
      wrap_px > 0
          ? text_lines(text, [&](std::string_view line) { return width_px(line, size_px) <= wrap_px; })
          : std::vector{text};
  int widest_px = 0;
  for (const std::string_view line : lines) widest_px = std::max(widest_px, width_px(line, size_px));
  if (widest_px == 0) return nullptr;

  // Lines are as high as the built-in font's, so that no name can push a layout apart.
  const int line_px = TTF_FontHeight(&font(0, size_px));
  Surface page(made(SDL_CreateRGBSurfaceWithFormat(0, widest_px, line_px * static_cast<int>(lines.size()), 32,
                                                   SDL_PIXELFORMAT_ARGB8888),
                    "set text"));
  SDL_FillRect(page.get(), nullptr, 0x00FF'FFFF);
  int baseline_y = TTF_FontAscent(&font(0, size_px));
  for (const std::string_view line : lines) {
    int x = (widest_px - width_px(line, size_px)) / 2;
    for (const TextRun& run : runs_of(line, size_px)) {
      TTF_Font& face = font_for(run, size_px);
      const Surface letters(TTF_RenderUTF8_Blended(&face, run.text.c_str(), {255, 255, 255, 255}));
      if (!letters) continue;
      SDL_Rect place{x, baseline_y - TTF_FontAscent(&face), 0, 0};
      SDL_BlitSurface(letters.get(), nullptr, page.get(), &place);
      x += letters->w;
    }
    baseline_y += line_px;
  }
  return page;
}

}  // namespace mastaba
