#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input_error.hpp"
#include "text/formats/json.hpp"

// Reads the JSON of requests and of the server's own files. Each reader throws InputError, naming the key.

namespace mastaba {

// The admin API answers these two with 404 and 409, and any other InputError with 400.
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

// These throw if the object lacks the key, unless they are given a value to stand in for it.
const Json& value_in(const Json& object, const char* key);
std::string text_in(const Json& object, const char* key);
std::string text_in(const Json& object, const char* key, std::string_view if_absent);
bool switch_in(const Json& object, const char* key, bool if_absent);
std::int64_t number_in(const Json& object, const char* key, std::int64_t least, std::int64_t most);

}  // namespace mastaba
