#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace mastaba {

// A list that fits in a component. Unused places hold T{}, so equal lists have equal bytes.
template <class T, std::size_t Capacity>
struct List {
  static_assert(Capacity <= 255);

  std::uint8_t count = 0;
  std::array<T, Capacity> items{};

  // False, and no change, when the list is full.
  constexpr bool push(const T& item) {
    if (full()) return false;
    items[count] = item;
    ++count;
    return true;
  }
  constexpr bool contains(const T& wanted) const {
    for (const T& item : *this) {
      if (item == wanted) return true;
    }
    return false;
  }
  constexpr bool full() const { return count == Capacity; }
  constexpr T* begin() { return items.data(); }
  constexpr T* end() { return items.data() + count; }
  constexpr const T* begin() const { return items.data(); }
  constexpr const T* end() const { return items.data() + count; }
};

// The longest start of UTF-8 `text` that fits, and cuts no character in half.
constexpr std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes > 0 && (text[max_bytes] & 0xC0) == 0x80) --max_bytes;
  return text.substr(0, max_bytes);
}

// UTF-8 that fits in a component, padded with zeros.
template <std::size_t Capacity>
struct Text {
  std::array<char, Capacity> bytes{};

  static constexpr Text of(std::string_view text) {
    Text kept;
    utf8_prefix(text.substr(0, text.find('\0')), Capacity).copy(kept.bytes.data(), Capacity);
    return kept;
  }
  constexpr std::string_view view() const {
    const std::string_view all(bytes.data(), Capacity);
    return all.substr(0, all.find('\0'));
  }

  friend constexpr bool operator==(const Text&, const Text&) = default;
};

}  // namespace mastaba
