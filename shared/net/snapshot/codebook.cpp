#include "net/snapshot/codebook.hpp"

#include "sim/input_error.hpp"

namespace mastaba {

Codebook::Codebook(GameDescription game)
    : game_(std::move(game)), input_(game_.commands[WorldCommand::input_type], Detail::Rough) {
  for (const Description& type : game_.commands) commands_.emplace_back(type, Detail::Exact);
  for (const Detail detail : {Detail::Rough, Detail::Exact}) {
    Tables& tables = tables_[static_cast<std::size_t>(detail)];
    tables.seen = components_seen(game_.components, detail);
    for (const Description& type : game_.components) tables.components.emplace_back(type, detail);
    for (const Description& type : game_.events) tables.events.emplace_back(type, detail);
    for (const auto& values : game_.archetypes) tables.first.push_back(first_row(values, detail));
  }
  const WordLayout& behaviour = component(GameDescription::behaviour_column, Detail::Rough);
  if (behaviour.size() <= Pose::since_word) throw InputError("the game's entities have no state");
  const auto last_state = saturate<std::uint8_t>(behaviour.words()[Pose::state_word].max_steps);
  state_bits_ = static_cast<int>(std::bit_width(last_state));
}

Row Codebook::first_row(const GameDescription::FirstValues& values, Detail detail) const {
  const ComponentMask present = values.present & seen(detail);
  Row row{.present = present, .disabled = values.disabled & present};
  const std::byte* next = values.bytes.data();
  for (const int column : ColumnsIn{values.present}) {
    if ((present & bit_of(column)) != 0) {
      const std::size_t start = row.words.size();
      row.words.resize(start + component(column, detail).size());
      component(column, detail).load(next, row.words.data() + start);
    }
    next += game_.components[column].size();
  }
  return row;
}

Row Codebook::reshaped(const Row& row, Detail detail, ComponentMask present) const {
  if (present == row.present) return row;
  Row made{.present = present, .disabled = row.disabled};
  std::span<const std::int64_t> rest = row.words;
  for (const int column : ColumnsIn{present | row.present}) {
    std::span<const std::int64_t> values = component(column, detail).defaults();
    if ((row.present & bit_of(column)) != 0) {
      values = rest.first(values.size());
      rest = rest.subspan(values.size());
    }
    if ((present & bit_of(column)) != 0) made.words.insert(made.words.end(), values.begin(), values.end());
  }
  return made;
}

std::uint64_t Codebook::hash_of(const Row& row, Detail detail) const {
  std::uint64_t hash =
      hash_of_change(masks_column, present_word, 0, static_cast<std::int64_t>(row.present)) +
      hash_of_change(masks_column, disabled_word, 0, static_cast<std::int64_t>(row.disabled));
  const std::int64_t* values = row.words.data();
  for (const int column : ColumnsIn{row.present}) {
    const std::span<const std::int64_t> defaults = component(column, detail).defaults();
    for (std::size_t word = 0; word < defaults.size(); ++word) {
      if (!Pose::has_word(column, word)) hash += hash_of_change(column, word, defaults[word], values[word]);
    }
    values += defaults.size();
  }
  return hash;
}

void Codebook::unpack(const Record& record, std::vector<std::int64_t>& words) const {
  words = record.row->words;
  const std::size_t position = component(GameDescription::behaviour_column, record.detail).size();
  words[Pose::state_word] = static_cast<std::int64_t>(record.pose.state);
  words[Pose::since_word] = record.pose.since.count;
  words[position + Pose::x_word] = record.pose.place.x;
  words[position + Pose::y_word] = record.pose.place.y;
}

}  // namespace mastaba
