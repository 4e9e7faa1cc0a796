#include "net/snapshot/codebook.hpp"

namespace mastaba {
namespace {

constexpr int column_wire_bits = 6;

void write_column_list(BitWriter& bits, ComponentMask columns, const auto& spend) {
  for (const int column : ColumnsIn{columns}) {
    bits.put_flag(true);
    bits.put(column, column_wire_bits);
    spend(column, 1 + column_wire_bits);
  }
  bits.put_flag(false);
}

ComponentMask read_column_list(BitReader& bits) {
  ComponentMask columns = 0;
  while (bits.get_flag()) columns |= bit_of(bits.get(column_wire_bits));
  return columns;
}

}  // namespace

Codebook::Codebook(GameDescription game)
    : game_(std::move(game)), input_(game_.commands[WorldCommand::input_type], Detail::Rough) {
  for (const Description& type : game_.commands) commands_.emplace_back(type, Detail::Exact);
  for (const Detail detail : {Detail::Rough, Detail::Exact}) {
    Tables& tables = tables_[static_cast<std::size_t>(detail)];
    tables.seen = components_seen(game_.components, detail);
    for (const Description& type : game_.components) tables.components.emplace_back(type, detail);
    for (const Description& type : game_.events) tables.events.emplace_back(type, detail);
    for (std::size_t i = 0; i < game_.archetypes.size(); ++i) tables.first.push_back(first_record(i, detail));
    tables.x_word = tables.components[GameDescription::behaviour_column].size();
    tables.move_order = tables.components[GameDescription::position_column].words()[0].order;
  }
}

Record Codebook::first_record(std::size_t archetype, Detail detail) const {
  const GameDescription::FirstValues& values = game_.archetypes[archetype];
  Record record{.detail = detail,
                .archetype = static_cast<ArchetypeId>(archetype),
                .present = values.present & seen(detail),
                .disabled = values.disabled & values.present & seen(detail)};
  const std::byte* next = values.bytes.data();
  for (const int column : ColumnsIn{values.present}) {
    if ((record.present & bit_of(column)) != 0) {
      const std::size_t start = record.words.size();
      record.words.resize(start + component(column, detail).size());
      component(column, detail).load(next, record.words.data() + start);
    }
    next += game_.components[column].size();
  }
  return record;
}

void Codebook::capture(const WorldState& world, Sighting sighting, Record& record) const {
  const WorldState::Slot& slot = world.slots()[sighting.entity.index];
  record.entity = sighting.entity;
  record.detail = sighting.detail;
  record.archetype = world.get<Behaviour>(sighting.entity).archetype;
  record.present = slot.present & seen(sighting.detail);
  record.disabled = slot.disabled & record.present;
  std::size_t size = 0;
  for (ComponentMask left = record.present; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    const WordLayout& layout = component(column, sighting.detail);
    if (record.words.size() < size + layout.size()) record.words.resize(size + layout.size());
    layout.load(world.bytes(sighting.entity, column), record.words.data() + size);
    size += layout.size();
  }
  record.words.resize(size);
}

void Codebook::reshape(const Record& base, ComponentMask present, std::vector<std::int64_t>& words) const {
  if (present == base.present) {
    words = base.words;
    return;
  }
  words.clear();
  std::span<const std::int64_t> rest = base.words;
  for (const int column : ColumnsIn{present | base.present}) {
    std::span<const std::int64_t> values = component(column, base.detail).defaults();
    if ((base.present & bit_of(column)) != 0) {
      values = rest.first(values.size());
      rest = rest.subspan(values.size());
    }
    if ((present & bit_of(column)) != 0) words.insert(words.end(), values.begin(), values.end());
  }
}

// Writing and measuring share this, so they cannot disagree. For writing, `spend` is empty and compiles away.
template <class Spend>
void Codebook::encode_delta(BitWriter& bits, const Record& base, const Record& record, PlayTick now,
                            std::vector<std::int64_t>& scratch, const Spend& spend) const {
  const bool reshaped = record.present != base.present || record.disabled != base.disabled;
  bits.put_flag(reshaped);
  if (reshaped) {
    write_column_list(bits, record.present ^ base.present, spend);
    write_column_list(bits, record.disabled ^ base.disabled, spend);
  }
  if (record.present != base.present) reshape(base, record.present, scratch);
  const std::int64_t* before = record.present != base.present ? scratch.data() : base.words.data();
  const std::int64_t* after = record.words.data();

  // Most changes are moves, so x and y are always written, and need no place in the list of changes.
  const std::size_t x = at(base.detail).x_word;
  const int order = at(base.detail).move_order;
  const std::size_t bits_before_move = bits.size_bits();
  for (const std::size_t word : {x, x + 1}) serialize_difference(bits, after[word], before[word], order);
  spend(GameDescription::position_column, bits.size_bits() - bits_before_move);

  // Few words differ, so a word's component is looked up only when it does.
  ChangeWriter changes(bits, now);
  ColumnsIn column{record.present};
  std::size_t start = 0;
  for (std::size_t word = 0, size = record.words.size(); word < size; ++word) {
    if (before[word] == after[word] || word - x < 2) continue;
    for (; word >= start + component(*column, base.detail).size(); ++column)
      start += component(*column, base.detail).size();
    const std::size_t bits_before_word = bits.size_bits();
    changes.add(word, component(*column, base.detail).words()[word - start], before[word], after[word]);
    spend(*column, bits.size_bits() - bits_before_word);
  }
  changes.finish();
}

void Codebook::write_delta(BitWriter& bits, const Record& base, const Record& record, PlayTick now,
                           std::vector<std::int64_t>& scratch) const {
  encode_delta(bits, base, record, now, scratch, [](std::size_t /*column*/, std::size_t /*bits*/) {});
}

void Codebook::measure_delta(const Record& base, const Record& record, PlayTick now,
                             std::vector<std::int64_t>& scratch,
                             const std::function<void(std::size_t, std::size_t)>& spend) const {
  BitWriter unsent;
  encode_delta(unsent, base, record, now, scratch, spend);
}

void Codebook::read_delta(BitReader& bits, const Record& base, Record& record, PlayTick now) const {
  record.detail = base.detail;
  record.archetype = base.archetype;
  record.present = base.present;
  record.disabled = base.disabled;
  if (bits.get_flag()) {
    record.present ^= read_column_list(bits);
    record.disabled ^= read_column_list(bits);
  }
  if ((record.present & ~seen(base.detail)) != 0 ||
      (~record.present & GameDescription::on_every_entity) != 0) {
    bits.fail();
    return;
  }
  reshape(base, record.present, record.words);

  const Tables& tables = at(base.detail);
  for (const std::size_t word : {tables.x_word, tables.x_word + 1})
    serialize_difference(bits, record.words[word], record.words[word], tables.move_order);

  ChangeReader changes(bits, now);
  std::size_t start = 0;
  for (const int column : ColumnsIn{record.present}) {
    const WordLayout& layout = component(column, base.detail);
    changes.apply(layout, record.words.data() + start);
    start += layout.size();
  }
  changes.finish();
}

}  // namespace mastaba
