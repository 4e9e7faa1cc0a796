#include "codec/words.hpp"

#include <algorithm>

namespace mastaba {
namespace {

int width_of(std::int64_t value) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value)));
}

Word word_for(const Field& field, Detail detail) {
  const std::int64_t step = detail == Detail::Rough ? field.wire_step : 1;
  Word word{&field, field.offset, field.size, step, field.min / step, field.max / step};
  switch (field.kind) {
    case FieldKind::Bool:
      word.coding = Word::Coding::Flip;
      break;
    case FieldKind::Enum:
    case FieldKind::ListCount:
      word.coding = Word::Coding::Whole;
      word.order = field.max < 8 ? 1 : 3;
      break;
    case FieldKind::Entity:
      word.coding = Word::Coding::Whole;
      word.order = 16;
      break;
    case FieldKind::PlayTick:
      word.coding = Word::Coding::PlayTick;
      word.order = 4;
      break;
    case FieldKind::Fixed:
      // This order suits a change of a few pixels.
      word.order = width_of(2 * Fixed::raw_one / step);
      // A rounded value with a narrow range, such as a stick's, mostly changes by a small part of that range.
      if (step > 1)
        word.order = std::min(word.order,
                              std::max(width_of(wrapping_subtract(word.max_steps, word.min_steps)) - 6, 1));
      break;
    default:
      word.order = 1;
  }
  return word;
}

}  // namespace

WordLayout::WordLayout(const Description& type, Detail detail)
    : type_(&type), detail_(detail), record_bytes_(type.size()) {
  for (const Field& field : type.fields) {
    if (field.kind != FieldKind::Text) {
      words_.push_back(word_for(field, detail));
      continue;
    }
    for (std::uint32_t done = 0; done < field.size; done += 8) {
      words_.push_back({.field = &field,
                        .offset = field.offset + done,
                        .size = std::min(field.size - done, 8U),
                        .coding = Word::Coding::Text});
    }
  }
  for (const Word& word : words_) {
    if (word.step != 1) rounded_.push_back(static_cast<std::uint32_t>(cuts_.size()));
    const std::uint32_t offset = std::max(word.offset + word.size, 8U) - 8;
    cuts_.push_back({offset, static_cast<std::uint8_t>(8 * (offset + 8 - word.offset - word.size)),
                     static_cast<std::uint8_t>(64 - 8 * word.size), word.field->is_signed()});
  }
  defaults_.resize(words_.size());
  load(type.defaults.data(), defaults_.data());
}

std::size_t WordLayout::max_change_bits() const {
  BitWriter bits;
  for (const Word& word : words_) {
    bits.put_flag(true);
    bits.put_number(0, word_gap_order);
    // Differences of 64 bits wrap, so the longest is not that between the ends of the range.
    const bool wraps = word.size == sizeof(std::int64_t);
    const std::int64_t longest = word.coding == Word::Coding::Text ? -1 : word.max_steps;
    serialize_word(bits, wraps ? INT64_MIN : longest, wraps ? 0 : word.min_steps, word, {});
  }
  return bits.position_bits();
}

void WordLayout::load(const std::byte* record, std::int64_t* values) const {
  // A struct of under eight bytes is put together in a register.
  std::uint64_t eight = 0;
  const bool is_short = record_bytes_ < sizeof eight;
  for (std::size_t at = 0; is_short && at < record_bytes_; ++at)
    eight |= std::to_integer<std::uint64_t>(record[at]) << 8 * at;
  std::int64_t* next = values;
  for (const Cut cut : cuts_) {
    if (!is_short) std::memcpy(&eight, record + cut.offset, sizeof eight);
    const std::uint64_t top = eight << cut.bits_above;
    *next = cut.is_signed ? static_cast<std::int64_t>(top) >> cut.bits_unused
                          : static_cast<std::int64_t>(top >> cut.bits_unused);
    ++next;
  }
  for (const std::uint32_t index : rounded_) values[index] = words_[index].field->steps(values[index]);
}

bool WordLayout::store(const std::int64_t* values, std::byte* record) const {
  bool in_range = true;
  for (const Word& word : words_) {
    std::int64_t value = *values;
    ++values;
    if (word.coding != Word::Coding::Text) {
      in_range = in_range && word.min_steps <= value && value <= word.max_steps;
      value = std::clamp(value, word.min_steps, word.max_steps) * word.step;
      value = std::clamp(value, word.field->min, word.field->max);
    }
    copy_small(record + word.offset, reinterpret_cast<const std::byte*>(&value), word.size);
  }
  return in_range;
}

void serialize_payload(BitWriter& bits, const Payload& payload, const Payload& base, const WordLayout& layout,
                       PlayTick now) {
  // Most inputs equal their base, and then neither has to be unpacked.
  if (!same_small(payload.bytes.data(), base.bytes.data(), layout.record_bytes())) {
    std::array<std::int64_t, Payload::capacity> before;
    std::array<std::int64_t, Payload::capacity> after;
    layout.load(base.bytes.data(), before.data());
    layout.load(payload.bytes.data(), after.data());
    std::size_t next_word = 0;
    for (std::size_t word = 0; word < layout.size(); ++word) {
      if (before[word] == after[word]) continue;
      bits.put_flag(true);
      bits.put_number(word - next_word, word_gap_order);
      next_word = word + 1;
      serialize_word(bits, after[word], before[word], layout.words()[word], now);
    }
  }
  bits.put_flag(false);
}

void serialize_payload(BitReader& bits, Payload& payload, const Payload& base, const WordLayout& layout,
                       PlayTick now) {
  std::array<std::int64_t, Payload::capacity> values;
  layout.load(base.bytes.data(), values.data());
  for (std::size_t word = 0; bits.get_flag(); ++word) {
    word += bits.get_number_below(layout.size() - word, word_gap_order);
    if (bits.failed()) break;
    serialize_word(bits, values[word], values[word], layout.words()[word], now);
  }
  if (&payload != &base) payload = base;
  const bool in_range = layout.store(values.data(), payload.bytes.data());
  if (!in_range) bits.fail();
}

}  // namespace mastaba
