#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

// Text that a person typed. Each of these takes any bytes.

namespace mastaba {

// Valid UTF-8 that is trimmed, composed, free of control and direction characters, and cut to length between
// two characters. It may be empty.
std::string clean_text(std::string_view typed, std::size_t max_bytes);
// In Unicode's composed form, since systems differ in how they type an accent.
std::string composed_text(std::string_view typed);
// Without letter case and accents, so that a search finds a text however it is typed.
std::string folded_text(std::string_view typed);
// Cut short, quoted and escaped, for a log or a refusal.
std::string quoted_text(std::string_view text);

// A name can pass for another that shares either of these. Two are needed: "I" passes for "l" as it is
// written, and for "i" once its case is folded.
std::array<std::string, 2> looks_of(std::string_view name);
// The one rule for when two players' names are the same. A room never has both.
bool same_player_name(std::string_view a, std::string_view b);

}  // namespace mastaba
