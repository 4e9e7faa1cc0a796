#include "sim/profiles/merge.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace mastaba {
namespace {

using detail::Merge;
using FieldRun = std::span<const Field>;

// The fields' bytes, end to end.
std::string packed_fields(FieldRun fields, const std::byte* record) {
  std::string bytes;
  for (const Field& field : fields)
    bytes.append(reinterpret_cast<const char*>(record + field.offset), field.size);
  return bytes;
}

void unpack_fields(FieldRun fields, std::string_view bytes, std::byte* record) {
  for (const Field& field : fields) {
    std::memcpy(record + field.offset, bytes.data(), field.size);
    bytes.remove_prefix(field.size);
  }
}

// Rules can put any value into a field, whatever its range.
void keep_fields_in_range(FieldRun fields, std::byte* record) {
  for (const Field& field : fields) {
    if (field.kind != FieldKind::Text)
      field.write(record, std::clamp(field.read(record), field.min, field.max));
  }
}

// The first field alone, or if that is a list's count, the whole list.
FieldRun first_unit_of(FieldRun fields) {
  if (fields[0].kind != FieldKind::ListCount) return fields.first(1);
  const std::string_view name = fields[0].name;
  const std::string_view prefix = name.substr(0, name.rfind('.') + 1);
  const auto end =
      std::ranges::find_if(fields, [&](const Field& field) { return !field.name.starts_with(prefix); });
  return {fields.begin(), end};
}

class ListFields {
 public:
  explicit ListFields(FieldRun unit) : count_(unit[0]), items_(unit.subspan(1)) {}

  std::vector<std::string> read(const std::byte* record) const {
    std::vector<std::string> items;
    for (std::int64_t place = 0; place < std::min(count_.read(record), count_.max); ++place)
      items.push_back(packed_fields(item(place), record));
    return items;
  }

  // Items beyond its capacity are left out.
  void write(const std::vector<std::string>& items, std::byte* record, const std::byte* defaults) const {
    count_.write(record, std::min<std::int64_t>(std::ssize(items), count_.max));
    for (std::int64_t place = 0; place < count_.max; ++place) {
      unpack_fields(item(place),
                    place < std::ssize(items) ? items[place] : packed_fields(item(place), defaults), record);
    }
  }

 private:
  FieldRun item(std::int64_t place) const {
    const std::size_t fields_in_item = items_.size() / count_.max;
    return items_.subspan(place * fields_in_item, fields_in_item);
  }

  const Field& count_;
  FieldRun items_;
};

bool remove_one_item(std::vector<std::string>& items, const std::string& item) {
  const auto found = std::ranges::find(items, item);
  if (found == items.end()) return false;
  items.erase(found);
  return true;
}

void merge_list(const ListFields& list, const ProfileChange& change, std::byte* profile,
                const std::byte* defaults) {
  std::vector<std::string> items = list.read(profile);
  std::vector<std::string> gained = list.read(change.after);
  for (const std::string& item : list.read(change.before)) {
    const bool has_stayed = remove_one_item(gained, item);
    if (!has_stayed) remove_one_item(items, item);
  }
  items.insert(items.end(), gained.begin(), gained.end());
  list.write(items, profile, defaults);
}

std::int64_t merged_number(const Field& field, std::int64_t stored, const ProfileChange& change,
                           std::int64_t none) {
  const std::int64_t before = field.read(change.before);
  const std::int64_t after = field.read(change.after);
  if (field.merge == Merge::Highest) return std::max(stored, after);
  if (field.merge == Merge::Lowest)
    return stored == none || (after != none && after < stored) ? after : stored;
  std::int64_t gain = 0;
  std::int64_t sum = 0;
  const bool gain_overflows = __builtin_sub_overflow(after, before, &gain);
  const bool sum_overflows = __builtin_add_overflow(stored, gain, &sum);
  // Two overflows cancel out.
  if (gain_overflows != sum_overflows) return after > before ? field.max : field.min;
  return std::clamp(sum, field.min, field.max);
}

bool is_number_field(const Field& field) {
  return field.kind == FieldKind::Signed || field.kind == FieldKind::Unsigned ||
         field.kind == FieldKind::Fixed;
}

void merge_unit(FieldRun unit, const ProfileChange& change, std::byte* profile, const std::byte* defaults) {
  const std::string before = packed_fields(unit, change.before);
  const std::string after = packed_fields(unit, change.after);
  const std::string stored = packed_fields(unit, profile);
  if (before == after) return;
  const Field& first = unit[0];
  const bool keeps_latest =
      first.merge == Merge::Latest || (first.merge == Merge::ByKind && !is_number_field(first));
  if (first.kind == FieldKind::ListCount && first.merge != Merge::Latest && stored != before) {
    merge_list(ListFields(unit), change, profile, defaults);
  } else if (!keeps_latest) {
    first.write(profile, merged_number(first, first.read(profile), change, first.read(defaults)));
  } else if (!change.is_to_stand_in || stored == before) {
    unpack_fields(unit, after, profile);
  }
  keep_fields_in_range(unit, profile);
}

}  // namespace

void merge_profile(const Description& type, const ProfileChange& change, std::byte* profile) {
  for (FieldRun rest = type.fields; !rest.empty();) {
    const FieldRun unit = first_unit_of(rest);
    merge_unit(unit, change, profile, type.defaults.data());
    rest = rest.subspan(unit.size());
  }
}

std::vector<const Field*> totals_of(const Description& type) {
  std::vector<const Field*> totals;
  for (FieldRun rest = type.fields; !rest.empty(); rest = rest.subspan(first_unit_of(rest).size())) {
    if (rest[0].merge == Merge::ByKind && is_number_field(rest[0])) totals.push_back(rest.data());
  }
  return totals;
}

}  // namespace mastaba
