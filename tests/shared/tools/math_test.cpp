#include <numbers>

#include "tests/shared/tools/table.hpp"

namespace mastaba::test {
namespace {

constexpr Real radians_per_degree = std::numbers::pi_v<Real> / 180;

// In raw units, against the exact value held to Fixed's range.
Real error_of(Fixed value, Real exact) {
  return std::abs(real(value) - std::clamp(exact, real(-(1 << 20)), real(1 << 20))) * Fixed::raw_one;
}
Real error_of(Vec2 value, Real x, Real y) { return std::max(error_of(value.x, x), error_of(value.y, y)); }

void check_many(const std::function<void(Random&)>& property) {
  check_property([&] {
    Random random = any_random();
    for (int round = 0; round < 50; ++round) property(random);
  });
}

TEST(Math, RootsAndProductsAreRoundedToTheNearest) {
  check_many([](Random& random) {
    const Vec2 a = any_vec(random);
    const Vec2 b = any_vec(random);
    RC_ASSERT(error_of(math::sqrt(a.x), std::sqrt(std::max<Real>(real(a.x), 0))) <= 0.5L);
    RC_ASSERT(error_of(math::dot(a, b), real(a.x) * real(b.x) + real(a.y) * real(b.y)) <= 0.5L);
    RC_ASSERT(error_of(math::cross(a, b), real(a.x) * real(b.y) - real(a.y) * real(b.x)) <= 0.5L);
  });
}

TEST(Math, AnglesKeepTheirBoundsAndMirror) {
  check_many([](Random& random) {
    const Vec2 v = any_vec(random);
    const Fixed angle = std::max(any_fixed(random), Fixed(-500'000));
    const Real sine = std::sin(real(angle) * radians_per_degree);
    const Real cosine = std::cos(real(angle) * radians_per_degree);
    RC_ASSERT(error_of({math::cos(angle), math::sin(angle)}, cosine, sine) <= 0.51L);
    RC_ASSERT(math::direction(-angle) == (Vec2{math::cos(angle), -math::sin(angle)}));
    RC_ASSERT(error_of(math::angle_of(v), std::atan2(real(v.y), real(v.x)) / radians_per_degree) <= 0.51L);
    RC_ASSERT(error_of(math::rotated(v, angle), real(v.x) * cosine - real(v.y) * sine,
                       real(v.x) * sine + real(v.y) * cosine) <= (length(v) <= 16384 ? 1 : 32));
    const Vec2 small = point_between(random, 1, 9000);
    RC_ASSERT(math::atan2(-small.y, small.x) == -math::angle_of(small));
    RC_ASSERT(math::atan2(small.y, -small.x) == 180 - math::angle_of(small));
    const Vec2 turned = math::rotated(small, angle);
    RC_ASSERT(math::rotated({-small.x, small.y}, -angle) == (Vec2{-turned.x, turned.y}));
  });
}

TEST(Math, RightAnglesAreExact) {
  const Vec2 v{400'000.125_fx, -3};
  EXPECT_EQ(math::rotated(v, 90), (Vec2{3, v.x}));
  EXPECT_EQ(math::rotated(v, -540), -v);
  EXPECT_EQ(math::sin(30), 0.5_fx);
  EXPECT_EQ(math::reflected(v, {0, 7}), (Vec2{v.x, 3}));
  EXPECT_EQ(math::reflected(v, {}), v);
  EXPECT_EQ(math::angle_of({}), 0);
  for (int angle = -135; angle <= 180; angle += 45) EXPECT_EQ(math::angle_of(math::direction(angle)), angle);
}

TEST(Math, VectorsAreReflectedClampedAndApproached) {
  check_many([](Random& random) {
    const Vec2 v = any_vec(random);
    const Vec2 other = any_vec(random);
    const Fixed limit = any_fixed(random);
    const Real allowed = std::max<Real>(real(limit), 0);
    const int bound = length(v) <= 16384 && length(other) <= 16384 ? 2 : 32;
    if (other != Vec2{}) {
      const Real twice = 2 * (real(v.x) * real(other.x) + real(v.y) * real(other.y)) /
                         static_cast<Real>(raw_length_squared(other)) * Fixed::raw_one * Fixed::raw_one;
      RC_ASSERT(error_of(math::reflected(v, other), real(v.x) - twice * real(other.x),
                         real(v.y) - twice * real(other.y)) <= bound);
    }
    RC_ASSERT(distance(math::clamped(v, limit), {}) <= allowed);
    if (distance(v, {}) <= allowed) RC_ASSERT(math::clamped(v, limit) == v);
    const Real share = distance(v, other) <= allowed ? 1 : allowed / distance(v, other);
    RC_ASSERT(error_of(math::approach(v, other, limit), std::lerp(real(v.x), real(other.x), share),
                       std::lerp(real(v.y), real(other.y), share)) <= (share == 1 ? 0 : bound));
  });
}

TEST(Math, AWrappedAngleIsTheSameDirectionWithinHalfATurn) {
  for (const auto& [angle, expected] :
       {std::pair{0, 0}, {180, 180}, {-180, 180}, {181, -179}, {-725, -5}, {360, 0}})
    EXPECT_EQ(math::wrapped(angle), expected);
}

}  // namespace
}  // namespace mastaba::test
