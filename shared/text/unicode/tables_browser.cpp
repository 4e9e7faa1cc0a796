#include <cstring>

#include "platform/page.hpp"
#include "text/unicode/tables.hpp"
#include "text/utf8.hpp"

namespace mastaba::unicode {

LetterTraits traits_of(char32_t letter) {
  const std::string traits = page::call("letter_traits", "", static_cast<int>(letter));
  return {traits[0] != 0, traits[1] != 0, traits[2] != 0, traits[3] != 0};
}

std::string normalised(std::string_view text, Form form) {
  return page::call("normalised", text, static_cast<int>(form));
}

// A browser has no table of look-alikes. Only its own server would ask, where one person plays with bots.
std::string skeleton_of(std::string_view text) { return normalised(text, Form::Folded); }

std::vector<std::size_t> boundaries_in(std::string_view text, Boundary kind) {
  if (!is_utf8(text)) return {text.size()};
  const std::string words = page::call("boundaries", text, static_cast<int>(kind));
  std::vector<std::uint32_t> ends(words.size() / sizeof(std::uint32_t));
  std::memcpy(ends.data(), words.data(), words.size());
  return {ends.begin(), ends.end()};
}

}  // namespace mastaba::unicode
