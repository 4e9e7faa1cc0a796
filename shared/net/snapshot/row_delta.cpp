#include "net/snapshot/row_delta.hpp"

namespace mastaba {
namespace {

constexpr int column_wire_bits = 6;
// A game's own components come last and change most, so the first changed word is counted from the row's end.
// Zero there says that the row's components change first.
constexpr int first_word_order = 3;

void write_column_list(BitWriter& bits, ComponentMask columns, CostMeter meter) {
  for (const int column : ColumnsIn{columns}) {
    meter.start(bits.position_bits());
    bits.put_flag(true);
    bits.put(column, column_wire_bits);
    meter.charge(column, bits.position_bits());
  }
  bits.put_flag(false);
}

ComponentMask read_column_list(BitReader& bits, std::size_t column_count, CostMeter meter) {
  ComponentMask columns = 0;
  for (meter.start(bits.position_bits()); bits.get_flag();) {
    const std::size_t column = bits.get(column_wire_bits);
    if (column >= column_count) bits.fail();
    if (bits.failed()) break;
    columns |= bit_of(column);
    meter.charge(column, bits.position_bits());
  }
  return columns;
}

// Finds the components of a row in its words, going only forward.
struct ColumnCursor {
  const WordLayout& layout() const { return codebook.component(*column, detail); }
  void next() {
    first_word += layout().size();
    ++column;
  }
  // From the start of this component to the end of the row.
  std::size_t words_left() const {
    std::size_t count = 0;
    for (const int later : column) count += codebook.component(later, detail).size();
    return count;
  }

  const Codebook& codebook;
  Detail detail;
  ColumnsIn column;
  std::size_t first_word = 0;
};

}  // namespace

void write_row_delta(BitWriter& bits, const RowDelta& delta, const Codebook& codebook, Detail detail,
                     PlayTick now, CostMeter meter) {
  if (delta.added_or_removed != 0 || delta.switched != 0) {
    bits.put_number(0, first_word_order);
    write_column_list(bits, delta.added_or_removed, meter);
    write_column_list(bits, delta.switched, meter);
    if (delta.words.empty()) bits.put_number(0, first_word_order);
  }
  ColumnCursor cursor{codebook, detail, {delta.present}};
  std::size_t next_word = 0;
  meter.start(bits.position_bits());
  for (const WordChange& change : delta.words) {
    while (*cursor.column != change.column) cursor.next();
    const std::size_t word = cursor.first_word + change.word;
    if (&change == &delta.words.front()) {
      bits.put_number(cursor.words_left() - change.word, first_word_order);
    } else {
      bits.put_number(word - next_word);
    }
    next_word = word + 1;
    serialize_word(bits, change.after, change.before, cursor.layout().words()[change.word], now);
    bits.put_flag(&change != &delta.words.back());
    meter.charge(change.column, bits.position_bits());
  }
}

Row read_row_delta(BitReader& bits, const Row& base, const Codebook& codebook, Detail detail, PlayTick now,
                   CostMeter meter) {
  ComponentMask present = base.present;
  ComponentMask disabled = base.disabled;
  meter.start(bits.position_bits());
  std::uint64_t from_end = bits.get_number(first_word_order);
  if (from_end == 0) {
    present ^= read_column_list(bits, codebook.game().components.size(), meter);
    disabled ^= read_column_list(bits, codebook.game().components.size(), meter);
    meter.start(bits.position_bits());
    from_end = bits.get_number(first_word_order);
  }
  Row row = codebook.reshaped(base, detail, present);
  row.disabled = disabled;

  if (from_end > row.words.size()) bits.fail();
  ColumnCursor cursor{codebook, detail, {present}};
  std::size_t word = row.words.size() - from_end;
  for (bool has_more = from_end > 0; has_more && !bits.failed();) {
    while (word >= cursor.first_word + cursor.layout().size()) cursor.next();
    std::int64_t& value = row.words[word];
    serialize_word(bits, value, value, cursor.layout().words()[word - cursor.first_word], now);
    has_more = bits.get_flag();
    meter.charge(*cursor.column, bits.position_bits());
    if (has_more) word += 1 + bits.get_number_below(row.words.size() - word - 1);
  }
  return row;
}

}  // namespace mastaba
