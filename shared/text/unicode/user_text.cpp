#include "text/unicode/user_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mastaba/sim/bounded.hpp"
#include "text/unicode/tables.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

using unicode::Form;
using unicode::normalised;

constexpr char32_t blank_braille = 0x2800;
constexpr char32_t replacement_character = 0xFFFD;  // what becomes of bytes that are not UTF-8
constexpr int max_marks_in_a_row = 4;               // more would spill over the lines above and below

// Emoji, Persian and Indic scripts need these.
bool shapes_its_neighbour(char32_t letter) {
  return letter == 0x200C || letter == 0x200D || letter == 0xFE0F;
}

bool is_combining_accent(char32_t letter) { return letter >= 0x300 && letter <= 0x36F; }

// The result is valid UTF-8.
template <class Predicate>
std::string without(std::string_view text, Predicate is_unwanted) {
  std::string kept;
  for (const char32_t letter : letters_of(text)) {
    if (!is_unwanted(letter)) append_utf8(kept, letter);
  }
  return kept;
}

std::string cleaned(std::string_view typed) {
  std::string kept;
  bool space_due = false;
  int marks = 0;
  for (const char32_t letter : letters_of(typed)) {
    const unicode::LetterTraits traits = unicode::traits_of(letter);
    if (traits.is_space || letter == blank_braille) {
      space_due = !kept.empty();
    } else if ((traits.is_mark && !traits.is_invisible) || shapes_its_neighbour(letter)) {
      if (kept.empty() || space_due || marks == max_marks_in_a_row) continue;
      append_utf8(kept, letter);
      ++marks;
    } else if (!traits.is_control && !traits.is_invisible && letter != replacement_character) {
      if (space_due) kept += ' ';
      append_utf8(kept, letter);
      space_due = false;
      marks = 0;
    }
  }
  return normalised(kept, Form::Composed);
}

}  // namespace

// It cuts between characters as a reader counts them, so an accent or a flag stays whole.
std::string clean_text(std::string_view typed, std::size_t max_bytes) {
  std::string text = cleaned(typed);
  if (text.size() <= max_bytes) return text;
  std::size_t kept_bytes = 0;
  for (const std::size_t end : unicode::boundaries_in(text, unicode::Boundary::Character)) {
    if (end <= max_bytes && text[end - 1] != ' ') kept_bytes = end;
  }
  return text.substr(0, kept_bytes);
}

std::string composed_text(std::string_view typed) {
  return normalised(without(typed, [](char32_t /*any*/) { return false; }), Form::Composed);
}

std::string folded_text(std::string_view typed) {
  const std::string apart = normalised(normalised(cleaned(typed), Form::Folded), Form::Decomposed);
  return normalised(without(apart, is_combining_accent), Form::Composed);
}

std::array<std::string, 2> looks_of(std::string_view name) {
  const std::string visible =
      without(name, [](char32_t letter) { return unicode::traits_of(letter).is_invisible; });
  return {unicode::skeleton_of(visible), unicode::skeleton_of(normalised(visible, Form::Folded))};
}

bool same_player_name(std::string_view a, std::string_view b) {
  const std::array<std::string, 2> looks = looks_of(a);
  const std::array<std::string, 2> other_looks = looks_of(b);
  return looks[0] == other_looks[0] || looks[1] == other_looks[1];
}

std::string quoted_text(std::string_view text) {
  constexpr std::size_t max_quoted_bytes = 64;
  return fmt::format("{:?}", utf8_prefix(text, max_quoted_bytes));
}

}  // namespace mastaba
