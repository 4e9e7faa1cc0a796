#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

// Copies and compares a few bytes whose count is known only at run time. A call to memcpy or memcmp would
// take longer than the work.

namespace mastaba {

// Calls visit(offset, T{}) for pieces that cover the bytes exactly. Two may overlap.
template <class Visit>
[[gnu::always_inline]] inline void cover_with_words(std::size_t size, Visit visit) {
  if (size >= 8) {
    for (std::size_t offset = 0; offset + 8 < size; offset += 8) visit(offset, std::uint64_t{});
    visit(size - 8, std::uint64_t{});
  } else if (size >= 4) {
    visit(0, std::uint32_t{});
    visit(size - 4, std::uint32_t{});
  } else if (size > 0) {
    visit(0, std::uint8_t{});
    visit(size / 2, std::uint8_t{});
    visit(size - 1, std::uint8_t{});
  }
}

// The two ranges must be identical or not overlap.
[[gnu::always_inline]] inline void copy_small(std::byte* to, const std::byte* from, std::size_t size) {
  cover_with_words(size, [&](std::size_t offset, auto word) {
    std::memcpy(&word, from + offset, sizeof word);
    std::memcpy(to + offset, &word, sizeof word);
  });
}

[[gnu::always_inline]] inline bool same_small(const std::byte* a, const std::byte* b, std::size_t size) {
  std::uint64_t differences = 0;
  cover_with_words(size, [&](std::size_t offset, auto word) {
    auto other = word;
    std::memcpy(&word, a + offset, sizeof word);
    std::memcpy(&other, b + offset, sizeof word);
    differences |= word ^ other;
  });
  return differences == 0;
}

// Little-endian, of 1, 2, 4 or 8 bytes.
inline std::int64_t load_integer(const std::byte* at, std::size_t size, bool is_signed) {
  const auto load = [at](auto word) {
    std::memcpy(&word, at, sizeof word);
    return std::int64_t{word};
  };
  if (size == 4) return is_signed ? load(std::int32_t{}) : load(std::uint32_t{});
  if (size == 1) return is_signed ? load(std::int8_t{}) : load(std::uint8_t{});
  if (size == 2) return is_signed ? load(std::int16_t{}) : load(std::uint16_t{});
  return load(std::int64_t{});
}

}  // namespace mastaba
