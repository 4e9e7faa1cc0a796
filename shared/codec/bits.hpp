#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

// Streams of bits, lowest first. A "number" is a code in which small values are short: the width of
// value >> order in unary, then the value's bits below its leading one.

namespace mastaba {

constexpr std::uint64_t low_bits(int count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

// These wrap, so that no value from a peer or a file can cause an overflow.
constexpr std::int64_t wrapping_add(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}
constexpr std::int64_t wrapping_subtract(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
}

// The value nearest to `near` whose lowest `count` bits are `low`.
constexpr std::int64_t widen(std::uint64_t low, int count, std::int64_t near) {
  const std::uint64_t ahead = (low - static_cast<std::uint64_t>(near)) << (64 - count);
  return near + (static_cast<std::int64_t>(ahead) >> (64 - count));
}

// Numbers 0, -1, 1, -2 and so on as 0, 1, 2, 3.
constexpr std::uint64_t fold_sign(std::int64_t value) {
  return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}
constexpr std::int64_t unfold_sign(std::uint64_t folded) {
  return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

// This many bits fit one 64-bit load or store, wherever in a byte they start.
constexpr int max_short_bits = 56;

class BitWriter {
 public:
  // Leaves room in a message for its framing.
  static constexpr std::size_t capacity_bytes = 1040;

  // Past the capacity bits are only counted, so that the caller can rewind and write less.
  void put(std::uint64_t value, int count) {
    if (count > max_short_bits) {
      put_short(value, 32);
      put_short(value >> 32, count - 32);
    } else {
      put_short(value, count);
    }
  }
  void put_flag(bool flag) { put_short(flag ? 1 : 0, 1); }
  void put_number(std::uint64_t value, int order = 0) {
    const auto width = static_cast<int>(std::bit_width(value >> order));
    const int value_bits = width == 0 ? order : order + width - 1;
    if (width + 1 + value_bits <= max_short_bits) {
      put_short(((value & low_bits(value_bits)) << 1 | 1) << width, width + 1 + value_bits);
      return;
    }
    put(0, width);
    put_flag(true);
    put(value, value_bits);
  }
  void put_signed(std::int64_t value, int order = 0) { put_number(fold_sign(value), order); }

  std::size_t position_bits() const { return size_bits_; }
  std::size_t size_bytes() const { return (size_bits_ + 7) / 8; }
  void rewind(std::size_t size_bits = 0) { size_bits_ = size_bits; }
  // Needs size_bytes() within the capacity.
  std::span<const std::uint8_t> bytes() const { return {bytes_.data(), size_bytes()}; }

 private:
  void put_short(std::uint64_t value, int count) {
    if (size_bits_ < capacity_bytes * 8) {
      const auto used = static_cast<int>(size_bits_ % 8);
      const std::uint64_t kept = bytes_[size_bits_ / 8] & low_bits(used);
      const std::uint64_t word = kept | (value & low_bits(count)) << used;
      std::memcpy(&bytes_[size_bits_ / 8], &word, sizeof word);
    }
    size_bits_ += count;
  }

  std::array<std::uint8_t, capacity_bytes + 8> bytes_{};
  std::size_t size_bits_ = 0;
};

// Once it has failed it yields zeros, so a caller need only ask at the end.
class BitReader {
 public:
  explicit BitReader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  std::uint64_t get(int count) {
    if (count <= max_short_bits) return get_short(count);
    const std::uint64_t low = get_short(32);
    return low | get_short(count - 32) << 32;
  }
  bool get_flag() { return get_short(1) != 0; }
  std::uint64_t get_number(int order = 0) {
    int width = std::countr_zero(peek());
    if (width < max_short_bits) {
      get_short(width + 1);
    } else {
      for (width = 0; !get_flag() && !failed_ && width <= 64;) ++width;
    }
    if (width + order > 64) fail();
    if (failed_) return 0;
    if (width == 0) return get(order);
    return get(order + width - 1) | std::uint64_t{1} << (order + width - 1);
  }
  // Fails unless the number is below `limit`.
  std::uint64_t get_number_below(std::uint64_t limit, int order = 0) {
    const std::uint64_t value = get_number(order);
    if (value >= limit) fail();
    return failed_ ? 0 : value;
  }
  std::int64_t get_signed(int order = 0) { return unfold_sign(get_number(order)); }

  std::size_t position_bits() const { return position_; }
  void fail() { failed_ = true; }
  bool failed() const { return failed_; }

 private:
  // The next max_short_bits or more, with zeros past the end.
  std::uint64_t peek() const {
    const std::size_t first = position_ / 8;
    std::uint64_t word = 0;
    if (first + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[first], sizeof word);
    } else {
      for (std::size_t at = first; at < bytes_.size(); ++at)
        word |= std::uint64_t{bytes_[at]} << 8 * (at - first);
    }
    return word >> position_ % 8;
  }
  [[gnu::always_inline]] std::uint64_t get_short(int count) {
    if (position_ + count > bytes_.size() * 8) fail();
    if (failed_) return 0;
    const std::uint64_t word = peek();
    position_ += count;
    return word & low_bits(count);
  }

  std::span<const std::uint8_t> bytes_;
  std::size_t position_ = 0;
  bool failed_ = false;
};

}  // namespace mastaba
