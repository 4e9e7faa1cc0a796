#include "text/utf8.hpp"

#include <utf8.h>

#include <algorithm>

namespace mastaba {

std::string_view decode_text(std::string_view bytes) {
  return utf8::starts_with_bom(bytes.begin(), bytes.end()) ? bytes.substr(std::size(utf8::bom)) : bytes;
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::u32string letters_of(std::string_view text) {
  // The library throws if the text ends within a letter, so a space follows it.
  const std::string ended = std::string(text) + ' ';
  std::string valid;
  utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(valid));
  std::u32string letters;
  utf8::utf8to32(valid.begin(), valid.end() - 1, std::back_inserter(letters));
  return letters;
}

void append_utf8(std::string& text, char32_t letter) { utf8::append(letter, std::back_inserter(text)); }

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view white_space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

}  // namespace mastaba
