#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "codec/serialize.hpp"
#include "sim/view.hpp"

// On the wire, a described struct is a row of numbers called words: one for each field, counted in steps
// of its precision, and one for each eight bytes of a text. Only words that differ from a base are written.

namespace mastaba {

constexpr int word_gap_order = 1;

struct Word {
  enum class Coding : std::uint8_t {
    Flip,        // a bool that has changed, which takes no bits
    Difference,  // from the base
    Whole,       // the value itself
    PlayTick,    // the difference from the play clock
    Text,        // up to eight bytes as they are, less the zeros at the end
  };

  const Field* field = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::int64_t step = 1;
  std::int64_t min_steps = 0;
  std::int64_t max_steps = 0;
  Coding coding = Coding::Difference;
  int order = 0;  // of the number code in bits.hpp
};

template <class Stream>
void serialize_word(Stream& bits, Serialized<Stream, std::int64_t> value, std::int64_t base, const Word& word,
                    PlayTick now) {
  switch (word.coding) {
    case Word::Coding::Flip:
      if constexpr (is_reading<Stream>) value = base ^ 1;
      break;
    case Word::Coding::Difference:
      serialize_difference(bits, value, base, word.order);
      break;
    case Word::Coding::Whole:
      if constexpr (is_reading<Stream>) value = static_cast<std::int64_t>(bits.get_number(word.order));
      if constexpr (!is_reading<Stream>) bits.put_number(value, word.order);
      break;
    case Word::Coding::PlayTick: {
      bool is_set = value != 0;
      serialize_flag(bits, is_set);
      if constexpr (is_reading<Stream>) value = 0;
      if (is_set) serialize_difference(bits, value, now.count, word.order);
      break;
    }
    case Word::Coding::Text: {
      const std::uint64_t own_bytes =
          static_cast<std::uint64_t>(value) & low_bits(static_cast<int>(8 * word.size));
      std::size_t zero_bytes = word.size - (std::bit_width(own_bytes) + 7) / 8;
      serialize_number(bits, zero_bytes, word.size + 1, 2);
      serialize_bits(bits, value, static_cast<int>(8 * (word.size - zero_bytes)));
      break;
    }
  }
}

// Converts between a described struct and its words.
class WordLayout {
 public:
  // The description must outlive it.
  WordLayout(const Description& type, Detail detail);

  const Description& type() const { return *type_; }
  Detail detail() const { return detail_; }
  std::span<const Word> words() const { return words_; }
  std::span<const std::int64_t> defaults() const { return defaults_; }
  std::size_t size() const { return cuts_.size(); }
  std::size_t record_bytes() const { return record_bytes_; }

  // The most bits that a change of every word can take.
  std::size_t max_change_bits() const;

  void load(const std::byte* record, std::int64_t* values) const;
  // Keeps every field within its range. False if one had to be changed for that.
  bool store(const std::int64_t* values, std::byte* record) const;

 private:
  // How a word is cut out of eight of the struct's bytes, with no branch.
  struct Cut {
    std::uint32_t offset = 0;
    std::uint8_t bits_above = 0;
    std::uint8_t bits_unused = 0;
    bool is_signed = false;
  };

  const Description* type_;
  Detail detail_;
  std::size_t record_bytes_;
  std::vector<Cut> cuts_;
  std::vector<std::uint32_t> rounded_;  // the words whose step is above one
  std::vector<Word> words_;
  std::vector<std::int64_t> defaults_;
};

// Codes an input or an event as its changes from a base. Reading fails for a field that is out of its range.
void serialize_payload(BitWriter& bits, const Payload& payload, const Payload& base, const WordLayout& layout,
                       PlayTick now);
void serialize_payload(BitReader& bits, Payload& payload, const Payload& base, const WordLayout& layout,
                       PlayTick now);

}  // namespace mastaba
