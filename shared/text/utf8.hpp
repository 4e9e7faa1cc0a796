#pragma once

#include <string>
#include <string_view>

namespace mastaba {

// The text in bytes that a user has saved or handed over. Text is UTF-8, and some editors start it with a
// byte-order mark, which this drops.
std::string_view decode_text(std::string_view bytes);

bool is_utf8(std::string_view text);

// Bytes that are not UTF-8 become U+FFFD.
std::u32string letters_of(std::string_view text);
void append_utf8(std::string& text, char32_t letter);

// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);

}  // namespace mastaba
