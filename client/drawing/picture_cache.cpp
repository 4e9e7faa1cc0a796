#include "client/drawing/picture_cache.hpp"

#include <algorithm>

#include "client/drawing/pixel_art.hpp"

namespace mastaba {

void PictureCache::begin_frame(Point window_size) {
  ++frame_;
  window_size_ = window_size;
}

bool PictureCache::is_fuller_than(double share) const {
  return static_cast<double>(pictures_.size()) > share * max_pictures ||
         static_cast<double>(pixel_count_) >
             share * static_cast<double>(max_windowfuls * pixels_in(window_size_));
}

void PictureCache::make_room() {
  std::erase_if(pictures_, [&](const auto& entry) {
    if (entry.second.drawn_in_frame + 1 >= frame_) return false;
    if (entry.second.texture) pixel_count_ -= pixels_in(entry.first.size);
    return true;
  });
  if (!is_fuller_than(0.9)) return;
  pictures_.clear();
  pixel_count_ = 0;
}

const PictureCache::Picture& PictureCache::add(const Key& key, const Sprite& sprite) {
  if (is_fuller_than(1)) make_room();
  Picture& picture = pictures_[key];
  picture.drawn_in_frame = frame_;
  if (std::ranges::all_of(sprite.pixels, [](Colour pixel) { return pixel.alpha == 0; })) return picture;
  picture.opaque = std::ranges::all_of(sprite.pixels, [](Colour pixel) { return pixel.alpha == 255; });

  // Every renderer takes this order as it is. Swapping before enlarging is less work.
  std::vector<Colour> bgra = sprite.pixels;
  for (Colour& pixel : bgra) std::swap(pixel.red, pixel.blue);
  picture.texture.reset(made(
      SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STATIC, key.size.x, key.size.y),
      "make a texture"));
  SDL_UpdateTexture(picture.texture.get(), nullptr, enlarged(bgra, sprite.size, key.size).data(),
                    key.size.x * 4);
  pixel_count_ += pixels_in(key.size);
  return picture;
}

}  // namespace mastaba
