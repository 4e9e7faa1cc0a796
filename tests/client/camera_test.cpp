#include "client/drawing/camera.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace mastaba {
namespace {

constexpr Rect vast_level{0, 0, 65536, 16384};
constexpr FinePoint half_view{320, 180};

// The view's centre after two seconds of this path.
FinePoint centre_after(FinePoint (*path)(double seconds), int frames_per_second) {
  Camera camera({640, 360});
  FinePoint centre;
  for (int frame = 0; frame <= 2 * frames_per_second; ++frame) {
    const double seconds = 1.0 * frame / frames_per_second;
    centre = camera.follow(path(seconds), vast_level, seconds) + half_view;
    EXPECT_LE(std::abs(centre.x - path(seconds).x), Camera::max_stray_px + 1e-6);
    EXPECT_LE(std::abs(centre.y - path(seconds).y), Camera::max_stray_px + 1e-6);
  }
  return centre;
}

TEST(Camera, LeadsARunnerEitherWay) {
  EXPECT_GT(centre_after([](double at) { return FinePoint{1000 + 120 * at, 1000}; }, 60).x, 1240 + 25);
  EXPECT_LT(centre_after([](double at) { return FinePoint{1000 - 120 * at, 1000}; }, 60).x, 760 - 25);
}

TEST(Camera, TakesTheSamePathAtAnyFrameRate) {
  const auto weaving = [](double at) {
    return FinePoint{1000 + 80 * std::sin(2 * at), 1000 + 150 * at * at};
  };
  for (const int rate : {30, 75, 144}) {
    EXPECT_NEAR(centre_after(weaving, rate).x, centre_after(weaving, 240).x, 0.5) << rate;
    EXPECT_NEAR(centre_after(weaving, rate).y, centre_after(weaving, 240).y, 0.5) << rate;
  }
}

TEST(Camera, StaysWithinTheLevelAndCentresASmallOne) {
  EXPECT_EQ(Camera({640, 360}).follow(FinePoint{5, 16380}, vast_level, 0), (FinePoint{0, 16024}));
  EXPECT_EQ(Camera({640, 360}).follow(FinePoint{10, 10}, {0, 0, 200, 100}, 0), (FinePoint{-220, -130}));
}

TEST(Camera, CutsToATargetThatLeaptAndStaysWithoutOne) {
  Camera camera({640, 360});
  camera.follow(FinePoint{1000, 1000}, vast_level, 0);
  EXPECT_EQ(camera.follow(FinePoint{5000.25, 1000}, vast_level, 0.01), (FinePoint{4680.25, 820}));
  EXPECT_EQ(camera.follow(std::nullopt, vast_level, 1), (FinePoint{4680.25, 820}));
}

TEST(Camera, ShakesNoFurtherThanItsLimit) {
  Camera camera({640, 360});
  double furthest_px = 0;
  for (int frame = 0; frame < 60; ++frame) {
    const FinePoint corner = camera.follow(FinePoint{1000, 1000}, vast_level, frame / 60.0, 100);
    furthest_px = std::max({furthest_px, std::abs(corner.x - 680), std::abs(corner.y - 820)});
  }
  EXPECT_NEAR(furthest_px, Camera::max_shake_px, 0.1);
}

}  // namespace
}  // namespace mastaba
