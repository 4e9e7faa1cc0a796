#include "text/formats/record_input.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "mastaba/sim/level.hpp"
#include "sim/input_error.hpp"
#include "sim/renaming.hpp"
#include "text/nearest.hpp"
#include "text/numbers.hpp"

namespace mastaba {
namespace {

std::optional<std::int64_t> entity_number(const Json& value) {
  if (value.is_null()) return 0;
  if (!value.is_string()) return std::nullopt;
  const std::string_view text = value.get_ref<const std::string&>();
  const std::size_t dot = text.find('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const auto index = parse_number<std::uint16_t>(text.substr(0, dot));
  const auto generation = parse_number<std::uint16_t>(text.substr(dot + 1));
  if (!index || !generation) return std::nullopt;
  return std::int64_t{*generation} << 16 | *index;
}

std::optional<std::int64_t> enum_number(const Field& field, const Json& value) {
  if (!value.is_string()) return std::nullopt;
  const auto& typed = value.get_ref<const std::string&>();
  if (const std::optional<std::int64_t> exact = value_known_as(field, typed)) return exact;
  for (std::int64_t number = 0; number < std::ssize(field.value_names); ++number) {
    if (same_name(field.value_names[number], typed)) return number;
  }
  return std::nullopt;
}

class RecordReader {
 public:
  enum class Action : std::uint8_t { Set, Add };

  RecordReader(const Description& type, std::byte* record, Action action)
      : type_(type), record_(record), action_(action) {}

  void read(const Json& value, const std::string& name) {
    const Field* field = type_.find(name);
    if (field != nullptr && field->kind != FieldKind::ListCount) {
      read_field(*field, value);
      return;
    }
    const std::string prefix = name.empty() ? "" : name + ".";
    if (!name.empty() && !has_fields_in(prefix)) refuse_unknown(name);
    const bool is_array = type_.find(prefix + "0") != nullptr || has_fields_in(prefix + "0.");
    if (is_array ? !value.is_array() : !value.is_object())
      throw InputError(
          fmt::format("{} must be {}", name.empty() ? type_.name : name, is_array ? "a list" : "an object"));
    const Field* count = type_.find(prefix + "count");
    if (count != nullptr && count->kind == FieldKind::ListCount) begin_list(*count, name, value.size());
    for (const auto& entry : value.items()) read(entry.value(), prefix + entry.key());
  }

 private:
  bool has_fields_in(const std::string& prefix) const {
    return std::ranges::any_of(type_.fields, [&](const Field& one) { return one.name.starts_with(prefix); });
  }

  [[noreturn]] void refuse_unknown(const std::string& name) const {
    std::vector<std::string_view> names;
    for (const Field& field : type_.fields) names.emplace_back(field.name);
    const std::string_view shown = utf8_prefix(name, 64);
    if (names.empty()) throw InputError(fmt::format("{} has no fields, and so no {:?}", type_.name, shown));
    throw InputError(fmt::format("{} has no field {:?}; the nearest is {}", type_.name, shown,
                                 nearest_name(shown, names)));
  }

  void begin_list(const Field& count, const std::string& name, std::size_t items) {
    if (action_ == Action::Add) throw InputError(fmt::format("{} is a list, which can only be set", name));
    if (std::cmp_greater(items, count.max))
      throw InputError(fmt::format("{} holds at most {} items", name, count.max));
    for (const Field& field : type_.fields) {
      if (field.name.starts_with(name + "."))
        std::memcpy(record_ + field.offset, &type_.defaults[field.offset], field.size);
    }
    count.write(record_, static_cast<std::int64_t>(items));
  }

  void read_field(const Field& field, const Json& value) {
    if (action_ == Action::Add) {
      add_to_field(field, value);
      return;
    }
    if (field.kind == FieldKind::Text && value.is_string()) {
      const auto& text = value.get_ref<const std::string&>();
      if (text.size() > field.size || text.find('\0') != std::string::npos) refuse_value(field);
      field.write_text(record_, text);
      return;
    }
    const std::optional<std::int64_t> number = number_for_field(field, value);
    if (!number || *number < field.min || *number > field.max) refuse_value(field);
    field.write(record_, *number);
  }

  void add_to_field(const Field& field, const Json& value) {
    const std::optional<std::int64_t> more =
        value.is_number() ? number_for_field(field, value) : std::nullopt;
    if (!more)
      throw InputError(
          fmt::format("that cannot be added to {}, which is {}", field.name, field.allowed_values()));
    std::int64_t sum = 0;
    const bool overflows = __builtin_add_overflow(field.read(record_), *more, &sum);
    if (overflows || sum < field.min || sum > field.max) {
      throw InputError(fmt::format("{} is {}, and after adding {} it would not be {}", field.name,
                                   json_text(field_json(field, record_)), json_text(value),
                                   field.allowed_values()));
    }
    field.write(record_, sum);
  }

  [[noreturn]] static void refuse_value(const Field& field) {
    const bool is_entity = field.kind == FieldKind::Entity;
    throw InputError(
        fmt::format("{} must be {}", field.name,
                    is_entity ? "an entity, such as \"12.1\", or null" : field.allowed_values()));
  }

  const Description& type_;
  std::byte* record_;
  Action action_;
};

}  // namespace

std::optional<std::int64_t> number_for_field(const Field& field, const Json& value) {
  if (field.kind == FieldKind::Enum) return enum_number(field, value);
  if (field.kind == FieldKind::Entity) return entity_number(value);
  if (field.kind == FieldKind::Bool)
    return value.is_boolean() ? std::optional<std::int64_t>(value.get<bool>()) : std::nullopt;
  if (field.kind == FieldKind::Text || !value.is_number()) return std::nullopt;
  if (field.kind != FieldKind::Fixed && value.is_number_integer()) {
    // An unsigned field of 64 bits holds its upper half as negative numbers.
    const bool wraps = value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX;
    if (wraps && (field.kind != FieldKind::Unsigned || field.size < 8)) return std::nullopt;
    return value.get<std::int64_t>();
  }
  const double number = value.get<double>() * (field.kind == FieldKind::Fixed ? Fixed::raw_one : 1);
  const bool fits =
      std::abs(number) < 1e15 && (field.kind == FieldKind::Fixed || number == std::floor(number));
  return fits ? std::optional<std::int64_t>(std::llround(number)) : std::nullopt;
}

void read_record_json(const Description& type, const Json& object, std::byte* record) {
  RecordReader(type, record, RecordReader::Action::Set).read(object, "");
}

void add_record_json(const Description& type, const Json& object, std::byte* record) {
  RecordReader(type, record, RecordReader::Action::Add).read(object, "");
}

}  // namespace mastaba
