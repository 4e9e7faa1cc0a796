#pragma once

#include <type_traits>

#include "codec/bits.hpp"

// A bit-packed layout is written down once, as a function template made of these calls. Given a BitWriter
// it writes the values, and given a BitReader it sets them, so the two directions cannot drift apart.

namespace mastaba {

template <class Stream>
constexpr bool is_reading = std::is_same_v<Stream, BitReader>;

// The parameter that such a function writes out or reads into.
template <class Stream, class T>
using Serialized = std::conditional_t<is_reading<Stream>, T&, const T&>;

inline void serialize_flag(BitWriter& bits, bool flag) { bits.put_flag(flag); }
void serialize_flag(BitReader& bits, auto&& flag) { flag = bits.get_flag(); }

void serialize_bits(BitWriter& bits, auto value, int count) {
  bits.put(static_cast<std::uint64_t>(value), count);
}
template <class T>
void serialize_bits(BitReader& bits, T& value, int count) {
  value = static_cast<T>(bits.get(count));
}

// Reading fails unless the number is below `limit`.
void serialize_number(BitWriter& bits, auto value, std::uint64_t /*limit*/, int order = 0) {
  bits.put_number(static_cast<std::uint64_t>(value), order);
}
template <class T>
void serialize_number(BitReader& bits, T& value, std::uint64_t limit, int order = 0) {
  value = static_cast<T>(bits.get_number_below(limit, order));
}

inline void serialize_any_number(BitWriter& bits, std::uint64_t value, int order) {
  bits.put_number(value, order);
}
inline void serialize_any_number(BitReader& bits, std::uint64_t& value, int order) {
  value = bits.get_number(order);
}

inline void serialize_difference(BitWriter& bits, std::int64_t value, std::int64_t base, int order = 0) {
  bits.put_signed(wrapping_subtract(value, base), order);
}
// A narrow value wraps.
template <class T>
void serialize_difference(BitReader& bits, T& value, std::int64_t base, int order = 0) {
  value = static_cast<T>(wrapping_add(base, bits.get_signed(order)));
}

// Zero takes one bit.
inline void serialize_often_zero(BitWriter& bits, std::int32_t value, int order) {
  bits.put_flag(value != 0);
  if (value != 0) bits.put_number(fold_sign(value) - 1, order);
}
inline void serialize_often_zero(BitReader& bits, std::int32_t& value, int order) {
  value = bits.get_flag() ? static_cast<std::int32_t>(unfold_sign(bits.get_number(order) + 1)) : 0;
}

// Sends only the lowest `count` bits. The reader takes the value with those bits that is nearest to `near`.
inline void serialize_counter(BitWriter& bits, std::int64_t value, int count, std::int64_t /*near*/) {
  bits.put(value, count);
}
inline void serialize_counter(BitReader& bits, std::int64_t& value, int count, std::int64_t near) {
  value = widen(bits.get(count), count, near);
}

}  // namespace mastaba
