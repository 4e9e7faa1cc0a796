#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "codec/bits.hpp"
#include "sim/view.hpp"

// On the wire, a described struct is a row of numbers called words: one for each field, counted in steps
// of its precision, and one for each eight bytes of a text. Only words that differ from a base are written.

namespace mastaba {

struct Word {
  enum class Coding : std::uint8_t {
    Flip,        // takes no bits
    Difference,  // from the base
    Whole,
    Moment,  // from the play clock
    Letters,
  };

  const Field* field = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::int64_t step = 1;
  std::int64_t min_steps = 0;
  std::int64_t max_steps = 0;
  Coding coding = Coding::Difference;
  int order = 0;
};

class WordLayout {
 public:
  // The description must outlive it.
  WordLayout(const Description& type, Detail detail);

  std::span<const Word> words() const { return words_; }
  std::span<const std::int64_t> defaults() const { return defaults_; }
  std::size_t size() const { return cuts_.size(); }

  // The most that its changes can take.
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

  std::size_t record_bytes_;
  std::vector<Cut> cuts_;
  std::vector<std::uint32_t> rounded_;  // the words whose step is above one
  std::vector<Word> words_;
  std::vector<std::int64_t> defaults_;
};

// Writes the differences of several structs as one list.
class ChangeWriter {
 public:
  ChangeWriter(BitWriter& bits, PlayTick now) : bits_(bits), now_(now) {}

  // A word that differs from its base. Their places, counted through all the structs, must rise.
  void add(std::size_t place, const Word& word, std::int64_t base, std::int64_t value);
  void finish() { bits_.put_flag(false); }

 private:
  BitWriter& bits_;
  PlayTick now_;
  std::size_t next_place_ = 0;
};

class ChangeReader {
 public:
  ChangeReader(BitReader& bits, PlayTick now) : bits_(bits), now_(now) { find_next(); }

  // `values` holds the base.
  void apply(const WordLayout& layout, std::int64_t* values);
  void finish();

 private:
  void find_next();

  BitReader& bits_;
  PlayTick now_;
  bool more_ = false;
  std::size_t unchanged_ = 0;
};

// An input or an event, against another of its type. Reading fails for a field that is out of its range.
void write_payload(BitWriter& bits, const WordLayout& layout, const std::byte* base, const Payload& payload,
                   PlayTick now);
void read_payload(BitReader& bits, const WordLayout& layout, Payload& base_then_result, PlayTick now);

}  // namespace mastaba
