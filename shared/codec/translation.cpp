#include "codec/translation.hpp"

#include <algorithm>
#include <tuple>

namespace mastaba {

bool same_field(const Field& from, const Field& to) {
  const auto layout = [](const Field& field) {
    return std::tuple(field.kind, field.offset, field.size, field.min, field.max, field.value_names.size());
  };
  if (layout(from) != layout(to)) return false;
  if (from.name != to.name && !holds_name(to.former_names, from.name)) return false;
  for (std::int64_t value = 0; value < std::ssize(from.value_names); ++value) {
    if (value_known_as(to, from.value_names[value]) != value) return false;
  }
  return true;
}

bool carries_over(FieldKind from, FieldKind to) {
  const auto is_whole = [](FieldKind kind) {
    return kind == FieldKind::Signed || kind == FieldKind::Unsigned;
  };
  return from == to || (is_whole(from) && is_whole(to));
}

std::optional<std::int64_t> translated_value(const Field& from, const Field& to, std::int64_t value) {
  if (value < 0 || value >= std::ssize(from.value_names)) return std::nullopt;
  std::optional<std::int64_t> found = value_known_as(to, from.value_names[value]);
  for (const Field::FormerValue& former : from.former_values) {
    if (!found && former.value == value) found = value_known_as(to, former.name);
  }
  return found;
}

Translation::Translation(const Description& from, const Description& to)
    : to_(&to),
      identical_(from.size() == to.size() && std::ranges::equal(from.fields, to.fields, same_field)) {
  for (std::size_t i = 0; i < from.fields.size(); ++i) {
    const std::optional<std::size_t> target = counterpart(from.fields, i, to.fields);
    if (target && carries_over(from.fields[i].kind, to.fields[*target].kind))
      pairs_.emplace_back(&from.fields[i], &to.fields[*target]);
  }
}

void Translation::convert(const std::byte* from, std::byte* to) const {
  if (identical_) {
    for (const Description::Run& run : to_->runs) std::memcpy(to + run.offset, from + run.offset, run.size);
    return;
  }
  for (const auto& [source, target] : pairs_) {
    if (source->kind == FieldKind::Text) {
      target->write_text(to, source->read_text(from));
      continue;
    }
    std::optional<std::int64_t> value = source->read(from);
    if (source->kind == FieldKind::Enum) value = translated_value(*source, *target, *value);
    if (value) target->write(to, std::clamp(*value, target->min, target->max));
  }
}

ListTranslation::ListTranslation(std::span<const Description> from, std::span<const Description> to)
    : to_(to), matches_(from.size()), identical_(from.size() == to.size()) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::optional<std::size_t> found = counterpart(from, i, to);
    if (found) matches_[i] = Match{*found, {from[i], to[*found]}};
    if (found != i || !matches_[i]->translation.identical()) identical_ = false;
  }
}

void ListTranslation::pair(std::size_t position, const Description& from) {
  matches_[position] = Match{position, {from, to_[position]}};
}

}  // namespace mastaba
