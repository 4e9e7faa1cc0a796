#include "text/unicode/tables.hpp"

#include <unicode/normalizer2.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

#include <stdexcept>

namespace mastaba::unicode {
namespace {

void check_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU failed: ") + u_errorName(status));
}

icu::UnicodeString from_utf8(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

}  // namespace

LetterTraits traits_of(char32_t letter) {
  const auto code = static_cast<UChar32>(letter);
  const std::uint32_t category = U_GET_GC_MASK(code);
  return {.is_space = u_isUWhiteSpace(code) != 0,
          .is_mark = (category & U_GC_M_MASK) != 0,
          .is_control = (category & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK)) != 0,
          .is_invisible = u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0};
}

std::string normalised(std::string_view text, Form form) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = form == Form::Composed ? icu::Normalizer2::getNFCInstance(status)
                                       : form == Form::Decomposed
                                           ? icu::Normalizer2::getNFDInstance(status)
                                           : icu::Normalizer2::getNFKCCasefoldInstance(status);
  check_icu(status);
  std::string result;
  return normaliser->normalize(from_utf8(text), status).toUTF8String(result);
}

std::string skeleton_of(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  icu::UnicodeString shape;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, from_utf8(text), shape, &status);
  check_icu(status);
  std::string skeleton;
  return shape.foldCase().toUTF8String(skeleton);
}

std::vector<std::size_t> boundaries_in(std::string_view text, Boundary kind) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer letters(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  const icu::LocalUBreakIteratorPointer breaks(
      ubrk_open(kind == Boundary::Line ? UBRK_LINE : UBRK_CHARACTER, "", nullptr, 0, &status));
  ubrk_setUText(breaks.getAlias(), letters.getAlias(), &status);
  check_icu(status);
  std::vector<std::size_t> ends;
  for (auto end = ubrk_next(breaks.getAlias()); end != UBRK_DONE; end = ubrk_next(breaks.getAlias()))
    ends.push_back(end);
  return ends;
}

}  // namespace mastaba::unicode
