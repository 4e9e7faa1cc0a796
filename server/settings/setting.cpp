#include "server/settings/setting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "level/load.hpp"
#include "server/settings/json_input.hpp"
#include "server/storage/saves.hpp"
#include "text/numbers.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_maps_in_rotation = 64;

// Flags, variables and forms give text. A number may stand for text, as in `password = 1234`.
std::string typed_text(std::string_view name, const Json& value) {
  return value.is_number_integer() ? value.dump() : as_text(name, value);
}

// A variable that is filled from a file may bring that file's byte-order mark and line end.
std::string bare_text(std::string_view typed) { return std::string(trimmed(decode_text(typed))); }

std::optional<std::uint64_t> whole_number_in(const Json& value) {
  if (!value.is_string() && !value.is_number_integer()) return std::nullopt;
  const std::string digits = bare_text(typed_text("", value));
  return digits.starts_with("0x") ? parse_number<std::uint64_t>(digits.substr(2), 16)
                                  : parse_number<std::uint64_t>(digits);
}

std::string absolute_path(const std::filesystem::path& path) {
  return std::filesystem::absolute(path).lexically_normal().string();
}

// A comma separates maps, except within a path that has not reached its extension: "./a,b.tmx" is one map.
std::vector<std::string> split_maps(const std::string& text) {
  std::vector<std::string> maps;
  std::istringstream parts(text);
  for (std::string part; std::getline(parts, part, ',');) {
    const std::filesystem::path last = maps.empty() ? "" : maps.back();
    if (last.has_parent_path() && !is_map_file(last.filename().string())) {
      maps.back() += "," + part;
    } else {
      maps.push_back(part);
    }
  }
  return maps;
}

std::vector<std::string> maps_in(std::string_view name, const Json& value,
                                 const std::filesystem::path& folder) {
  std::vector<std::string> maps;
  for (const Json& one : value.is_array() ? value : Json::array({value})) {
    for (const std::string& typed : split_maps(as_text(name, one))) {
      const std::string map = bare_text(typed);
      if (!map.empty()) maps.push_back(is_map_file(map) ? absolute_path(folder / map) : map);
    }
  }
  if (maps.empty() || maps.size() > max_maps_in_rotation)
    throw InputError(fmt::format("{} must name from 1 to {} maps", name, max_maps_in_rotation));
  return maps;
}

std::string choice_in(const Setting& setting, const std::string& typed) {
  if (setting.choices.empty()) return typed;
  const auto found = std::ranges::find(setting.choices, plain_key(bare_text(typed)));
  if (found == setting.choices.end())
    throw InputError(fmt::format("{} must be one of: {}", setting.name, fmt::join(setting.choices, ", ")));
  return std::string(*found);
}

template <class Wanted>
Wanted or_empty(const SettingValue& value) {
  return std::holds_alternative<std::monostate>(value) ? Wanted() : std::get<Wanted>(value);
}

}  // namespace

std::string Setting::flag() const {
  std::string text = fmt::format("--{}", name);
  std::ranges::replace(text, '_', '-');
  return text;
}

std::string Setting::variable() const {
  std::string text = "MASTABA_";
  for (const char letter : name) text += static_cast<char>(std::toupper(letter));
  return text;
}

std::string_view Setting::type_name() const {
  constexpr std::array<std::string_view, 8> names{"switch", "integer", "seed", "text",
                                                  "choice", "path",    "maps", "text"};
  return names.at(static_cast<std::size_t>(type));
}

std::string_view Setting::applies_text() const {
  constexpr std::array<std::string_view, 3> texts{
      "A change applies at once.",
      "A change applies from the next match. An endless match that no longer fits the settings ends at once.",
      "A change needs a restart."};
  return texts.at(static_cast<std::size_t>(applies));
}

SettingValue Setting::read(const Json& value, const std::filesystem::path& folder) const {
  if (value.is_array() && type != Type::Maps) throw InputError(fmt::format("{} takes one value", name));
  if (type == Type::Switch) return as_switch(name, value);
  if (value == "" && !secret && std::holds_alternative<std::monostate>(default_value)) return {};
  if (type == Type::Maps) return maps_in(name, value, folder);
  if (type == Type::Integer || type == Type::Seed) {
    const std::optional<std::uint64_t> number = whole_number_in(value);
    if (type == Type::Seed && !number)
      throw InputError(fmt::format("a seed is a whole number from 0 to {}", UINT64_MAX));
    if (type == Type::Integer && (!number || *number < least || *number > most))
      throw InputError(fmt::format("{} must be a whole number from {} to {}", name, least, most));
    return *number;
  }

  const std::string typed = typed_text(name, value);
  if (secret && typed.size() > most) throw InputError(fmt::format("{} has at most {} bytes", name, most));
  if (type == Type::Choice) return choice_in(*this, typed);
  if (type == Type::Path || (type == Type::Save && is_save_file(typed))) return absolute_path(folder / typed);
  return typed;
}

Json Setting::json(const SettingValue& value) {
  return std::visit(
      []<class Value>(const Value& known) {
        if constexpr (std::is_same_v<Value, std::monostate>) {
          return Json();
        } else {
          return Json(known);
        }
      },
      value);
}

std::string Setting::text(const SettingValue& value) const {
  if (std::holds_alternative<std::monostate>(value)) return secret ? "the server's" : "";
  if (secret) return std::get<std::string>(value).empty() ? "none" : "set";
  if (const auto* list = std::get_if<std::vector<std::string>>(&value))
    return fmt::to_string(fmt::join(*list, ", "));
  if (const auto* words = std::get_if<std::string>(&value)) return *words;
  return json(value).dump();
}

const Setting* find_setting(SettingsTable table, std::string_view typed) {
  const auto found = std::ranges::find(table, plain_key(typed), &Setting::name);
  return found == table.end() ? nullptr : &*found;
}

const Setting& setting_named(SettingsTable table, std::string_view typed) {
  if (const Setting* found = find_setting(table, typed)) return *found;
  std::vector<std::string_view> known;
  for (const Setting& setting : table) known.push_back(setting.name);
  refuse_unknown_key(typed, known);
}

const SettingValue& LayeredSettings::value(std::string_view name) const {
  const auto found = overrides.find(name);
  return found != overrides.end() ? found->second : configured_value(name);
}

const SettingValue& LayeredSettings::configured_value(std::string_view name) const {
  const auto found = configured.find(name);
  return found != configured.end() ? found->second : setting_named(table, name).default_value;
}

std::string_view LayeredSettings::layer_of(std::string_view name) const {
  if (overrides.contains(name)) return "admin";
  return configured.contains(name) ? "configuration" : "default";
}

std::uint64_t LayeredSettings::number(std::string_view name) const {
  return or_empty<std::uint64_t>(value(name));
}
std::string LayeredSettings::text(std::string_view name) const { return or_empty<std::string>(value(name)); }
std::vector<std::string> LayeredSettings::list(std::string_view name) const {
  return or_empty<std::vector<std::string>>(value(name));
}

std::size_t LayeredSettings::choice(std::string_view name) const {
  const std::vector<std::string_view>& choices = setting_named(table, name).choices;
  return std::ranges::find(choices, text(name)) - choices.begin();
}

std::vector<std::string> LayeredSettings::reconfigure(SettingsLayer now_configured) {
  const LayeredSettings before{table, std::move(configured)};
  configured = std::move(now_configured);
  std::vector<std::string> ended;
  for (const auto& [name, value] : overrides) {
    if (before.configured_value(name) != configured_value(name)) ended.push_back(name);
  }
  for (const std::string& name : ended) overrides.erase(name);
  return ended;
}

}  // namespace mastaba
