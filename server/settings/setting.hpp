#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "text/formats/json.hpp"

namespace mastaba {

// std::monostate is none: a setting without a value, such as a room with no seed.
using SettingValue = std::variant<std::monostate, bool, std::uint64_t, std::string, std::vector<std::string>>;

// One entry of a table in settings_table.cpp.
struct Setting {
  enum class Type : std::uint8_t { Switch, Integer, Seed, Text, Choice, Path, Maps, Save };
  enum class Applies : std::uint8_t { AtOnce, NextMatch, AtRestart };

  std::string_view name;
  Type type;
  SettingValue default_value;
  std::uint64_t least = 0;                // of an integer
  std::uint64_t most = 0;                 // of an integer, or the bytes of a secret
  std::vector<std::string_view> choices;  // none where they are the game's
  std::string_view help;
  Applies applies = Applies::AtOnce;
  bool secret = false;            // it is never shown, and NAME_file may give it
  bool for_player_rooms = false;  // rooms that players open take it from the room main
  std::vector<std::string> (*offers)(const Game&) = nullptr;  // what the game has to pick from

  // "--max-players"
  std::string flag() const;
  // "MASTABA_MAX_PLAYERS"
  std::string variable() const;
  std::string_view type_name() const;
  // A sentence for the operator.
  std::string_view applies_text() const;

  // Takes JSON or typed text. "" means no value, except for a secret. Relative paths count from `folder` and
  // come out absolute, so that they mean the same after a start from elsewhere. It never looks at the disk.
  // Throws InputError, naming the setting.
  SettingValue read(const Json& value, const std::filesystem::path& folder = {}) const;
  // What `read` takes, secrets too.
  static Json json(const SettingValue& value);
  // As one would type it. A secret only says whether it is there.
  std::string text(const SettingValue& value) const;
};

using SettingsTable = std::span<const Setting>;

// Ignores letter case, and takes - for _. Null if there is no such setting.
const Setting* find_setting(SettingsTable table, std::string_view typed);
// Throws InputError, with the nearest name, if there is none.
const Setting& setting_named(SettingsTable table, std::string_view typed);

// The values that one source gives, by name.
using SettingsLayer = std::map<std::string, SettingValue, std::less<>>;

// A value for each setting of a table: the admin's override, or else the configuration's, or else the
// default.
struct LayeredSettings {
  SettingsTable table;
  SettingsLayer configured;
  SettingsLayer overrides;

  const SettingValue& value(std::string_view name) const;
  // As it would be without an override.
  const SettingValue& configured_value(std::string_view name) const;
  // "default", "configuration" or "admin".
  std::string_view layer_of(std::string_view name) const;

  bool has(std::string_view name) const { return !std::holds_alternative<std::monostate>(value(name)); }
  bool is_on(std::string_view name) const { return std::get<bool>(value(name)); }
  // For a setting without a value, these three give 0, "" and an empty list.
  std::uint64_t number(std::string_view name) const;
  std::string text(std::string_view name) const;
  std::vector<std::string> list(std::string_view name) const;
  // The index of the chosen value among the setting's choices.
  std::size_t choice(std::string_view name) const;

  // An override lasts until that same key changes in the configuration. Returns the names of those that end.
  std::vector<std::string> reconfigure(SettingsLayer now_configured);
};

}  // namespace mastaba
