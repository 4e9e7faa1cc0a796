#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>

namespace mastaba {

// The value of T that is nearest to `wide`.
template <class T>
constexpr T saturate(std::int64_t wide) {
  if (static_cast<T>(wide) == wide) [[likely]]
    return static_cast<T>(wide);
  return wide < 0 ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
}

// A number with 12 binary places, from -524,288 to just under 524,288. Arithmetic saturates, and rounds
// toward zero so that mirrored motion gives mirrored results.
class Fixed {
 public:
  static constexpr int fraction_bits = 12;
  static constexpr std::int64_t raw_one = std::int64_t{1} << fraction_bits;

  constexpr Fixed() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): whole numbers read best bare, as in `speed > 0`.
  constexpr Fixed(int whole) : raw_(saturate<std::int32_t>(whole * raw_one)) {}

  // 0.98 would become 0: write 0.98_fx.
  Fixed(std::floating_point auto) = delete;

  static constexpr Fixed from_raw(std::int64_t raw) {
    Fixed value;
    value.raw_ = saturate<std::int32_t>(raw);
    return value;
  }
  static constexpr Fixed ratio(std::int64_t numerator, std::int64_t denominator) {
    return from_raw(numerator * raw_one / denominator);
  }

  constexpr std::int64_t raw() const { return raw_; }
  constexpr int floor() const { return raw_ >> fraction_bits; }
  constexpr int round() const { return static_cast<int>((raw() + raw_one / 2) >> fraction_bits); }

  friend constexpr auto operator<=>(const Fixed&, const Fixed&) = default;
  friend constexpr Fixed operator-(Fixed a) { return from_raw(-a.raw()); }
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(a.raw() + b.raw()); }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(a.raw() - b.raw()); }
  friend constexpr Fixed operator*(Fixed a, Fixed b) { return from_raw(a.raw() * b.raw() / raw_one); }
  // Dividing by zero saturates too, so no tuning value can stop the server.
  friend constexpr Fixed operator/(Fixed a, Fixed b) {
    return b.raw_ == 0 ? from_raw(a.raw() << 31) : ratio(a.raw(), b.raw());
  }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }

 private:
  std::int32_t raw_ = 0;
};

constexpr Fixed abs(Fixed value) { return value < 0 ? -value : value; }
constexpr int sign(Fixed value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// `value` moved toward `target` by at most `step`.
constexpr Fixed approach(Fixed value, Fixed target, Fixed step) {
  if (abs(target - value) <= step) return target;
  return value < target ? value + step : value - step;
}

// 2.25_fx. The digits are read as text, so no compiler's floating point is involved.
consteval Fixed operator""_fx(const char* digits) {
  std::int64_t numerator = 0;
  std::int64_t denominator = 0;
  for (; *digits != '\0'; ++digits) {
    denominator = *digits == '.' ? 1 : denominator * 10;
    if (*digits != '.') numerator = numerator * 10 + (*digits - '0');
  }
  if (denominator == 0) denominator = 1;
  return Fixed::from_raw((numerator * Fixed::raw_one + denominator / 2) / denominator);
}

}  // namespace mastaba
