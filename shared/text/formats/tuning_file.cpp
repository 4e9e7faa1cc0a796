#include "text/formats/tuning_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "mastaba/sim/level.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"
#include "sim/map/placement.hpp"
#include "text/formats/toml.hpp"
#include "text/nearest.hpp"
#include "text/numbers.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_tuning_file_bytes = std::size_t{128} * 1024;

bool is_called(const Field& key, std::string_view typed) {
  return same_name(key.name, typed) || std::ranges::any_of(key.former_names, [&](const std::string& former) {
           return same_name(former, typed);
         });
}

std::optional<std::int64_t> enum_value_called(const Field& key, std::string_view typed) {
  for (const Field::FormerValue& former : key.former_values) {
    if (same_name(former.name, typed)) return former.value;
  }
  return value_named(key, typed);
}

std::optional<std::int64_t> tuning_value(const Field& key, const toml::node& node) {
  if (key.kind == FieldKind::Bool) return node.value_exact<bool>();
  if (key.kind == FieldKind::Enum) return enum_value_called(key, node.value_or(std::string_view()));
  if (!node.is_number()) return std::nullopt;
  const double number = node.value_or(double{NAN}) * (key.kind == FieldKind::Fixed ? Fixed::raw_one : 1);
  const bool fits = std::abs(number) < 1e15 && (key.kind == FieldKind::Fixed || number == std::floor(number));
  return fits ? std::optional<std::int64_t>(std::llround(number)) : std::nullopt;
}

class TuningReader {
 public:
  TuningReader(const Game& game, std::string_view file_name)
      : game_(game), file_name_(file_name), tuning_(game) {}

  Tuning read(std::string_view text) && {
    read_table(parse_toml(text, file_name_), "", 0);
    return std::move(tuning_);
  }

 private:
  static constexpr int max_depth = 8;

  [[noreturn]] void refuse(const toml::source_region& where, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", file_name_, where.begin.line, cause));
  }

  void read_table(const toml::table& table, const std::string& prefix, int depth) {
    for (const auto& [part, node] : table) {
      const std::string name = prefix + std::string(part.str());
      if (node.is_table() && depth < max_depth) {
        read_table(*node.as_table(), name + ".", depth + 1);
      } else {
        read_value(name, node);
      }
    }
  }

  void read_value(const std::string& name, const toml::node& node) {
    const auto keys = game_.tuning_keys();
    const auto key = std::ranges::find_if(keys, [&](const Field& known) { return is_called(known, name); });
    if (key == keys.end()) {
      std::vector<std::string_view> names;
      for (const Field& known : keys) names.push_back(known.name);
      refuse(node.source(),
             fmt::format("unknown key {:?}; the nearest is {}", name, nearest_name(name, names)));
    }
    const auto [earlier, is_new] = lines_.try_emplace(&*key, node.source().begin.line);
    if (!is_new) refuse(node.source(), fmt::format("{} is also set on line {}", key->name, earlier->second));
    const auto value = tuning_value(*key, node);
    const bool is_allowed = value && tuning_.set(*key, *value);
    if (!is_allowed) {
      const bool quoted = node.is_string() && key->kind != FieldKind::Enum;
      refuse(node.source(), fmt::format("{} must be {}{}", key->name, key->allowed_values(),
                                        quoted ? ", with no quotes" : ""));
    }
  }

  const Game& game_;
  std::string_view file_name_;
  Tuning tuning_;
  std::map<const Field*, toml::source_index> lines_;
};

std::string tuning_value_text(const Field& key, std::int64_t value) {
  if (key.kind == FieldKind::Bool) return value != 0 ? "true" : "false";
  if (key.kind == FieldKind::Enum) return fmt::format("{:?}", key.value_names[value]);
  return key.kind == FieldKind::Fixed ? fmt::to_string(shortest_decimal(Fixed::from_raw(value)))
                                      : fmt::to_string(value);
}

}  // namespace

Tuning parse_tuning(const Game& game, std::string_view toml, std::string_view file_name) {
  return TuningReader(game, file_name).read(toml);
}

Tuning read_tuning_file(const Game& game, const std::filesystem::path& path) {
  if (path.empty()) return Tuning(game);
  return parse_tuning(game, read_file(path, max_tuning_file_bytes), path.string());
}

std::string tuning_text(const Game& game, const Tuning& tuning) {
  std::string text;
  std::string table;
  for (const Field& key : game.tuning_keys()) {
    const std::size_t dot = key.name.find('.');
    if (key.name.compare(0, dot, table) != 0) {
      table = key.name.substr(0, dot);
      text += fmt::format("{}[{}]\n", text.empty() ? "" : "\n", table);
    }
    text += fmt::format("{} = {}  # {}\n", key.name.substr(dot + 1), tuning_value_text(key, tuning.get(key)),
                        key.allowed_values());
  }
  return text;
}

}  // namespace mastaba
