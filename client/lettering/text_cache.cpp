#include "client/lettering/text_cache.hpp"

#include "mastaba/sim/bounded.hpp"

namespace mastaba {

const TextCache::Picture& TextCache::picture(std::string_view text, int size_px, int wrap_px) {
  const std::tuple key(size_px, wrap_px, std::string(utf8_prefix(text, max_text_bytes)));
  if (const auto known = pictures_.find(key); known != pictures_.end()) return known->second;
  if (pictures_.size() >= max_pictures) clear();

  const Surface surface = typesetter_.set(std::get<std::string>(key), size_px, wrap_px);
  Picture& picture = pictures_[key];
  if (surface) {
    picture.texture.reset(SDL_CreateTextureFromSurface(renderer_, surface.get()));
    picture.size = {surface->w, surface->h};
  }
  return picture;
}

}  // namespace mastaba
