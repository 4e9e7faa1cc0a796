#include <gtest/gtest.h>

#include <limits>
#include <set>

#include "mastaba/sim/random.hpp"
#include "tests/support/property.hpp"
#include "tests/support/worlds.hpp"

namespace mastaba::test {
namespace {

constexpr Fixed highest = Fixed::from_raw(std::numeric_limits<std::int32_t>::max());
constexpr Fixed lowest = Fixed::from_raw(std::numeric_limits<std::int32_t>::min());

// Small and large alike, and never the one value that has no negative.
Fixed any_fixed(int most_bits = 31) {
  const auto bound = static_cast<int>((1LL << any_from(0, most_bits)) - 1);
  return Fixed::from_raw(any_from(-bound, bound));
}

TEST(Fixed, LiteralsAndRoundingAreExact) {
  EXPECT_EQ((2.25_fx).raw(), 9216);
  EXPECT_EQ((0.42_fx).raw(), 1720);
  EXPECT_EQ(7_fx, 7);
  EXPECT_EQ(Fixed::ratio(-1, 3).raw(), -1365);
  EXPECT_EQ((-0.25_fx).floor(), -1);
  EXPECT_EQ((2.5_fx).round(), 3);
  EXPECT_EQ(1.5_fx * -2.5_fx, -3.75_fx);
  EXPECT_EQ(Fixed(3) / 4, 0.75_fx);
}

TEST(Fixed, Saturates) {
  EXPECT_EQ(highest + 1, highest);
  EXPECT_EQ(lowest - 1, lowest);
  EXPECT_EQ(-lowest, highest);
  EXPECT_EQ(lowest * lowest, highest);
  EXPECT_EQ(highest / Fixed::from_raw(-1), lowest);
  EXPECT_EQ(Fixed(1'000'000), highest);
  EXPECT_EQ(Fixed(1) / 0, highest);
  EXPECT_EQ(Fixed(-1) / 0, lowest);
  EXPECT_EQ(Fixed(0) / 0, 0);
}

TEST(Fixed, ArithmeticMirrors) {
  check_property([] {
    const Fixed a = any_fixed(18);
    const Fixed b = any_fixed(18);
    RC_ASSERT((a + b - b == a));
    RC_ASSERT((-a * b == -(a * b)));
    RC_ASSERT((b == 0 || -a / b == -(a / b)));
  });
}

TEST(Fixed, ApproachTakesAFullStepAndNeverOvershoots) {
  check_property([] {
    const Fixed from = any_fixed(30);
    const Fixed target = any_fixed(30);
    const Fixed step = abs(any_fixed());
    const Fixed left = abs(target - approach(from, target, step));
    RC_ASSERT(left.raw() == std::max(abs(target - from) - step, Fixed(0)).raw());
  });
}

TEST(Geometry, LengthIsTheRootRoundedDown) {
  EXPECT_EQ(length({-3, 4}), 5);
  EXPECT_EQ(length({lowest, lowest}), highest);
  check_property([] {
    const Vec2 v{any_fixed(30), any_fixed(30)};
    const auto root = static_cast<std::uint64_t>(length(v).raw());
    RC_ASSERT(root * root <= raw_length_squared(v));
    RC_ASSERT((root + 1) * (root + 1) > raw_length_squared(v));
  });
}

TEST(Geometry, WithLengthKeepsTheDirection) {
  EXPECT_EQ(with_length({-30, 40}, 10), (Vec2{-6, 8}));
  EXPECT_EQ(with_length({}, 10), Vec2{});
  check_property([] {
    const Vec2 v{any_from(1, 5000), any_from(-5000, 5000)};
    const Fixed wanted = any_from(1, 32);
    RC_ASSERT(abs(length(with_length(v, wanted)) - wanted).raw() <= 32);
  });
}

TEST(Geometry, BoxesOverlapExactlyWhenTheyShareAPoint) {
  check_property([] {
    const auto any_box = [] {
      const Vec2 corner{any_from(0, 4), any_from(0, 4)};
      return Box{corner, corner + Vec2{any_from(1, 4), any_from(1, 4)}};
    };
    const Box a = any_box();
    const Box b = any_box();
    bool shared = false;
    for (int i = 0; i < 81; ++i)
      shared = shared || (a.contains({i % 9, i / 9}) && b.contains({i % 9, i / 9}));
    RC_ASSERT(a.overlaps(b) == shared);
  });
}

TEST(Random, GivesEachValueOfARangeAndNoOther) {
  Random random;
  std::set<int> drawn;
  for (int i = 0; i < 200; ++i) drawn.insert(random.between(-2, 2));
  EXPECT_EQ(drawn, (std::set{-2, -1, 0, 1, 2}));
}

// Recordings depend on it.
TEST(Random, IsSplitMix64) { EXPECT_EQ(Random{}.next(), 0xE220'A839'7B1D'CDAFU); }

}  // namespace
}  // namespace mastaba::test
