#include "client/lettering/line_setter.hpp"

#include <SDL_ttf.h>

#include <map>

#include "client/lettering/system_font.hpp"
#include "client/lettering/text_runs.hpp"

namespace mastaba {
namespace {

class FontSetter final : public LineSetter {
 public:
  // Past either of these, it starts afresh.
  static constexpr std::size_t max_open_fonts = 64;  // at all sizes
  static constexpr std::size_t max_known_letters = 8192;

  FontSetter();
  FontSetter(const FontSetter&) = delete;
  FontSetter& operator=(const FontSetter&) = delete;
  ~FontSetter() override;

  int width_px(std::string_view line, int size_px) override;
  int line_height_px(int size_px) override { return TTF_FontHeight(&font(0, size_px)); }
  void draw(std::string_view line, int size_px, SDL_Surface& page, int left_x, int top_y) override;

 private:
  TTF_Font& font(char32_t font_letter, int size_px);
  TTF_Font& font_for(const TextRun& run, int size_px);
  std::vector<TextRun> runs_of(std::string_view line, int size_px);

  std::map<char32_t, char32_t> font_letters_;     // the TextRun::font_letter of each letter
  std::map<SystemFont, char32_t> first_letters_;  // the letter that each font was first chosen for
  std::map<std::pair<char32_t, int>, SdlPointer<TTF_Font, TTF_CloseFont>> fonts_;
};

FontSetter::FontSetter() {
  const bool started = TTF_Init() == 0;
  if (!started) throw_sdl_error("start the font library");
}

FontSetter::~FontSetter() {
  fonts_.clear();
  TTF_Quit();
}

TTF_Font& FontSetter::font(char32_t font_letter, int size_px) {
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

TTF_Font& FontSetter::font_for(const TextRun& run, int size_px) {
  TTF_Font& chosen = font(run.font_letter, size_px);
  TTF_SetFontDirection(&chosen, run.right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
  TTF_SetFontScriptName(&chosen, run.script.c_str());
  return chosen;
}

std::vector<TextRun> FontSetter::runs_of(std::string_view line, int size_px) {
  return text_runs(line, [&](char32_t letter) {
    const auto [known, is_new] = font_letters_.try_emplace(letter, 0);
    if (is_new && find_system_font && TTF_GlyphIsProvided32(&font(0, size_px), letter) == 0) {
      if (const auto found = find_system_font(letter))
        known->second = first_letters_.try_emplace(*found, letter).first->second;
    }
    return known->second;
  });
}

int FontSetter::width_px(std::string_view line, int size_px) {
  if (fonts_.size() > max_open_fonts) fonts_.clear();
  if (font_letters_.size() > max_known_letters) font_letters_.clear();
  int line_px = 0;
  for (const TextRun& run : runs_of(line, size_px)) {
    int run_px = 0;
    TTF_SizeUTF8(&font_for(run, size_px), run.text.c_str(), &run_px, nullptr);
    line_px += run_px;
  }
  return line_px;
}

void FontSetter::draw(std::string_view line, int size_px, SDL_Surface& page, int left_x, int top_y) {
  const int baseline_y = top_y + TTF_FontAscent(&font(0, size_px));
  for (const TextRun& run : runs_of(line, size_px)) {
    TTF_Font& face = font_for(run, size_px);
    const Surface letters(TTF_RenderUTF8_Blended(&face, run.text.c_str(), {255, 255, 255, 255}));
    if (!letters) continue;
    SDL_Rect place{left_x, baseline_y - TTF_FontAscent(&face), 0, 0};
    SDL_BlitSurface(letters.get(), nullptr, &page, &place);
    left_x += letters->w;
  }
}

}  // namespace

std::unique_ptr<LineSetter> make_line_setter() { return std::make_unique<FontSetter>(); }

}  // namespace mastaba
