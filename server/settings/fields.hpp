#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input_error.hpp"
#include "text/formats/json.hpp"

// Values that an operator wrote, in JSON or in TOML. Each reader throws InputError, naming the key.

namespace mastaba {

// What an admin's request names is not there, or is there already.
struct NotFound : InputError {
  using InputError::InputError;
};
struct Conflict : InputError {
  using InputError::InputError;
};

// Empty text is an empty object. It nests at most 8 deep.
Json parse_object(std::string_view text);

// Lower case, with _ for - and for spaces.
std::string plain_key(std::string_view typed);
[[noreturn]] void refuse_unknown_key(std::string_view typed, const std::vector<std::string_view>& known);
void expect_only_keys(const Json& object, const std::vector<std::string_view>& known);

std::string as_text(std::string_view key, const Json& value);
bool as_switch(std::string_view key, const Json& value);
std::int64_t as_number(std::string_view key, const Json& value, std::int64_t least, std::int64_t most);

// Throws if the object lacks it.
const Json& needed(const Json& object, const char* key);

}  // namespace mastaba
