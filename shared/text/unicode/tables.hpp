#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// All that needs Unicode's tables. ICU has them, and so has a browser. Texts are UTF-8.
namespace mastaba::unicode {

struct LetterTraits {
  bool is_space = false;
  bool is_mark = false;       // such as an accent
  bool is_control = false;    // of the categories Cc, Cf and Co
  bool is_invisible = false;  // a default ignorable code point
};
LetterTraits traits_of(char32_t letter);

enum class Form : std::uint8_t {
  Composed,    // NFC
  Decomposed,  // NFD
  Folded,      // NFKC, without letter case
};
// The text must be valid, as must that of the next function.
std::string normalised(std::string_view text, Form form);

// Two texts that can be mistaken for each other have the same one.
std::string skeleton_of(std::string_view text);

enum class Boundary : std::uint8_t { Character, Line };
// The byte offsets at which the text may be broken, its end included.
std::vector<std::size_t> boundaries_in(std::string_view text, Boundary kind);

}  // namespace mastaba::unicode
