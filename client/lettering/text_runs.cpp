#include "client/lettering/text_runs.hpp"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "text/utf8.hpp"

namespace mastaba {

namespace {

std::u16string to_utf16(std::string_view text) {
  std::u16string wide(text.size(), 0);
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(wide.data(), static_cast<std::int32_t>(wide.size()), &length, text.data(),
                       static_cast<std::int32_t>(text.size()), 0xFFFD, nullptr, &status);
  wide.resize(length);
  return wide;
}

// Returns the runs in the order of reading.
std::vector<TextRun> runs_of_one_direction(std::u16string_view text, bool right_to_left,
                                           const FontLetterOf& font_letter_of) {
  std::vector<TextRun> runs;
  for (std::size_t at = 0; at < text.size();) {
    UChar32 letter = 0;
    U16_NEXT(text, at, text.size(), letter);
    if (u_hasBinaryProperty(letter, UCHAR_BIDI_CONTROL) != 0 || u_charType(letter) == U_CONTROL_CHAR)
      continue;
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode code = uscript_getScript(letter, &status);
    // Accents and joiners stay with their letter, and punctuation with any script.
    if (runs.empty() || code != USCRIPT_INHERITED) {
      const std::string script = code > USCRIPT_INHERITED ? uscript_getShortName(code) : "";
      const char32_t font_letter = font_letter_of(letter);
      const auto continues = [&](const TextRun& run) {
        return run.font_letter == font_letter &&
               (script.empty() || run.script.empty() || run.script == script);
      };
      if (runs.empty() || !continues(runs.back()))
        runs.push_back({.right_to_left = right_to_left, .font_letter = font_letter});
      if (!script.empty()) runs.back().script = script;
    }
    append_utf8(runs.back().text, letter);
  }
  for (TextRun& run : runs) {
    if (run.script.empty()) run.script = "Zyyy";  // the code for no particular script
  }
  return runs;
}

}  // namespace

std::vector<TextRun> text_runs(std::string_view line, const FontLetterOf& font_letter_of) {
  const std::u16string wide = to_utf16(line);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUBiDiPointer order(ubidi_open());
  ubidi_setPara(order.getAlias(), wide.data(), static_cast<std::int32_t>(wide.size()), UBIDI_LTR, nullptr,
                &status);
  std::vector<TextRun> runs;
  for (int index = 0, count = ubidi_countRuns(order.getAlias(), &status); index < count; ++index) {
    std::int32_t start = 0;
    std::int32_t length = 0;
    const bool right_to_left = ubidi_getVisualRun(order.getAlias(), index, &start, &length) == UBIDI_RTL;
    std::vector<TextRun> parts =
        runs_of_one_direction(std::u16string_view(wide).substr(start, length), right_to_left, font_letter_of);
    if (right_to_left) std::ranges::reverse(parts);
    runs.insert(runs.end(), parts.begin(), parts.end());
  }
  return runs;
}

}  // namespace mastaba
