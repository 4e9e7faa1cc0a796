#pragma once

#include <SDL_ttf.h>

#include <map>
#include <string_view>
#include <vector>

#include "client/lettering/system_font.hpp"
#include "client/lettering/text_runs.hpp"
#include "client/sdl.hpp"

namespace mastaba {

// The bytes of the TrueType file that is built into the client.
std::string_view built_in_font();

// Sets UTF-8 text in white. It uses the built-in font, and the system's for the letters which that lacks.
class Typesetter {
 public:
  static constexpr std::size_t max_open_fonts = 64;       // at all sizes; past this, it starts afresh
  static constexpr std::size_t max_known_letters = 8192;  // past this, it starts afresh

  Typesetter();
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;
  ~Typesetter();

  // Breaks it into centred lines at `wrap_px`, unless that is zero. Null if it has no width.
  Surface set(std::string_view text, int size_px, int wrap_px);

 private:
  TTF_Font& font(char32_t font_letter, int size_px);
  TTF_Font& font_for(const TextRun& run, int size_px);
  std::vector<TextRun> runs_of(std::string_view line, int size_px);
  int width_px(const TextRun& run, int size_px);
  int width_px(std::string_view line, int size_px);

  std::map<char32_t, char32_t> font_letters_;     // the TextRun::font_letter of each letter
  std::map<SystemFont, char32_t> first_letters_;  // the letter that each font was first chosen for
  std::map<std::pair<char32_t, int>, SdlPointer<TTF_Font, TTF_CloseFont>> fonts_;
};

}  // namespace mastaba
