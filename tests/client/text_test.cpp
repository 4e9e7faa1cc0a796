#include "client/lettering/system_font.hpp"
#include "client/lettering/text_lines.hpp"
#include "client/lettering/text_runs.hpp"
#include "client/lettering/typesetter.hpp"
#include "tests/client/window_in_memory.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

using Lines = std::vector<std::string_view>;

TEST(TextRuns, FollowScriptDirectionAndFont) {
  const auto font_letter_of = [](char32_t letter) {
    return letter == U'墓' || letter == U'地' ? U'墓' : U'\0';
  };
  EXPECT_EQ(text_runs("Zoe\u0301, Ζωή: Зоя", font_letter_of),
            (std::vector<TextRun>{{"Zoe\u0301, ", "Latn"}, {"Ζωή: ", "Grek"}, {"Зоя", "Cyrl"}}));
  EXPECT_EQ(text_runs("墓地!", font_letter_of),
            (std::vector<TextRun>{{"墓地", "Hani", false, U'墓'}, {"!", "Zyyy"}}));
  EXPECT_EQ(text_runs("\u05D0\u05D1 \u0645\u0635 won", font_letter_of),
            (std::vector<TextRun>{
                {"\u0645\u0635", "Arab", true}, {"\u05D0\u05D1 ", "Hebr", true}, {" won", "Latn"}}));
  EXPECT_EQ(text_runs("a\xFF\x01", font_letter_of), (std::vector<TextRun>{{"a\uFFFD", "Latn"}}));
}

TEST(TextLines, BreakBetweenWordsOrElseBetweenLetters) {
  const auto fits = [](std::string_view line) { return line.size() <= 7; };
  EXPECT_EQ(text_lines("one two three\n\nend", fits), (Lines{"one two", "three", "", "end"}));
  EXPECT_EQ(text_lines("гробница", fits), (Lines{"гро", "бни", "ца"}));
  EXPECT_EQ(text_lines("墓地の王", fits), (Lines{"墓地", "の王"}));
  EXPECT_EQ(text_lines("ab", [](std::string_view /*line*/) { return false; }), (Lines{"a", "b"}));
}

using Typesetting = test::WindowInMemory;

TEST_F(Typesetting, DrawsLettersAndNotTheBoxOfAMissingOne) {
  open_window();
  Typesetter typesetter;
  const auto pixels_of = [&](std::string_view text) {
    const Surface set = typesetter.set(text, 20, 0);
    return std::string(static_cast<const char*>(set->pixels), static_cast<std::size_t>(set->pitch) * set->h);
  };
  const std::string box = pixels_of("\U0010FFFD");
  EXPECT_EQ(pixels_of("\U0010FFFC"), box);
  // The last is not in the built-in font, but in DejaVu Serif, which the same package installs.
  for (const char* letter : {"ő", "ệ", "Ω", "ῆ", "Ж", "ї", "\U0001D400"})
    EXPECT_NE(pixels_of(letter), box) << letter;
}

}  // namespace
}  // namespace mastaba
