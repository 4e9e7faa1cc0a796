#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace mastaba {

// Text that one font can shape in one go.
struct TextRun {
  std::string text;
  std::string script;  // its four letters in ISO 15924
  bool right_to_left = false;
  char32_t font_letter = 0;  // a letter that leads to its font, or zero for the built-in font

  friend bool operator==(const TextRun&, const TextRun&) = default;
};

// Names a letter's font by any letter that leads to the same one.
using FontLetterOf = std::function<char32_t(char32_t)>;

// Cuts a line of UTF-8 where its direction, script or font changes, and lists the runs from left to right.
std::vector<TextRun> text_runs(std::string_view line, const FontLetterOf& font_letter_of);

}  // namespace mastaba
