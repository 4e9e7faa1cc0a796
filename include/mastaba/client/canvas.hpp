#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "mastaba/client/shapes.hpp"
#include "mastaba/client/sprites.hpp"

struct SDL_Renderer;

namespace mastaba {

struct SpriteStyle {
  bool mirrored = false;
  double tilt_degrees = 0;  // clockwise
  Colour dye{};             // of its dyed layer
  Colour light{};           // multiplies all of it
  bool silhouette = false;  // white all over, before the light
  int frame = 0;            // loops
};

enum class Align : std::uint8_t { Left, Centre, Right };

struct TextStyle {
  int size_px = 8;
  Colour colour{};
  Align align = Align::Left;
  int wrap_px = 0;       // if not zero, the width at which it breaks into centred lines
  int max_width_px = 0;  // if not zero, the rest is cut off
};

// Draws a view of a fixed size as large as the window allows. Sprites keep hard edges, and text is as fine
// as the window.
class Canvas {
 public:
  static constexpr std::size_t max_polygon_corners = 1024;

  Canvas(SDL_Renderer& renderer, Point view_size, const Sprites& sprites);
  ~Canvas();

  // Fits the view to the window, and clears it.
  void begin_frame();
  Point size() const;
  // The point of the view at which a mouse event happened.
  Point under_mouse(Point in_window) const;
  // Where this part of the view lies, in pixels of the window.
  Rect in_window(const Rect& area) const;
  // Scrolls the view: later calls draw this point in its top left corner.
  void set_origin(Point origin);
  void set_fine_origin(FinePoint origin);
  FinePoint origin() const;

  // While it lives, all that is drawn moves by a part of a pixel, as finely as the window allows.
  class [[nodiscard]] Nudge {
   public:
    Nudge(Canvas& canvas, FinePoint by);
    // Moves by the fraction that Point::of(place) rounds away, so that a figure there glides smoothly.
    Nudge(Canvas& canvas, Vec2 place)
        : Nudge(canvas, FinePoint::of(place) - FinePoint::of(Point::of(place))) {}
    Nudge(const Nudge&) = delete;
    Nudge& operator=(const Nudge&) = delete;
    ~Nudge();

   private:
    Canvas* canvas_;
    std::optional<FinePoint> before_;
  };

  // While it lives, the view counts as the size that just holds 640 x 360, so that text and panels look the
  // same in every game.
  class [[nodiscard]] StandardSize {
   public:
    // In a small window, `Legible` makes it as little as 320 x 180, so that the letters stay large enough.
    enum class Fit : std::uint8_t { Whole, Legible };

    explicit StandardSize(Canvas& canvas, Fit fit = Fit::Whole);
    StandardSize(const StandardSize&) = delete;
    StandardSize& operator=(const StandardSize&) = delete;
    ~StandardSize();

   private:
    Canvas* canvas_;
    Point size_before_;
    double scale_before_;
  };

  void fill(const Rect& area, Colour colour);
  void disc(Point centre, int radius_px, Colour colour);
  // Lines, rings and polygons are as fine as the window, and a stroke is at least one of its pixels wide.
  void line(FinePoint from, FinePoint to, Colour colour, double width_px = 1);
  // A circle's outline. The radius reaches the middle of the stroke.
  void ring(FinePoint centre, double radius_px, Colour colour, double width_px = 1);
  // Fills an outline, which need not be convex. Polygons that share an edge neither overlap nor leave a gap.
  // Throws if there are too many corners.
  void polygon(std::span<const FinePoint> corners, Colour colour);
  void polygon(std::initializer_list<FinePoint> corners, Colour colour) {
    polygon(std::span(corners.begin(), corners.size()), colour);
  }
  // Adds light that fades toward the radius.
  void glow(Point centre, int radius_px, Colour colour);
  // These two throw if there is no such sprite.
  void sprite(std::string_view name, Point feet, const SpriteStyle& style = {});
  void stretch(std::string_view name, const Rect& area, const SpriteStyle& style = {});
  // Draws a picture that is made in code, no larger than the view. Its pixels are kept under its picture_id,
  // so `paint` is seldom called.
  void picture(std::uint64_t id, const Rect& area, const std::function<Sprite()>& paint);
  // Throws if there is no such sprite.
  const Sprite& art(std::string_view name) const;
  // Draws below `top`, with a shadow, and returns the size.
  Point text(std::string_view text, Point top, const TextStyle& style = {});
  Point measure(std::string_view text, const TextStyle& style = {});

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mastaba
