#include "mastaba/detail/description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "mastaba/sim/bounded.hpp"
#include "mastaba/sim/fixed.hpp"

namespace mastaba {
namespace {

bool is_in_range(const Field& field, const std::byte* record) {
  if (field.kind == FieldKind::Text) return true;
  const std::int64_t value = field.read(record);
  return field.min <= value && value <= field.max;
}

// The shortest decimal that stands for this raw value.
std::string bound_text(std::int64_t raw) {
  if (raw == INT32_MAX) return std::to_string(raw / Fixed::raw_one);
  const double value = static_cast<double>(raw) / Fixed::raw_one;
  double scale = 1;
  while (std::llround(std::round(value * scale) / scale * Fixed::raw_one) != raw) scale *= 10;
  return fmt::format("{}", std::round(value * scale) / scale);
}

}  // namespace

static_assert(std::endian::native == std::endian::little, "hashes are taken over little-endian bytes");

std::string_view Field::read_text(const std::byte* record) const {
  const std::string_view all(reinterpret_cast<const char*>(record + offset), size);
  return all.substr(0, all.find('\0'));
}

void Field::write_text(std::byte* record, std::string_view text) const {
  std::memset(record + offset, 0, size);
  utf8_prefix(text.substr(0, text.find('\0')), size).copy(reinterpret_cast<char*>(record + offset), size);
}

std::int64_t Field::steps(std::int64_t value) const {
  if (wire_step == 1) return value;
  const std::int64_t nearest = (value + (value < 0 ? -wire_step : wire_step) / 2) / wire_step;
  if (nearest * wire_step > max) return nearest - 1;
  return nearest * wire_step < min ? nearest + 1 : nearest;
}

std::string Field::allowed_values() const {
  switch (kind) {
    case FieldKind::Bool:
      return "true or false";
    case FieldKind::Enum:
      return fmt::format("one of: {}", fmt::join(value_names, ", "));
    case FieldKind::Text:
      return fmt::format("text of at most {} bytes", size);
    case FieldKind::Fixed:
      return fmt::format("a number from {} to {}", bound_text(min), bound_text(max));
    default:
      return fmt::format("a whole number from {} to {}", min, max);
  }
}

const Field* Description::find(std::string_view field_name) const {
  const auto found = std::ranges::find(fields, field_name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

void Description::add(Field field) {
  if (!runs.empty() && runs.back().offset + runs.back().size == field.offset) {
    runs.back().size += field.size;
  } else {
    runs.push_back({field.offset, field.size});
  }
  fields.push_back(std::move(field));
}

bool Description::valid(const std::byte* record) const {
  return std::ranges::all_of(fields, [&](const Field& field) { return is_in_range(field, record); });
}

void Description::require_valid(const std::byte* record) const {
  for (const Field& field : fields) {
    if (is_in_range(field, record)) continue;
    throw std::logic_error(
        fmt::format("{}.{} is out of its range: it must be {}", name, field.name, field.allowed_values()));
  }
}

void Description::quantise(std::byte* record) const {
  for (const Field& field : fields) {
    if (field.wire_step != 1) field.write(record, field.quantised(field.read(record)));
  }
}

bool Description::equal(const std::byte* a, const std::byte* b) const {
  return std::ranges::all_of(
      runs, [&](const Run& run) { return same_small(a + run.offset, b + run.offset, run.size); });
}

}  // namespace mastaba
