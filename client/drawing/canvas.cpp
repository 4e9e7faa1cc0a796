#include "mastaba/client/canvas.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "client/drawing/picture_cache.hpp"
#include "client/drawing/pixel_art.hpp"
#include "client/drawing/scan_conversion.hpp"
#include "client/drawing/view_fit.hpp"
#include "client/lettering/text_cache.hpp"

namespace mastaba {
namespace {

SDL_Texture* tinted(const Texture& texture, Colour colour) {
  SDL_SetTextureColorMod(texture.get(), colour.red, colour.green, colour.blue);
  SDL_SetTextureAlphaMod(texture.get(), colour.alpha);
  return texture.get();
}

}  // namespace

struct Canvas::Impl {
  Impl(SDL_Renderer& target, Point size, Sprites art)
      : renderer(&target), view_size(size), texts(target), pictures(target), sprites(std::move(art)) {}

  int scaled(double view_px) const { return static_cast<int>(std::floor(view_px * scale + 0.5)); }
  int unscaled(int window_px) const { return static_cast<int>(std::ceil(window_px / scale)); }
  // What stands still is rounded in the level, so that it scrolls as one. What moves is rounded in the view,
  // so that it does not tremble while the camera keeps pace with it.
  Point in_window(Point place) const {
    if (nudge) return {scaled(place.x + nudge->x - origin.x), scaled(place.y + nudge->y - origin.y)};
    return {scaled(place.x) - scaled(origin.x), scaled(place.y) - scaled(origin.y)};
  }
  FinePoint finely_in_window(FinePoint place) const {
    if (nudge) return {(place.x + nudge->x - origin.x) * scale, (place.y + nudge->y - origin.y) * scale};
    return {place.x * scale - scaled(origin.x), place.y * scale - scaled(origin.y)};
  }
  Point viewport_size() const {
    SDL_Rect viewport{};
    SDL_RenderGetViewport(renderer, &viewport);
    return {viewport.w, viewport.h};
  }
  // A stroke that is thinner than a pixel of the window would break up.
  double stroke(double width_px) const { return std::max(1.0, width_px * scale); }
  void fill(std::span<const SDL_Rect> targets, Colour colour) const {
    if (targets.empty()) return;
    SDL_SetRenderDrawBlendMode(renderer, colour.alpha == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, colour.red, colour.green, colour.blue, colour.alpha);
    SDL_RenderFillRects(renderer, targets.data(), static_cast<int>(targets.size()));
  }
  // Rounds the corner and the size apart, so that a sprite keeps its size as it moves.
  SDL_Rect rigid(const Rect& area) const {
    const Point corner = in_window({area.x, area.y});
    return {corner.x, corner.y, scaled(area.width), scaled(area.height)};
  }
  // Each edge is rounded by itself, so that neighbours meet at any scale.
  SDL_Rect seamless(const Rect& area) const {
    const Point corner = in_window({area.x, area.y});
    const Point size = in_window({area.right(), area.bottom()}) - corner;
    return {corner.x, corner.y, size.x, size.y};
  }
  const PictureCache::Picture& cached(std::uint64_t id, const SDL_Rect& target, const auto& paint) {
    // A map may ask for any size. What is larger than the view is left for SDL to stretch.
    const Point most{scaled(view_size.x) + 1, scaled(view_size.y) + 1};
    return pictures.get({id, {std::min(target.w, most.x), std::min(target.h, most.y)}}, paint);
  }
  void copy(std::uint64_t id, const SDL_Rect& target, const SpriteStyle& style, const auto& paint) {
    if (target.w <= 0 || target.h <= 0) return;
    const PictureCache::Picture& picture = cached(id, target, paint);
    if (!picture.texture) return;
    const bool opaque = picture.opaque && style.light.alpha == 255 && style.tilt_degrees == 0;
    SDL_SetTextureBlendMode(picture.texture.get(), opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_RenderCopyEx(renderer, tinted(picture.texture, style.light), nullptr, &target, style.tilt_degrees,
                     nullptr, SDL_FLIP_NONE);
  }
  void copy(const Sprite& animation, const SDL_Rect& target, const SpriteStyle& style) {
    const Sprite& sprite = animation.frame(style.frame);
    const std::uint32_t dye = sprite.dyed.empty() ? 0 : std::bit_cast<std::uint32_t>(style.dye);
    copy(picture_id(
             {std::bit_cast<std::intptr_t>(&sprite), dye, style.mirrored ? 1 : 0, style.silhouette ? 1 : 0}),
         target, style, [&] { return styled(sprite, style); });
  }
  const TextCache::Picture& picture(std::string_view text, const TextStyle& style) {
    return texts.picture(text, std::max(1, scaled(style.size_px)), scaled(style.wrap_px));
  }
  int shown_width(const TextCache::Picture& picture, const TextStyle& style) const {
    return style.max_width_px > 0 ? std::min(picture.size.x, scaled(style.max_width_px)) : picture.size.x;
  }

  SDL_Renderer* renderer;
  Point view_size;
  TextCache texts;
  PictureCache pictures;
  Sprites sprites;
  Sprite glow = glow_sprite();
  FinePoint origin;
  std::optional<FinePoint> nudge;
  double scale = 1;
};

Canvas::Canvas(SDL_Renderer& renderer, Point view_size, const Sprites& sprites)
    : impl_(std::make_unique<Impl>(renderer, view_size, sprites)) {}

Canvas::~Canvas() = default;

void Canvas::begin_frame() {
  Point window;
  SDL_GetRendererOutputSize(impl_->renderer, &window.x, &window.y);
  const ViewFit fit(size(), window);
  if (impl_->scale != fit.scale) impl_->texts.clear();
  impl_->scale = fit.scale;
  impl_->origin = {};
  impl_->pictures.begin_frame(window);
  const SDL_Rect viewport{fit.area.x, fit.area.y, fit.area.width, fit.area.height};
  SDL_SetRenderDrawColor(impl_->renderer, 0, 0, 0, 255);
  SDL_RenderClear(impl_->renderer);
  SDL_RenderSetViewport(impl_->renderer, &viewport);
}

Point Canvas::size() const { return impl_->view_size; }

Point Canvas::under_mouse(Point in_window) const {
  Point window;
  SDL_GetWindowSize(SDL_RenderGetWindow(impl_->renderer), &window.x, &window.y);
  const FinePoint place = ViewFit(size(), window).in_view(FinePoint::of(in_window));
  return {static_cast<int>(place.x), static_cast<int>(place.y)};
}

Rect Canvas::in_window(const Rect& area) const {
  SDL_Rect viewport{};
  SDL_RenderGetViewport(impl_->renderer, &viewport);
  const SDL_Rect target = impl_->rigid(area);
  return {viewport.x + target.x, viewport.y + target.y, target.w, target.h};
}

void Canvas::set_origin(Point origin) { impl_->origin = FinePoint::of(origin); }
void Canvas::set_fine_origin(FinePoint origin) { impl_->origin = origin; }
FinePoint Canvas::origin() const { return impl_->origin; }

Canvas::StandardSize::StandardSize(Canvas& canvas, Fit fit)
    : canvas_(&canvas), size_before_(canvas.size()), scale_before_(canvas.impl_->scale) {
  const Point area{canvas.impl_->scaled(size_before_.x), canvas.impl_->scaled(size_before_.y)};
  const Point least = fit == Fit::Legible ? legible_view(area) : standard_view;
  const double growth = std::max(1.0 * least.x / size_before_.x, 1.0 * least.y / size_before_.y);
  canvas.impl_->view_size = {static_cast<int>(std::lround(size_before_.x * growth)),
                             static_cast<int>(std::lround(size_before_.y * growth))};
  canvas.impl_->scale /= growth;
}

Canvas::StandardSize::~StandardSize() {
  canvas_->impl_->view_size = size_before_;
  canvas_->impl_->scale = scale_before_;
}

Canvas::Nudge::Nudge(Canvas& canvas, FinePoint by) : canvas_(&canvas), before_(canvas.impl_->nudge) {
  canvas.impl_->nudge = before_.value_or(FinePoint{}) + by;
}

Canvas::Nudge::~Nudge() { canvas_->impl_->nudge = before_; }

void Canvas::fill(const Rect& area, Colour colour) {
  const SDL_Rect target = impl_->seamless(area);
  if (target.w > 0 && target.h > 0) impl_->fill({&target, 1}, colour);
}

void Canvas::line(FinePoint from, FinePoint to, Colour colour, double width_px) {
  if (width_px <= 0) return;
  impl_->fill(scan_line(impl_->finely_in_window(from), impl_->finely_in_window(to), impl_->stroke(width_px),
                        impl_->viewport_size()),
              colour);
}

void Canvas::ring(FinePoint centre, double radius_px, Colour colour, double width_px) {
  if (width_px <= 0 || radius_px < 0) return;
  impl_->fill(scan_ring(impl_->finely_in_window(centre), radius_px * impl_->scale, impl_->stroke(width_px),
                        impl_->viewport_size()),
              colour);
}

void Canvas::polygon(std::span<const FinePoint> corners, Colour colour) {
  if (corners.size() > max_polygon_corners)
    throw std::logic_error("a polygon has at most " + std::to_string(max_polygon_corners) + " corners");
  std::vector<FinePoint> outline;
  outline.reserve(corners.size());
  for (const FinePoint corner : corners) outline.push_back(impl_->finely_in_window(corner));
  impl_->fill(scan_polygon(outline, impl_->viewport_size()), colour);
}

void Canvas::disc(Point centre, int radius_px, Colour colour) {
  const Rect area = Rect{centre.x, centre.y, 0, 0}.grown(radius_px);
  impl_->copy(picture_id({'d', 'i', 's', 'c', radius_px}), impl_->rigid(area), {.light = colour}, [&] {
    Sprite disc = Sprite::blank({area.width, area.height});
    for (int y = 0; y < area.height; ++y) {
      for (int x = 0; x < area.width; ++x) {
        if (std::hypot(x + 0.5 - radius_px, y + 0.5 - radius_px) <= radius_px) disc.at({x, y}) = Colour{};
      }
    }
    return disc;
  });
}

void Canvas::glow(Point centre, int radius_px, Colour colour) {
  const SDL_Rect target = impl_->rigid(Rect{centre.x, centre.y, 0, 0}.grown(radius_px));
  if (target.w <= 0) return;
  const Sprite& glow = impl_->glow;
  const Texture& texture =
      impl_->cached(picture_id({std::bit_cast<std::intptr_t>(&glow)}), target, [&] { return glow; }).texture;
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_ADD);
  SDL_RenderCopy(impl_->renderer, tinted(texture, colour), nullptr, &target);
}

const Sprite& Canvas::art(std::string_view name) const {
  const auto found = impl_->sprites.find(name);
  if (found == impl_->sprites.end()) throw std::logic_error("no sprite is named " + std::string(name));
  return found->second;
}

void Canvas::sprite(std::string_view name, Point feet, const SpriteStyle& style) {
  const Sprite& sprite = art(name);
  const Point size = sprite.size;
  impl_->copy(sprite, impl_->rigid({feet.x - size.x / 2, feet.y - size.y, size.x, size.y}), style);
}

void Canvas::stretch(std::string_view name, const Rect& area, const SpriteStyle& style) {
  impl_->copy(art(name), impl_->seamless(area), style);
}

void Canvas::picture(std::uint64_t id, const Rect& area, const std::function<Sprite()>& paint) {
  impl_->copy(id, impl_->seamless(area), {}, paint);
}

Point Canvas::measure(std::string_view text, const TextStyle& style) {
  const TextCache::Picture& picture = impl_->picture(text, style);
  return {impl_->unscaled(impl_->shown_width(picture, style)), impl_->unscaled(picture.size.y)};
}

Point Canvas::text(std::string_view text, Point top, const TextStyle& style) {
  const TextCache::Picture& picture = impl_->picture(text, style);
  if (!picture.texture) return {};
  const SDL_Rect shown{0, 0, impl_->shown_width(picture, style), picture.size.y};
  const Point anchor = impl_->in_window(top);
  SDL_Rect target{anchor.x, anchor.y, shown.w, shown.h};
  if (style.align != Align::Left) target.x -= style.align == Align::Centre ? shown.w / 2 : shown.w;
  const int drop = std::max(1, impl_->scaled(style.size_px) / 14);
  const SDL_Rect shadow{target.x + drop, target.y + drop, target.w, target.h};
  SDL_RenderCopy(impl_->renderer, tinted(picture.texture, {0, 0, 0, style.colour.alpha}), &shown, &shadow);
  SDL_RenderCopy(impl_->renderer, tinted(picture.texture, style.colour), &shown, &target);
  return {impl_->unscaled(shown.w), impl_->unscaled(shown.h)};
}

}  // namespace mastaba
