#include "record/migration/field_losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "codec/translation.hpp"

namespace mastaba {
namespace {

// The items of a list or an array are named together.
std::string with_stars_for_places(std::string_view name) {
  std::string starred;
  for (std::size_t start = 0; start <= name.size();) {
    const std::size_t end = std::min(name.find('.', start), name.size());
    const std::string_view part = name.substr(start, end - start);
    const bool is_place = !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
    starred.append(start == 0 ? "" : ".").append(is_place ? "*" : part);
    start = end + 1;
  }
  return starred;
}

// "victims." for the field "victims.count".
std::string_view list_prefix(const Field& count) {
  return std::string_view(count.name).substr(0, count.name.rfind('.') + 1);
}

}  // namespace

FieldLosses::FieldLosses(const Description& recorded, const Description& own) {
  std::vector<const Field*> open_lists;
  for (std::size_t i = 0; i < recorded.fields.size(); ++i) {
    const Field& field = recorded.fields[i];
    Entry entry{.recorded = &field,
                .subject = "field " + quoted_name(recorded.name + "." + with_stars_for_places(field.name))};
    if (const auto position = counterpart(recorded.fields, i, own.fields)) entry.own = &own.fields[*position];
    while (!open_lists.empty() && !field.name.starts_with(list_prefix(*open_lists.back())))
      open_lists.pop_back();
    if (!open_lists.empty()) {
      entry.list_count = open_lists.back();
      const std::string_view rest =
          std::string_view(field.name).substr(list_prefix(*entry.list_count).size());
      std::from_chars(rest.data(), rest.data() + rest.size(), entry.place_in_list);
    }
    if (field.kind == FieldKind::ListCount) open_lists.push_back(&field);
    entries_.push_back(std::move(entry));
  }
}

void FieldLosses::find(const std::byte* record, EntityId entity, Losses& losses) const {
  for (const Entry& entry : entries_) {
    const bool is_unused =
        entry.list_count != nullptr && entry.place_in_list >= entry.list_count->read(record);
    if (!is_unused) find(entry, record, entity, losses);
  }
}

void FieldLosses::find(const Entry& entry, const std::byte* record, EntityId entity, Losses& losses) {
  using enum Losses::Topic;
  const Field& field = *entry.recorded;
  // A list that is gone or shorter is reported by its items.
  if (field.kind == FieldKind::ListCount) return;
  if (entry.own == nullptr) {
    const bool is_item = entry.list_count != nullptr;
    losses.add(Fields,
               fmt::format("The {} {}", entry.subject, is_item ? "is gone or has fewer places" : "is gone"),
               is_item ? "lost items" : "lost its value", entity);
    return;
  }
  const Field& own = *entry.own;
  if (!carries_over(field.kind, own.kind)) {
    losses.add(Fields, fmt::format("The {} has another type", entry.subject), "lost its value", entity);
    return;
  }
  if (field.kind == FieldKind::Enum) {
    const std::int64_t value = field.read(record);
    const bool is_named = value >= 0 && value < std::ssize(field.value_names);
    if (!is_named || translated_value(field, own, value)) return;
    losses.add(
        Values,
        fmt::format("The value {} of the {} is gone", quoted_name(field.value_names[value]), entry.subject),
        "had it reset", entity);
    return;
  }
  const bool fits = field.kind == FieldKind::Text
                        ? field.read_text(record).size() <= own.size
                        : own.min <= field.read(record) && field.read(record) <= own.max;
  if (fits) return;
  losses.add(Values, fmt::format("The {} must be {}", entry.subject, own.allowed_values()),
             "had its value cut to fit", entity);
}

}  // namespace mastaba
