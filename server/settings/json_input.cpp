#include "server/settings/json_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "text/nearest.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {

Json parse_object(std::string_view text) {
  static constexpr int max_depth = 8;
  if (text.empty()) return Json::object();
  try {
    Json json = Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      if (depth > max_depth) throw InputError(fmt::format("the JSON nests over {} deep", max_depth));
      return true;
    });
    if (!json.is_object()) throw InputError("a JSON object is needed");
    return json;
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("it is not JSON: {}", utf8_prefix(error.what(), 200)));
  }
}

std::string plain_key(std::string_view typed) {
  std::string key;
  for (const unsigned char letter : typed)
    key += letter == '-' || letter == ' ' ? '_' : static_cast<char>(std::tolower(letter));
  return key;
}

void refuse_unknown_key(std::string_view typed, const std::vector<std::string_view>& known) {
  if (known.empty()) throw InputError(fmt::format("unknown key {}; none is taken here", quoted_text(typed)));
  throw InputError(fmt::format("unknown key {}; the nearest is {}", quoted_text(typed),
                               nearest_name(plain_key(utf8_prefix(typed, 64)), known)));
}

void expect_only_keys(const Json& object, const std::vector<std::string_view>& known) {
  for (const auto& entry : object.items()) {
    if (std::ranges::find(known, entry.key()) == known.end()) refuse_unknown_key(entry.key(), known);
  }
}

std::string as_text(std::string_view key, const Json& value) {
  if (!value.is_string()) throw InputError(fmt::format("{} must be text in quotes", key));
  return value.get<std::string>();
}

bool as_switch(std::string_view key, const Json& value) {
  if (!value.is_boolean()) throw InputError(fmt::format("{} must be true or false", key));
  return value.get<bool>();
}

const Json& value_in(const Json& object, const char* key) {
  if (!object.contains(key)) throw InputError(fmt::format("the key {} is needed", key));
  return object[key];
}

std::string text_in(const Json& object, const char* key) { return as_text(key, value_in(object, key)); }

std::string text_in(const Json& object, const char* key, std::string_view if_absent) {
  return object.contains(key) ? as_text(key, object[key]) : std::string(if_absent);
}

bool switch_in(const Json& object, const char* key, bool if_absent) {
  return object.contains(key) ? as_switch(key, object[key]) : if_absent;
}

std::int64_t number_in(const Json& object, const char* key, std::int64_t least, std::int64_t most) {
  const Json& value = value_in(object, key);
  const bool fits =
      value.is_number_integer() && !(value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX);
  if (!fits || value.get<std::int64_t>() < least || value.get<std::int64_t>() > most)
    throw InputError(fmt::format("{} must be a whole number from {} to {}", key, least, most));
  return value.get<std::int64_t>();
}

}  // namespace mastaba
