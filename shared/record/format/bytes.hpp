#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "sim/input_error.hpp"

// A "number" takes seven bits in each byte, lowest first; the top bit says that more follow.

namespace mastaba {

using Bytes = std::span<const std::byte>;
using Buffer = std::vector<std::byte>;

inline void put_bytes(Buffer& out, Bytes bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }
inline void put_u32(Buffer& out, std::uint32_t value) { put_bytes(out, std::as_bytes(std::span(&value, 1))); }

inline void put_number(Buffer& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::byte>(value | 0x80));
  out.push_back(static_cast<std::byte>(value));
}
inline void put_signed(Buffer& out, std::int64_t value) {
  put_number(out, static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
}

// Thrown for a sound file that this build cannot use.
struct UnfitRecording : InputError {
  using InputError::InputError;
};

inline void expect_well_formed(bool holds) {
  if (!holds) throw InputError("the recording holds malformed data");
}

// Throws InputError rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes = {}) : rest_(bytes) {}

  Bytes rest() const { return rest_; }
  Bytes take(std::size_t count) {
    expect_well_formed(count <= rest_.size());
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }
  std::uint32_t u32() {
    std::uint32_t value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      expect_well_formed(shift < 64);
      const auto byte = static_cast<std::uint64_t>(take(1)[0]);
      value |= (byte & 0x7F) << shift;
      if (byte < 0x80) return value;
    }
  }
  std::size_t number_below(std::size_t limit) {
    const std::uint64_t value = number();
    expect_well_formed(value < limit);
    return value;
  }
  std::int64_t signed_number() {
    const std::uint64_t folded = number();
    return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
  }

 private:
  Bytes rest_;
};

}  // namespace mastaba
