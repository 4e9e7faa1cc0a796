// Lines, rings and polygons, as the window's pixels show them.

#include <cmath>
#include <numbers>
#include <random>

#include "tests/client/window_in_memory.hpp"
#include "tests/support/seed.hpp"

namespace mastaba::test {
namespace {

class Shapes : public testing::Test {
 protected:
  static constexpr Point view{40, 30};
  static constexpr double scale = 2.5;
  static constexpr Point window{100, 75};

  // The red of each pixel.
  std::vector<int> drawn(const std::function<void()>& draw) {
    canvas.begin_frame();
    draw();
    std::vector<Colour> pixels(std::size_t{window.x} * window.y);
    SDL_RenderReadPixels(renderer.get(), nullptr, SDL_PIXELFORMAT_RGBA32, pixels.data(), 4 * window.x);
    std::vector<int> reds;
    for (const Colour pixel : pixels) reds.push_back(pixel.red);
    return reds;
  }

  // Counts the pixels that are lit although their centre is outside, or dark although it is inside. `depth`
  // is how far inside the shape a place of the view lies.
  static int wrong_pixels(const std::vector<int>& reds, const std::function<double(FinePoint)>& depth) {
    int wrong = 0;
    for (int y = 0; y < window.y; ++y) {
      for (int x = 0; x < window.x; ++x) {
        const double inside = depth({(x + 0.5) / scale, (y + 0.5) / scale});
        wrong += int{std::abs(inside) > 1e-6 && (inside > 0) != (reds[y * window.x + x] != 0)};
      }
    }
    return wrong;
  }

  double between(double low, double high) { return std::uniform_real_distribution(low, high)(random); }

  std::mt19937_64 random{seed()};
  Surface surface{SDL_CreateRGBSurfaceWithFormat(0, window.x, window.y, 32, SDL_PIXELFORMAT_ARGB8888)};
  SdlPointer<SDL_Renderer, SDL_DestroyRenderer> renderer{SDL_CreateSoftwareRenderer(surface.get())};
  Canvas canvas{*renderer, view, {}};
};

TEST_F(Shapes, ALineCoversItsWidthBetweenItsEndsAtAnyAngle) {
  for (int turn = 0; turn < 24; ++turn) {
    const FinePoint way{std::cos(turn * std::numbers::pi / 12), std::sin(turn * std::numbers::pi / 12)};
    const FinePoint from{between(10, 30), between(10, 20)};
    const double length = between(3, 40);
    const double width = turn % 5 == 0 ? 0.01 : between(0.5, 4);
    const auto reds = drawn([&] {
      canvas.line(from, from + FinePoint{way.x * length, way.y * length}, {}, width);
    });
    const auto depth = [&](FinePoint place) {
      const FinePoint gap = place - from;
      const double along = gap.x * way.x + gap.y * way.y;
      const double across = std::abs(gap.x * way.y - gap.y * way.x);
      return std::min({along, length - along, std::max(width, 1 / scale) / 2 - across});
    };
    EXPECT_EQ(wrong_pixels(reds, depth), 0) << turn;
  }
}

TEST_F(Shapes, ARingCoversItsWidthAroundItsRadius) {
  for (const double radius : {0.0, 1.0, 7.3, 22.0}) {
    const FinePoint centre{between(10, 30), between(10, 20)};
    const auto depth = [&](FinePoint place) {
      return 1.5 - std::abs(std::hypot(place.x - centre.x, place.y - centre.y) - radius);
    };
    EXPECT_EQ(wrong_pixels(drawn([&] { canvas.ring(centre, radius, {}, 3); }), depth), 0) << radius;
  }
}

TEST_F(Shapes, TranslucentTrianglesThatShareEdgesLeaveNoSeam) {
  const Colour shadow = Colour{}.faded(0.5);
  const auto even = drawn([&] { canvas.fill({0, 0, view.x, view.y}, shadow); });
  for (const double reach : {200.0, 1e4, 1e12}) {
    // From the middle of a pixel, the diagonals pass exactly through the centres of others.
    for (const FinePoint hub : {FinePoint{between(0, 40), between(0, 30)}, FinePoint{17, 13}}) {
      std::vector<FinePoint> rim;
      for (int spoke = 0; spoke < 16; ++spoke) {
        const double angle = spoke * std::numbers::pi / 8;
        rim.push_back(hub + FinePoint{reach * std::cos(angle), reach * std::sin(angle)});
      }
      const auto fan = [&] {
        for (int spoke = 0; spoke < 16; ++spoke)
          canvas.polygon({hub, rim[spoke], rim[(spoke + 1) % 16]}, shadow);
      };
      EXPECT_TRUE(drawn(fan) == even) << reach;
    }
  }
}

TEST_F(Shapes, AConcavePolygonMeetsRectanglesWhenScrolledAndNudged) {
  for (const bool nudged : {false, true}) {
    const auto scrolled = [&](const std::function<void()>& draw) {
      return drawn([&] {
        canvas.set_fine_origin({-3.3, 1.7});
        std::optional<Canvas::Nudge> nudge;
        if (nudged) nudge.emplace(canvas, FinePoint{0.45, 0.27});
        draw();
      });
    };
    const auto as_polygon = scrolled([&] {
      canvas.polygon({{2, 4}, {6, 4}, {6, 12}, {10, 12}, {10, 4}, {14, 4}, {14, 16}, {2, 16}}, {});
    });
    EXPECT_TRUE(as_polygon == scrolled([&] {
                  for (const Rect& part : {Rect{2, 4, 4, 12}, Rect{6, 12, 4, 4}, Rect{10, 4, 4, 12}})
                    canvas.fill(part, {});
                }));
  }
}

TEST_F(Shapes, WhatHasNoSizeOrNoPlaceDrawsNothing) {
  const auto reds = drawn([&] {
    canvas.line({5, 5}, {5, 5}, {});
    canvas.line({5, 5}, {9, 9}, {}, 0);
    canvas.ring({5, 5}, 3, {}, 0);
    canvas.ring({5, 5}, -1, {}, 5);
    canvas.polygon({}, {});
    for (const double wild : {std::nan(""), HUGE_VAL}) {
      canvas.line({5, 5}, {wild, 9}, {});
      canvas.ring({5, 5}, 3, {}, HUGE_VAL);
      canvas.polygon({{0, 0}, {20, 0}, {20, wild}}, {});
    }
  });
  EXPECT_EQ(std::ranges::max(reds), 0);
  EXPECT_THROW(canvas.polygon(std::vector<FinePoint>(Canvas::max_polygon_corners + 1), {}), std::logic_error);
}

}  // namespace
}  // namespace mastaba::test
