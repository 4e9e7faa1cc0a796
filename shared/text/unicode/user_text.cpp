#include "text/unicode/user_text.hpp"

#include <fmt/format.h>
#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

#include <memory>
#include <stdexcept>

#include "mastaba/sim/bounded.hpp"

namespace mastaba {
namespace {

constexpr UChar32 blank_braille = 0x2800;
constexpr UChar32 replacement_character = 0xFFFD;  // what ICU makes of bytes that are not UTF-8
constexpr int max_marks_in_a_row = 4;              // more would spill over the lines above and below

void check_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU failed: ") + u_errorName(status));
}

icu::UnicodeString from_utf8(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

icu::UnicodeString composed(const icu::UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* composer = icu::Normalizer2::getNFCInstance(status);
  check_icu(status);
  return composer->normalize(text, status);
}

bool is_invisible(UChar32 letter) {
  return u_hasBinaryProperty(letter, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

// Emoji, Persian and Indic scripts need these.
bool shapes_its_neighbour(UChar32 letter) { return letter == 0x200C || letter == 0x200D || letter == 0xFE0F; }

icu::UnicodeString cleaned(std::string_view typed) {
  const icu::UnicodeString whole = from_utf8(typed);
  icu::UnicodeString kept;
  bool space_due = false;
  int marks = 0;
  for (std::int32_t i = 0; i < whole.length(); i = whole.moveIndex32(i, 1)) {
    const UChar32 letter = whole.char32At(i);
    const std::uint32_t category = U_GET_GC_MASK(letter);
    const bool is_mark = (category & U_GC_M_MASK) != 0 && !is_invisible(letter);
    const bool is_control = (category & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK)) != 0;
    if (u_isUWhiteSpace(letter) != 0 || letter == blank_braille) {
      space_due = kept.length() > 0;
    } else if (is_mark || shapes_its_neighbour(letter)) {
      if (kept.length() == 0 || space_due || marks == max_marks_in_a_row) continue;
      kept.append(letter);
      ++marks;
    } else if (!is_control && !is_invisible(letter) && letter != replacement_character) {
      if (space_due) kept.append(u' ');
      kept.append(letter);
      space_due = false;
      marks = 0;
    }
  }
  return composed(kept);
}

// Cuts between characters as a reader counts them, so an accent or a flag stays whole.
std::string cut_to(const icu::UnicodeString& name, std::size_t max_bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  check_icu(status);
  breaks->setText(name);
  for (std::int32_t end = breaks->last(); end > 0; end = breaks->previous()) {
    std::string text;
    name.tempSubString(0, end).toUTF8String(text);
    if (text.size() <= max_bytes && !text.ends_with(' ')) return text;
  }
  return {};
}

}  // namespace

std::string clean_text(std::string_view typed, std::size_t max_bytes) {
  return cut_to(cleaned(typed), max_bytes);
}

std::string composed_text(std::string_view typed) {
  std::string text;
  return composed(from_utf8(typed)).toUTF8String(text);
}

std::string folded_text(std::string_view typed) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
  const icu::Normalizer2* decomposer = icu::Normalizer2::getNFDInstance(status);
  check_icu(status);
  const icu::UnicodeString apart = decomposer->normalize(folder->normalize(cleaned(typed), status), status);
  icu::UnicodeString bare;
  for (std::int32_t i = 0; i < apart.length(); i = apart.moveIndex32(i, 1)) {
    const UChar32 letter = apart.char32At(i);
    if (ublock_getCode(letter) != UBLOCK_COMBINING_DIACRITICAL_MARKS) bare.append(letter);
  }
  std::string text;
  return composed(bare).toUTF8String(text);
}

std::array<std::string, 2> looks_of(std::string_view name) {
  const icu::UnicodeString whole = from_utf8(name);
  icu::UnicodeString visible;
  for (std::int32_t i = 0; i < whole.length(); i = whole.moveIndex32(i, 1)) {
    if (!is_invisible(whole.char32At(i))) visible.append(whole.char32At(i));
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  const icu::Normalizer2* folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
  check_icu(status);
  const auto skeleton = [&](const icu::UnicodeString& text) {
    icu::UnicodeString shape;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, shape, &status);
    check_icu(status);
    std::string look;
    return shape.foldCase().toUTF8String(look);
  };
  return {skeleton(visible), skeleton(folder->normalize(visible, status))};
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
